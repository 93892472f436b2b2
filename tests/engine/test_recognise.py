import pytest

from gdlint.documents.paths import pointer
from gdlint.engine.recognise import may_be_design
from gdlint.kinds import KINDS
from tests.mutations import SAMPLES
from tests.support import brief, lint, unit


def kind_of(content):
    return next((design.kind.name for design in unit({"design.json": content}).designs), None)


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        ({"screens": [], "edges": []}, "ui-graph"),
        ({"screens": [7, {"level": 0}]}, "ui-graph"),
        ({"stages": [], "root": "a"}, "core-loop"),
        ({"stages": [], "edges": []}, "core-loop"),
        ({"state_vars": []}, "rule-table"),
        ({"rules": [{"state_delta": []}]}, "rule-table"),
        ({"teamCapacity": {}}, "release-train"),
        ({"versions": [{"milestones": {}}]}, "release-train"),
        ({"gdlint-kind": "core-loop", "screens": [], "edges": []}, "core-loop"),
        ({"Screens": [{"level": 0}]}, "ui-graph"),
        ({"stagse": [], "edges": [{"carrier": "gold"}]}, "core-loop"),
        ({"rulse": [{"state_delta": []}]}, "rule-table"),
        ({"version": [{"milestones": {}}]}, "release-train"),
        ('{"screens": [{"id": "a", "level": 0', "ui-graph"),
        ('{“stages”：【], "root": "a"}', "core-loop"),
        ('{"url": "a://b", "stages": // all\n [], "edges": /* none */ [', "core-loop"),
        ("{'state_vars': ['a']}", "rule-table"),
        ('{"screnes": [{"level": 0} ?', "ui-graph"),
        ('{"gdlint-kind": "release-train", ?', "release-train"),
        ('{"名": "主城", "screens": [], "edges": []}'.encode("gbk"), "ui-graph"),
    ],
)
def test_a_design_file(content, kind):
    assert kind_of(content) == kind


@pytest.mark.parametrize(
    "content",
    [
        {"screens": {"sm": "640px"}, "edges": []},
        {"screens": [{"id": "a"}]},
        {"theme": {"screens": [], "edges": []}},
        [{"screens": [], "edges": []}],
        {"stages": ["build", "test"], "versions": [1]},
        {"states": [{"id": "idle"}], "edges": [], "level": 1},
        {"stages": [{"id": 1}], "loot": "common"},
        {"screnes": [{"id": "a"}], "edges": []},
        {"rules": [{"id": "a"}]},
        {"teamCapacity": 4},
        {"gdlint-kind": "none", "screens": [], "edges": []},
        '{"gdlint-kind": "none", "screens": [], "edges": [',
        '{"note": "screens, edges and level", ?',
        '"screens"',
        b"",
        bytes(range(256)),
    ],
    ids=lambda content: ascii(content)[:40],
)
def test_other_json(content):
    assert kind_of(content) is None
    assert lint(content) == []


def test_all_of_a_large_broken_file_counts():
    padding = '"note": "", ' * 5000
    assert kind_of(f'{{{padding}"state_vars": [') == "rule-table"
    assert kind_of(f'{{"state_vars": [], {padding}"gdlint-kind": "none"') is None


def test_an_unknown_stated_kind_is_reported():
    [found] = lint({"gdlint-kind": "ui_graph"})
    assert brief([found]) == ["invalid-shape /gdlint-kind"]
    assert '"ui-graph"' in str(found.help)


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("ui.json", ["screens", "edges"]),
        ("loop.json", ["root", "stages", "edges"]),
        ("rules.json", ["state_vars", "rules"]),
        ("releases.json", ["train", "teamCapacity", "versions"]),
    ],
)
def test_a_typo_in_a_required_top_level_key_is_one_error(name, keys):
    for key in keys:
        typo = key[0] + key[2:]
        [found] = lint(SAMPLES[name].decode().replace(f'"{key}":', f'"{typo}":'))
        assert (found.rule, pointer(found.location.path)) == ("invalid-shape", f"/{typo}")


@pytest.mark.parametrize("kind", KINDS.values(), ids=list(KINDS))
def test_no_forgiven_typo_keeps_a_file_from_being_parsed(kind):
    for sign in kind.signatures:
        for key in sign.keys:
            slips = [
                key[:n] + slip + key[n + 1 :] for n in range(len(key)) for slip in ("", "x", f"x{key[n]}")
            ]
            swaps = [key[:n] + key[n + 1] + key[n] + key[n + 2 :] for n in range(len(key) - 1)]
            for typo in [*slips, *swaps, key.upper()]:
                words = [typo, *(other for other in sign.keys if other != key), kind.own_fields[0]]
                assert may_be_design(" ".join(words)), typo
    assert not may_be_design('{"level": 3, "rules": []}')
