"""All that follows from one file and the settings. The server keeps these, and redoes only the edited one."""

from typing import TYPE_CHECKING, Any

from gdlint.core.finding import Finding
from gdlint.core.kind import Kind
from gdlint.core.shape import listed
from gdlint.core.suggestions import unknown_choice
from gdlint.engine.ignore_rules import IGNORE_KEY, Ignore
from gdlint.engine.recognise import KIND_KEY, may_be_design, outline_of_text, outline_of_value, recognise
from gdlint.engine.settings import NO_KIND, Settings
from gdlint.kinds import KINDS
from gdlint.language.message import Message
from gdlint.syntax.document import Document
from gdlint.syntax.paths import Path

if TYPE_CHECKING:
    from gdlint.kinds.tables.facts import Facts


class File:
    def __init__(self, document: Document, settings: Settings) -> None:
        self.name = document.name
        self.document = document
        self.kind: Kind | None = None
        self.is_joined = False
        self.facts: list[Facts] = []
        """One for each table that the file belongs to."""
        self.faults: list[Finding] = []
        """Wrong uses of gdlint's own keys."""
        self.ignores: dict[tuple[str, Path], Ignore] = {}
        """By rule, and by the path of the object that holds the ignore."""
        self._read(settings)

    @property
    def is_design(self) -> bool:
        return bool(self.kind or self.facts or self.faults)

    @property
    def is_base(self) -> bool:
        """It only defines ids, and is not linted."""
        return not self.kind and bool(self.facts) and all(facts.is_base for facts in self.facts)

    def _read(self, settings: Settings) -> None:
        document = self.document
        named = [kind for kind, glob in settings.joined + settings.kinds if glob.match(self.name)]
        tables = [table for table in settings.tables if table.match(self.name)]
        if not (named or tables or may_be_design(document.text)):
            return
        document.parse()
        outline = outline_of_text(document.text) if document.fault else outline_of_value(document.value)
        if KIND_KEY in outline.values:
            self.kind = self._stated_kind(outline.values[KIND_KEY])
        else:
            self.kind = KINDS.get(named[0]) if named else recognise(outline)
        self.is_joined = any(
            KINDS[kind] is self.kind and glob.match(self.name) for kind, glob in settings.joined
        )
        if self.kind or tables:
            self._read_ignores()
        if tables:
            from gdlint.kinds.tables.facts import Facts

            document.take_key(KIND_KEY)
            self.facts = [Facts(table, document) for table in tables]

    def _stated_kind(self, name: Any) -> Kind | None:
        if name not in (*KINDS, NO_KIND):
            help = unknown_choice(str(name), [*KINDS, NO_KIND])
            self.faults.append(Finding((KIND_KEY,), Message("there is no kind {name!r}", name=name), help))
            return None
        return KINDS.get(name)

    def _read_ignores(self) -> None:
        for scope, written in self.document.take_key(IGNORE_KEY):
            for number, rule in enumerate(listed(written) or ([None] if written is None else [])):
                path = (*scope, IGNORE_KEY, number) if isinstance(written, list) else (*scope, IGNORE_KEY)
                if isinstance(rule, str):
                    self.ignores[rule, scope] = Ignore(rule, path)
                else:
                    message = Message(
                        '"gdlint-ignore" must be a list of rule names, such as ["orphan-screen"]'
                    )
                    self.faults.append(Finding(path, message))
