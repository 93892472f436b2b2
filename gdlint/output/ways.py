"""Writes what `gdlint why` answers, as text or as JSON. `docs/progression.md` gives the fields."""

from collections.abc import Callable, Iterator

from gdlint.core.finding import Address
from gdlint.core.shape import Json
from gdlint.documents.document import Location
from gdlint.documents.paths import Place, pointer
from gdlint.language.message import Message
from gdlint.output.formats.json import to_json
from gdlint.output.terminal import escape_controls
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.explanation import Explanations
from gdlint.tables.progression.trades import Good, Trades


class Answer:
    def __init__(
        self,
        tables: LinkedTables,
        good: Good,
        locate: Callable[[Place], Location],
        shown: Callable[[str], str],
    ) -> None:
        self._good, self._locate, self._shown = good, locate, shown
        self._trades, explanations = tables.derived(Trades), tables.derived(Explanations)
        self._nodes = self._trades.graph.nodes
        self._stages = explanations.stages(good) if isinstance(good, int) else []
        self._obstacles = explanations.obstacles(good) if isinstance(good, int) else []
        table = self._trades.table_of(good)
        self._is_unknown = not (isinstance(good, int) or table is None or table.is_external(good.name))

    def _verdict(self) -> Message:
        if not isinstance(self._good, int):
            if self._is_unknown:
                return Message("{name!r} cannot be had: nothing defines or gives it.", name=self._good.name)
            return Message("{name!r} is external, so it is taken for granted.", name=self._good.name)
        name = self._nodes.full_name(self._good)
        if not self._stages:
            return Message("{name} cannot be had:", name=name)
        if self._obstacles:
            return Message("The shortest way to {name} is blocked:", name=name)
        return Message("{name} can be had in {count:step|steps}:", name=name, count=len(self._stages))

    def _location(self, at: Address) -> Location:
        assert isinstance(at, Place)
        return self._locate(at)

    def _where(self, at: Address) -> str:
        location = self._location(at)
        return location.in_words(self._shown(location.file))

    def lines(self) -> Iterator[object]:
        yield self._verdict()
        width = len(str(len(self._stages)))
        for number, stage in enumerate(self._stages, 1):
            yield f"  {number:>{width}}. {stage.message}  ({self._where(stage.place)})"
        for waits, _, cause in self._obstacles:
            yield from (f"  - {wait.message}  ({self._where(wait.place)})" for wait in waits)
            yield f"  ✖ {cause.message}  ({self._where(cause.at)})"

    def fields(self) -> Json:
        table = self._trades.table_of(self._good)
        return {
            "table": table.name if table else None,
            "id": self._trades.id_of(self._good),
            "canBeHad": not (self._obstacles or self._is_unknown),
            "steps": [
                self._about(stage.node) | self._said(stage.message, stage.place) for stage in self._stages
            ],
            "blockedBy": [
                {
                    "rule": rule,
                    **self._said(cause.message, cause.at),
                    "through": [
                        self._about(wait.node) | self._said(wait.message, wait.place) for wait in waits
                    ],
                }
                for waits, rule, cause in self._obstacles
            ],
        }

    def _about(self, node: int) -> Json:
        name = self._trades.id_of(node) if self._nodes.has_id(node) else None
        return {"table": self._nodes.table(node).name, "id": name}

    def _said(self, message: Message, at: Address) -> Json:
        location = self._location(at)
        return {
            "message": str(message),
            "path": self._shown(location.file),
            **({"sheet": location.cell.sheet, "cell": location.cell.name} if location.cell else {}),
            "pointer": pointer(location.path),
            "start": {"line": location.start.line, "column": location.start.column},
        }


def as_text(answers: list[Answer]) -> str:
    return "\n".join("".join(f"{escape_controls(line)}\n" for line in answer.lines()) for answer in answers)


def as_json(answers: list[Answer]) -> str:
    return to_json({"records": [answer.fields() for answer in answers]})
