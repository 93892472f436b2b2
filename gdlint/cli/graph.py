import os
from argparse import ArgumentParser, Namespace

from gdlint.cli.console import Exit, complain, complain_of_bug, emit, say
from gdlint.cli.inputs import options_of
from gdlint.cli.options import add_choice, add_config, add_option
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
    add_choice(command, "--format", ("svg", "dot", "mermaid"))
    add_option(command, "--table", Message("draw a declared table"), metavar="NAME")
    add_option(command, "--focus", Message("draw only what is near this id"), metavar="ID")
    add_config(command)


def run(arguments: Namespace) -> Exit:
    if arguments.path is None and arguments.table is None:
        raise UserError(Message("name the file to draw, or a table with --table"))
    name = file_path_of(arguments.path or ".")
    workspace = Workspace(options_of(arguments))
    designs = Designs(workspace, _names(workspace, name, arguments.table))
    study = next((s for s in designs if arguments.table is None or s.design is s.unit.tables), None)
    for problem in workspace.problems:
        complain(problem)
    if workspace.problems:
        return Exit.USAGE
    if study is None:
        help = Message("`gdlint init` declares your own JSON as tables")
        raise UserError(
            Message("{path} is no design file, or the settings exclude it", path=shown(name)), help
        )
    _refuse_unparsed(study, name)
    picture, preferred = _chosen(study, name, arguments.table)
    scene = compose(picture, study.design, study.diagnostics, arguments.focus, preferred)
    emit(render(arguments.format, scene), arguments.output, [name, *designs.inputs, *study.files])
    if scene.note:
        say(scene.note)
    for crash in study.crashes:
        complain_of_bug(crash)
    return Exit.BUG if study.crashes else Exit.PASSED


def _names(workspace: Workspace, name: str, table: str | None) -> list[str]:
    """Where to look. With --table, a path that is in no table only says whose settings are meant."""
    is_folder = os.path.isdir(name)
    if table is None:
        if is_folder:
            message = Message("{path} is a folder, and a picture is of one file or table", path=shown(name))
            raise UserError(message, Message("`gdlint report --format html` draws them all"))
        return [name]
    settings = workspace.settings_in(name if is_folder else os.path.dirname(name))
    if settings is None:
        return []
    if table not in (declared := [table.name for table in settings.tables]):
        help = unknown_choice(table, declared) if declared else Message("the settings declare no tables")
        raise UserError(Message("there is no table {name!r}", name=table), help)
    return [name] if any(table.match(name) for table in settings.tables) else [settings.root, name]


def _refuse_unparsed(study: LintedDesign, name: str) -> None:
    """Tables are drawn without a file that does not parse, unless it is the one asked for."""
    for file in study.design.files:
        if file.document.fault and (file.file_path == name or not study.design.is_readable):
            message = Message("{path} cannot be drawn, as it does not parse", path=shown(file.file_path))
            raise UserError(message, Message("`gdlint check` shows where"))


def _chosen(study: LintedDesign, name: str, table: str | None) -> tuple[Picture, list[int]]:
    found = [] if os.path.isdir(name) else pictures_of_file(study.design, name)
    if table is not None:
        found = [pair for pair in found if pair[0].name == table]
        return found[0] if found else (next(p for p in pictures_of(study.design) if p.name == table), [])
    if len(found) == 1:
        return found[0]
    names = [picture.name for picture, _ in found] or [picture.name for picture in pictures_of(study.design)]
    message = Message("{path} does not hold the records of exactly one table", path=shown(name))
    raise UserError(message, Message("choose with --table from {names!r}", names=names))
