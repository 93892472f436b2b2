"""Graph questions answered the slow and obvious way. An edge is a pair."""


def reach(starts, edges):
    reached = set(starts)
    while new := {target for source, target in edges if source in reached} - reached:
        reached |= new
    return reached


def group_of(node, edges):
    return {other for other in reach([node], edges) if node in reach([other], edges)}
