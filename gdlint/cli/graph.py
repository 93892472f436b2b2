"""`gdlint graph` draws a design, a table, or what lies around one record."""

import os
from argparse import ArgumentParser, Namespace
from typing import NamedTuple

from gdlint.cli.console import Exit, complain, complain_of_bug, emit, say
from gdlint.cli.inputs import options_of
from gdlint.cli.options import add_config, add_format, add_option
from gdlint.core.picture import Picture
from gdlint.core.suggestions import unknown_choice
from gdlint.language.message import Message, UserError
from gdlint.output.pictures import pictures_of, pictures_of_file, render
from gdlint.output.pictures.scene import compose
from gdlint.project.designs import Designs, LintedDesign
from gdlint.project.file_paths import file_path_of, shown
from gdlint.project.workspace import Workspace


def add_options(command: ArgumentParser) -> None:
    add_option(command, "path", Message("not needed with --table"), nargs="?", metavar="FILE")
    add_format(command, ("svg", "dot", "mermaid"))
    add_option(command, "--table", Message("draw a declared table"), metavar="NAME")
    add_option(command, "--focus", Message("draw only what is near this id"), metavar="ID")
    add_option(command, "--around", Message("draw what this record needs and gives"), metavar="ID")
    add_config(command)


class _Subject(NamedTuple):
    linted: LintedDesign
    picture: Picture
    preferred: list[int]
    """These are the nodes that a cut keeps first."""
    inputs: list[str]


def run(arguments: Namespace) -> Exit:
    workspace = Workspace(options_of(arguments))
    subject = _whole(workspace, arguments) if arguments.around is None else _around(workspace, arguments)
    if subject is None:
        for problem in workspace.problems:
            complain(problem)
        return Exit.USAGE
    linted = subject.linted
    scene = compose(subject.picture, linted.design, linted.diagnostics, arguments.focus, subject.preferred)
    emit(render(arguments.format, scene), arguments.output, subject.inputs)
    if scene.note_with_advice:
        say(scene.note_with_advice)
    for crash in linted.crashes:
        complain_of_bug(crash)
    return Exit.BUG if linted.crashes else Exit.PASSED


def _around(workspace: Workspace, arguments: Namespace) -> _Subject | None:
    from gdlint.cli.declared import declared_tables
    from gdlint.tables.drawing.around import Surroundings
    from gdlint.tables.progression.lookup import goods_called

    found = declared_tables(workspace, arguments.path or ".")
    if found is None:
        return None
    centres = goods_called(found.tables, arguments.around, arguments.table)
    return _Subject(found.linted, Surroundings(found.tables, centres).picture(), [0], found.inputs)


def _whole(workspace: Workspace, arguments: Namespace) -> _Subject | None:
    if arguments.path is None and arguments.table is None:
        raise UserError(Message("name the file to draw, or a table with --table"))
    path = file_path_of(arguments.path or ".")
    designs = Designs(workspace, _paths_to_read(workspace, path, arguments.table))
    linted = next((one for one in designs if arguments.table is None or one.design is one.unit.tables), None)
    if workspace.problems:
        return None
    if linted is None:
        help = Message("`gdlint init` declares your own data as tables")
        raise UserError(
            Message("{path} is no design file, or the settings exclude it", path=shown(path)), help
        )
    _refuse_unparsed(linted, path)
    return _Subject(linted, *_chosen(linted, path, arguments.table), [path, *designs.inputs, *linted.files])


def _paths_to_read(workspace: Workspace, path: str, table: str | None) -> list[str]:
    """Returns where to look. With --table, a path that is in no table only says whose settings are meant."""
    is_folder = os.path.isdir(path)
    if table is None:
        if is_folder:
            message = Message("{path} is a folder, and a picture is of one file or table", path=shown(path))
            raise UserError(message, Message("`gdlint report --format html` draws them all"))
        return [path]
    settings = workspace.settings_in(path if is_folder else os.path.dirname(path))
    if settings is None:
        return []
    if table not in (declared := [table.name for table in settings.tables]):
        help = unknown_choice(table, declared) if declared else Message("the settings declare no tables")
        raise UserError(Message("there is no table {name!r}", name=table), help)
    return [path] if any(table.match(path) for table in settings.tables) else [settings.root, path]


def _refuse_unparsed(linted: LintedDesign, path: str) -> None:
    """Tables are drawn without a file that does not parse, unless it is the one asked for."""
    for file in linted.design.files:
        if file.document.fault and (file.file_path == path or not linted.design.is_readable):
            message = Message("{path} cannot be drawn, as it does not parse", path=shown(file.file_path))
            raise UserError(message, Message("`gdlint check` shows where"))


def _chosen(linted: LintedDesign, path: str, table: str | None) -> tuple[Picture, list[int]]:
    found = [] if os.path.isdir(path) else pictures_of_file(linted.design, path)
    if table is not None:
        found = [pair for pair in found if pair[0].name == table]
        return found[0] if found else (next(p for p in pictures_of(linted.design) if p.name == table), [])
    if len(found) == 1:
        return found[0]
    names = [picture.name for picture, _ in found] or [picture.name for picture in pictures_of(linted.design)]
    message = Message("{path} does not hold the records of exactly one table", path=shown(path))
    raise UserError(message, Message("choose with --table from {names!r}", names=names))
