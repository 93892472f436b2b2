"""The commands and their options. Each command is the module of its name, with `run(arguments)`."""

import os
from argparse import ArgumentParser, Namespace
from typing import Any

from gdlint import __version__
from gdlint.language.catalog import LANGUAGES, system_language, use_language
from gdlint.language.message import Message

CHECK_FORMATS = ("full", "concise", "json", "github", "gitlab", "sarif", "junit")


def parse_arguments(argv: list[str]) -> Namespace:
    """It also sets the language, first of all, as the help is translated too."""
    # pre-commit hands over names bare, even one such as `-x.json`.
    argv = [f"./{word}" if _is_dashed_file(word) else word for word in argv]
    early = ArgumentParser("gdlint", add_help=False, allow_abbrev=False)
    _add_language(early)
    language = early.parse_known_args(argv)[0].lang or system_language()
    use_language(language)
    parser = _parser()
    arguments, rest = parser.parse_known_args(argv)
    # Paths may stand on both sides of an option.
    if rest and (not hasattr(arguments, "paths") or any(word.startswith("-") for word in rest)):
        parser.error(str(Message("unknown arguments: {words}", words=" ".join(rest))))
    if rest:
        arguments.paths += rest
    arguments.lang = language
    return arguments


def _parser() -> ArgumentParser:
    about = str(Message("A linter for game-design data."))
    parser = ArgumentParser("gdlint", description=about, allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"gdlint {__version__}")
    _add_language(parser)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND", prog="gdlint")
    for name, job, add_options in (
        ("check", Message("lint files and folders"), _check),
        ("report", Message("measure a design"), _report),
        ("graph", Message("draw a design"), _graph),
        ("explain", Message("list the rules, or explain one"), _explain),
        ("init", Message("propose a gdlint.toml from the JSON in the working folder"), _init),
        ("schema", Message("print a kind's JSON Schema"), _schema),
    ):
        command = commands.add_parser(name, help=str(job), description=str(job), allow_abbrev=False)
        add_options(command)
        _add(command, "--output -o", Message("write here, not to standard output"), metavar="FILE")
        _add_language(command)
    return parser


def _check(command: ArgumentParser) -> None:
    _add_paths(command, CHECK_FORMATS)
    _add_many(command, "--select", Message("run only these rules, comma-separated"), "RULES")
    _add_many(command, "--ignore", Message("skip these rules, comma-separated"), "RULES")
    _add_choice(command, "--fail-on", ("error", "warning"))
    _add_flag(command, "--tracked", Message("only files that git tracks exist"))
    _add_flag(command, "--allow-empty", Message("finding no design file is not an error"))
    _add_flag(command, "--fix", Message("apply the safe fixes"))
    _add_flag(command, "--diff", Message("print the safe fixes, and change nothing"))
    _add_flag(command, "--update-baseline", Message("accept today's findings"))
    _add(command, "--stdin-filename", Message("lint standard input as this file"), metavar="PATH")


def _report(command: ArgumentParser) -> None:
    _add_paths(command, ("text", "json", "csv", "html"))
    _add_many(command, "--team", Message("what if a team had this capacity"), "TEAM=N")
    _add_many(command, "--pull-in", Message("what if a version came earlier"), "VERSION=DAYS")


def _graph(command: ArgumentParser) -> None:
    _add(command, "path", Message("not needed with --table"), nargs="?", metavar="FILE")
    _add_choice(command, "--format", ("svg", "dot", "mermaid"))
    _add(command, "--table", Message("draw a declared table"), metavar="NAME")
    _add(command, "--focus", Message("draw only what is near this id"), metavar="ID")
    _add_config(command)


def _explain(command: ArgumentParser) -> None:
    command.add_argument("rule", nargs="?", metavar="RULE")
    _add_flag(command, "--markdown", Message("print the whole rule reference"))


def _init(command: ArgumentParser) -> None:
    _add_flag(command, "--stdout", Message("print it, and write nothing"))


def _schema(command: ArgumentParser) -> None:
    command.add_argument("kind", metavar="KIND")


def _add_paths(command: ArgumentParser, formats: tuple[str, ...]) -> None:
    _add(command, "paths", Message("default: the working folder"), nargs="*", metavar="PATH")
    _add_choice(command, "--format", formats)
    _add_config(command)


def _add_config(command: ArgumentParser) -> None:
    _add(command, "--config", Message("use these settings, not the nearest"), metavar="FILE")


def _add_language(command: ArgumentParser) -> None:
    _add(command, "--lang", Message("default: the system's language"), choices=LANGUAGES)


def _add_choice(command: ArgumentParser, name: str, choices: tuple[str, ...]) -> None:
    _add(command, name, Message("default: {value}", value=choices[0]), choices=choices, default=choices[0])


def _add_many(command: ArgumentParser, name: str, help: Message, metavar: str) -> None:
    _add(command, name, help, action="append", default=[], metavar=metavar)


def _add_flag(command: ArgumentParser, name: str, help: Message) -> None:
    _add(command, name, help, action="store_true")


def _add(command: ArgumentParser, names: str, help: Message, **options: Any) -> None:
    command.add_argument(*names.split(), help=str(help), **options)


def _is_dashed_file(word: str) -> bool:
    return word.startswith("-") and word.lower().endswith((".json", ".jsonc")) and os.path.lexists(word)
