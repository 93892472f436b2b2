"""Whether some vectors can be mixed to a gain, by eliminating one good after another."""

from math import gcd


def has_gain(vectors):
    """Keeps the edges of the cone of mixes that leave none of the goods so far short."""
    edges = {tuple(vector) for vector in vectors}
    for good in range(len(vectors[0]) if vectors else 0):
        making, taking = ([edge for edge in edges if sign * edge[good] > 0] for sign in (1, -1))
        edges.difference_update(taking)
        for maker in making:
            for taker in taking:
                mixed = [a * -taker[good] + b * maker[good] for a, b in zip(maker, taker, strict=True)]
                edges.add(tuple(amount // (gcd(*mixed) or 1) for amount in mixed))
    return any(map(any, edges))
