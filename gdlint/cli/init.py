import os
from argparse import ArgumentParser, Namespace

from gdlint.cli.console import Exit, emit, say
from gdlint.cli.options import add_flag
from gdlint.core.ignores import IGNORE_KEY
from gdlint.documents.formats import DEFAULT_FORMAT
from gdlint.documents.json.document import JsonDocument
from gdlint.engine.file import File
from gdlint.engine.recognise import KIND_KEY
from gdlint.inference import Proposal, propose
from gdlint.inference.tool_files import is_tool_content, is_tool_name
from gdlint.language.message import Message, UserError
from gdlint.project.file_paths import file_path_of, joined, shown
from gdlint.project.own_files import SETTINGS_FILES
from gdlint.project.walk import walk
from gdlint.project.workspace import Options, Workspace


def add_options(command: ArgumentParser) -> None:
    add_flag(command, "--stdout", Message("print it, and write nothing"))


def run(arguments: Namespace) -> Exit:
    if arguments.stdout and arguments.output:
        raise UserError(Message("--stdout cannot go with --output"))
    here = file_path_of(".")
    target = file_path_of(arguments.output or SETTINGS_FILES[0])
    if not arguments.stdout:
        _keep_settings_safe(target)
    found = _Found(here)
    found.say_what_was_skipped()
    folder = os.path.dirname(target)
    documents = {_relative(name, folder): document for name, document in found.documents.items()}
    proposal = propose(documents, [_relative(name, folder) for name in found.others()])
    if proposal is None:
        raise found.nothing_to_propose()
    emit(proposal.text, None if arguments.stdout else target)
    _say_what_was_done(proposal, None if arguments.stdout else target)
    return Exit.PASSED


class _Found:
    """The JSON that `check` would see, were the settings here and empty."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.documents: dict[str, JsonDocument] = {}
        self.built_in = 0
        settings_name = joined(folder, SETTINGS_FILES[0])
        workspace = Workspace(Options(), {settings_name: b""})
        own = [
            project for project in workspace.projects([folder]) if project.settings.file_path == settings_name
        ]
        self._problems = workspace.problems
        for project in own:
            for name in (name for name in project.single if not is_tool_name(name)):
                try:
                    self._add(workspace.read(name, project.settings))
                except UserError as error:
                    self._problems.append(error)

    def _add(self, file: File) -> None:
        document = file.document
        if file.is_design:
            self.built_in += 1
            return
        if not isinstance(document, JsonDocument):
            return
        document.parse()
        if not is_tool_content(file.file_path, document.value):
            document.take_key(KIND_KEY)
            document.take_key(IGNORE_KEY)
            self.documents[file.file_path] = document

    def others(self) -> list[str]:
        """These include what git ignores, as a table's globs see it."""
        names = walk(self.folder, lambda _: True, [])
        return [
            name
            for name in names
            if name.lower().endswith(DEFAULT_FORMAT.suffixes) and name not in self.documents
        ]

    def say_what_was_skipped(self) -> None:
        for problem in self._problems:
            say(Message("skipped: {problem}", problem=problem.message))
        for name, document in self.documents.items():
            if fault := document.fault_in_words(shown(name)):
                say(Message("skipped: {problem}", problem=fault))

    def nothing_to_propose(self) -> UserError:
        if self.built_in:
            help = Message("built-in kinds need no settings: run `gdlint check`")
        elif self.documents:
            help = Message(
                "a table is a list of objects with ids, an object keyed by id, or a folder of like files"
            )
        else:
            help = Message("run it in the folder that holds the data; what git ignores is not searched")
        return UserError(Message("no table was found, so there is nothing to propose"), help)


def _keep_settings_safe(target: str) -> None:
    workspace = Workspace(Options())
    folder = os.path.dirname(target)
    existing = [target] if os.path.lexists(target) else []
    if os.path.basename(target) == SETTINGS_FILES[0]:
        workspace.settings_in(folder)
        settings = [name for name in workspace.inputs if os.path.basename(name) in SETTINGS_FILES]
        existing += [name for name in settings if os.path.dirname(name) == folder]
        for name in settings if not existing else ():
            say(Message("below this folder, the new settings take the place of {path}", path=shown(name)))
    if existing:
        help = Message("`gdlint init --stdout` prints the proposal, and writes nothing")
        raise UserError(Message("{path} is already there", path=shown(existing[0])), help)


def _relative(name: str, folder: str) -> str:
    try:
        return os.path.relpath(name, folder).replace(os.sep, "/")
    except ValueError:
        raise UserError(Message("the settings must be on the same drive as the data")) from None


def _say_what_was_done(proposal: Proposal, target: str | None) -> None:
    counts = [
        Message("{count:table|tables}", count=proposal.tables),
        Message("{count:reference|references}", count=proposal.references),
    ]
    if proposal.doubts:
        counts.append(Message("{count:doubtful one|doubtful ones} commented out", count=proposal.doubts))
    say(Message("Found in {files:file|files}: {counts}.", files=proposal.files, counts=counts))
    if target is None:
        say(Message("Save this as gdlint.toml, then run `gdlint check`."))
    elif shown(target) == SETTINGS_FILES[0]:
        say(Message("Wrote gdlint.toml. Read it over, then run `gdlint check`."))
    else:
        say(
            Message(
                "Wrote {path}. Read it over, then run `gdlint check --config {path}`.", path=shown(target)
            )
        )
