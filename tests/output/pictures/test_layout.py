from itertools import combinations
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from gdlint.output.pictures.layers import assign_layers
from gdlint.output.pictures.layout import GraphLayout, LayoutEdge, Rectangle

SIZES = st.tuples(st.integers(30, 200), st.integers(25, 80))


@st.composite
def graphs(draw):
    count = draw(st.integers(1, 12))

    def column(values):
        return draw(st.lists(values, min_size=count, max_size=count))

    ends = st.integers(0, count - 1)
    links = draw(st.lists(st.builds(LayoutEdge, ends, ends, st.none() | SIZES), max_size=20))
    layers = column(draw(st.sampled_from([st.none(), st.integers(0, 4), st.none() | st.integers(0, 4)])))
    columns = column(draw(st.sampled_from([st.none(), st.none() | st.integers(-2, 5)])))
    return column(SIZES), assign_layers(layers, [link[:2] for link in links], []), columns, links


def samples(points):
    for start in range(0, len(points) - 1, 3):
        for t in (n / 10 for n in range(11)):
            weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
            curve = list(zip(weights, points[start : start + 4], strict=True))
            yield sum(w * x for w, (x, _) in curve), sum(w * y for w, (_, y) in curve)


def depth_in(area, x, y):
    """Above 0 inside, and 0 on the outline."""
    return round(min(x - area.x, area.x + area.width - x, y - area.y, area.y + area.height - y), 3)


def overlap(a, b):
    return all(a[n] < b[n] + b[n + 2] and b[n] < a[n] + a[n + 2] for n in (0, 1))


@settings(max_examples=150)
@given(graphs())
def test_nothing_overlaps_and_each_edge_joins_its_own_ends(graph):
    sizes, _, _, links = graph
    layout = GraphLayout(*graph)
    labels = {
        n: Rectangle(route.label[0] - link.label[0] / 2, route.label[1] - link.label[1] / 2, *link.label)
        for n, (link, route) in enumerate(zip(links, layout.routes, strict=True))
        if link.label
    }
    whole = Rectangle(0, 0, layout.length, layout.breadth)
    for area in [*layout.boxes, *labels.values()]:
        assert (
            min(depth_in(whole, *area[:2]), depth_in(whole, area.x + area.width, area.y + area.height)) >= 0
        )
    assert all(box.width >= w and box.height >= h for box, (w, h) in zip(layout.boxes, sizes, strict=True))
    assert not any(overlap(a, b) for a, b in combinations([*layout.boxes, *labels.values()], 2))
    for n, (link, route) in enumerate(zip(links, layout.routes, strict=True)):
        assert depth_in(layout.boxes[link.source], *route.points[0]) == 0
        assert depth_in(layout.boxes[link.target], *route.points[-1]) == 0
        obstacles = [*layout.boxes, *(area for other, area in labels.items() if other != n)]
        for point in samples(route.points):
            assert depth_in(whole, *point) >= 0
            assert all(depth_in(area, *point) <= 0 for area in obstacles)


def crossings(layers, edges, columns=None):
    count = len(layers)
    layout = GraphLayout(
        [(60, 30)] * count, layers, columns or [None] * count, [LayoutEdge(*edge) for edge in edges]
    )
    ends = [(route.points[0], route.points[-1]) for route in layout.routes]
    return sum(a[0] == c[0] and (a[1] - c[1]) * (b[1] - d[1]) < 0 for (a, b), (c, d) in combinations(ends, 2))


def shuffled(layers, edges):
    new = Random(1).sample(range(len(layers)), len(layers))
    edges = [(new[a], new[b]) for a, b in Random(2).sample(edges, len(edges))]
    return [layer for _, layer in sorted(zip(new, layers, strict=True))], edges


def test_a_tree_has_no_crossing_however_it_is_written():
    edges = [((n - 1) // 3, n) for n in range(1, 40)]
    assert crossings(*shuffled(assign_layers([None] * 40, edges, []), edges)) == 0


def test_a_shuffled_lattice_is_untangled():
    edges = [
        (5 * row + n, 5 * row + 5 + m) for row in range(5) for n in range(5) for m in (n, n + 1) if m < 5
    ]
    assert crossings(*shuffled([n // 5 for n in range(30)], edges)) == 0


def test_fixed_columns_keep_their_crossing():
    assert crossings([0, 0, 1, 1], [(0, 3), (1, 2)]) == 0
    assert crossings([0, 0, 1, 1], [(0, 3), (1, 2)], columns=[0, 1, 0, 1]) == 1


def test_a_cycle_is_opened_at_its_start():
    assert assign_layers([None] * 3, [(0, 1), (1, 2), (2, 0)], starts=[1]) == [2, 0, 1]


def test_a_source_sits_next_to_what_it_feeds():
    assert assign_layers([None] * 4, [(0, 1), (1, 2), (3, 2)], starts=[]) == [0, 1, 2, 1]
