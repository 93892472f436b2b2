"""Lists the commands. Each is the module of its name, with `add_options(command)` and `run(arguments)`."""

import argparse
import os
import sys
from argparse import ArgumentParser, Namespace
from importlib import import_module

from gdlint import __version__
from gdlint.cli.options import add_language, add_option, format_for
from gdlint.language.catalog import system_language, use_language
from gdlint.language.message import Message

COMMANDS = {
    "check": Message("lint files and folders"),
    "report": Message("measure a design"),
    "graph": Message("draw a design"),
    "why": Message("say how a record is got from the start, or what blocks it"),
    "diff": Message("show what changed, by table, record and field"),
    "explain": Message("list the rules, or explain one"),
    "init": Message("propose a gdlint.toml from the data in the working folder"),
    "preset": Message("list the presets for engines, or print one"),
    "schema": Message("print the JSON Schema of a kind, or of the settings"),
}

_WORDS_OF_ARGPARSE = {
    message.template: message
    for message in (
        Message("usage: "),
        Message("positional arguments"),
        Message("options"),
        Message("show this help message and exit"),
        Message("%(prog)s: error: %(message)s\n"),
        Message("argument %(argument_name)s: %(message)s"),
        Message("the following arguments are required: %s"),
        Message("expected one argument"),
        Message("ignored explicit argument %r"),
        Message("invalid choice: %(value)r (choose from %(choices)s)"),
    )
}


def parse_arguments(argv: list[str]) -> Namespace:
    """Returns the arguments. It also sets the language, first of all, as the help is translated."""
    # pre-commit hands over names bare, even one such as `-x.json`.
    argv = [f"./{word}" if _is_dashed_file(word) else word for word in argv]
    early = ArgumentParser("gdlint", add_help=False, allow_abbrev=False)
    add_language(early)
    language = early.parse_known_args(argv)[0].lang or system_language()
    use_language(language)
    # This is the function through which argparse looks its own words up.
    argparse._ = lambda words: str(_WORDS_OF_ARGPARSE.get(words, words))  # type: ignore[attr-defined]
    parser = _parser(argv)
    if not argv:
        parser.print_help(sys.stderr)
        parser.exit(2)
    arguments, rest = parser.parse_known_args(argv)
    # Paths may stand on both sides of an option.
    if rest and (not hasattr(arguments, "paths") or any(word.startswith("-") for word in rest)):
        parser.error(str(Message("unknown arguments: {words}", words=" ".join(rest))))
    if rest:
        arguments.paths += rest
    arguments.lang = language
    if arguments.output == "-":
        arguments.output = None
    if hasattr(arguments, "formats"):
        arguments.format = arguments.format or format_for(arguments.output, arguments.formats)
    return arguments


def _parser(argv: list[str]) -> ArgumentParser:
    about = str(Message("A linter for game-design data."))
    parser = ArgumentParser("gdlint", description=about, allow_abbrev=False)
    add_option(
        parser, "--version", Message("print the version"), action="version", version=f"gdlint {__version__}"
    )
    add_language(parser)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND", prog="gdlint")
    asked = next((word for word in argv if word in COMMANDS), None)
    # The other commands are only for the help and for errors, and each costs time to set up.
    for name in argv[:1] if argv[:1] == [asked] else COMMANDS:
        job = COMMANDS[name]
        command = commands.add_parser(name, help=str(job), description=str(job), allow_abbrev=False)
        if name == asked:
            import_module(f"gdlint.cli.{name}").add_options(command)
            add_option(command, "--output -o", Message("write here, not to standard output"), metavar="FILE")
            add_language(command)
    return parser


def _is_dashed_file(word: str) -> bool:
    may_be_option = word in ("-", "-h", "-o") or (word.startswith("--") and "." not in word)
    return word.startswith("-") and not may_be_option and os.path.lexists(word)
