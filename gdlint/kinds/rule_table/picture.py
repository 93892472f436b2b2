"""Draws which rule reads and writes which variable."""

from collections.abc import Iterator
from itertools import repeat

from gdlint.core.picture import NodeStyle, Picture, PictureEdge, Strangers, record_nodes
from gdlint.kinds.rule_table.model import RuleTable
from gdlint.language.message import Message


def pictures(table: RuleTable) -> Iterator[Picture]:
    variables = record_nodes(table.variables, repeat(None), repeat(1), repeat(NodeStyle.ROUND))
    nodes = variables + record_nodes(table.rules, repeat(None), repeat(0))
    strangers = Strangers(nodes)
    edges: dict[object, PictureEdge] = {}
    for references, is_read in (table.writes, False), (table.reads, True):
        for index, (name, variable) in enumerate(
            zip(references.column.names, references.targets, strict=True)
        ):
            path = references.column.path(index)
            assert isinstance(path[1], int)
            rule = len(variables) + path[1]
            if variable is None:
                variable = strangers.number(name, path, layer=1)
            elif variable >= len(variables):
                continue  # A constant.
            ends = (variable, rule) if is_read else (rule, variable)
            edges.setdefault((ends, name), PictureEdge(*ends, path, is_dashed=is_read))
    yield Picture(
        Message("Rules and state variables"),
        nodes,
        list(edges.values()),
        [Message("rules"), Message("state variables")].__getitem__,
        solid=Message("writes"),
        dashed=Message("is read by"),
    )
