"""`gdlint why` gives the shortest way to get a record from the start, or what blocks it."""

from argparse import ArgumentParser, Namespace

from gdlint.cli.console import Exit, complain, emit, say
from gdlint.cli.declared import declared_tables
from gdlint.cli.inputs import options_of
from gdlint.cli.options import add_config, add_format, add_option
from gdlint.language.message import Message
from gdlint.output import ways
from gdlint.project.file_paths import shown
from gdlint.project.workspace import Workspace
from gdlint.tables.progression.lookup import goods_called


def add_options(command: ArgumentParser) -> None:
    add_option(command, "table", Message("default: every table"), nargs="?", metavar="TABLE")
    add_option(command, "id", Message("the id or the name of a record"), metavar="ID")
    add_format(command, ("text", "json"))
    add_config(command)


def run(arguments: Namespace) -> Exit:
    workspace = Workspace(options_of(arguments))
    found = declared_tables(workspace, ".")
    if found is None:
        for problem in workspace.problems:
            complain(problem)
        return Exit.USAGE
    goods = goods_called(found.tables, arguments.id, arguments.table)
    answers = [ways.Answer(found.tables, good, found.locate, shown) for good in goods]
    emit(
        ways.as_json(answers) if arguments.format == "json" else ways.as_text(answers),
        arguments.output,
        found.inputs,
    )
    for file in found.linted.design.files:
        if file.document.fault:
            say(Message("{path} does not parse, so this may be incomplete", path=shown(file.file_path)))
    return Exit.PASSED
