from hypothesis import given, settings
from hypothesis import strategies as st

from tests.kinds.brute_force import group_of, reach
from tests.support import brief, lint


def loop(stages, edges, root=None):
    """Edges as pairs. The root is the first stage unless it is given."""
    return {
        "root": stages[0] if root is None else root,
        "stages": [{"id": id} for id in stages],
        "edges": [{"from": source, "to": target} for source, target in edges],
    }


@st.composite
def designs(draw):
    random = draw(st.randoms(use_true_random=True))
    stages = range(random.randint(1, 7))
    edges = {(random.choice(stages), random.choice(stages)) for _ in range(random.randint(0, 10))}
    ring = random.sample(stages, random.randint(0, len(stages)))
    return stages, sorted(edges.union(zip(ring, ring[1:] + ring[:1], strict=True))), random.choice(stages)


def by_definition(stages, edges, root):
    joined = reach([root], [*edges, *(edge[::-1] for edge in edges)])
    for stage in stages:
        onward = reach([stage], edges)
        if onward == {stage}:
            yield f"dangling-sink /stages/{stage}/id"
        elif stage not in joined:
            yield f"disconnected-stage /stages/{stage}/id"
        elif stage not in reach([root], edges):
            yield f"unreachable-stage /stages/{stage}/id"
        elif root not in onward and onward == group_of(stage, edges) and stage == min(onward):
            yield f"broken-loop /stages/{stage}/id"
    here = {root}
    for steps in range(1, len(stages) + 1):
        here = {target for source, target in edges if source in here}
        if root in here:
            yield from [] if steps in (3, 4) else ["loop-length /root"]
            break


@settings(max_examples=600)
@given(designs())
def test_every_rule_agrees_with_its_definition(design):
    stages, edges, root = design
    found = lint(loop(*design))
    assert sorted(brief(found)) == sorted(by_definition(*design))
    is_closed = len(stages) > 1 and group_of(root, edges) == set(stages)
    assert is_closed == all(one.severity == "warning" for one in found)


def test_a_sink_relates_only_the_stages_that_it_strands():
    [found] = lint(loop("abcde", ["ab", "bc", "ca", "bd", "de"]))
    assert brief([found]) == ["dangling-sink /stages/4/id"]
    assert [place.path for place, _ in found.related] == [("stages", 3, "id")]


def test_a_broken_loop_names_its_stages():
    [found] = lint(loop("abc", ["ac", "cb", "bc"]))
    assert brief([found]) == ["broken-loop /stages/1/id"]
    assert str(found.message) == 'stages "b", "c" feed only each other, and never lead back to "a"'


def test_the_loop_is_shown_and_its_limits_are_settings():
    design = loop("ab", ["ab", "ba"])
    assert str(lint(design)[0].message) == 'the shortest loop has 2 steps, not 3 to 4: "a" → "b" → "a"'
    assert lint(design, "limits.loop-length = [2, 2]") == []


def test_an_edge_to_an_unknown_stage_is_still_an_edge():
    assert brief(lint(loop("abc", ["ab", "bc", "cx"]))) == ["unknown-reference /edges/2/to"]


def test_without_a_root_only_sinks_are_judged():
    found = lint(loop("abc", ["ab", "ba"], root="x"))
    assert brief(found) == ["unknown-reference /root", "dangling-sink /stages/2/id"]


def test_a_long_ring_needs_no_recursion():
    edges = [(n, n + 1) for n in range(4999)] + [(4999, 1)]
    assert brief(lint(loop(range(5000), edges))) == ["broken-loop /stages/1/id"]
