"""The commands and their options. Each command is the module of its name, with `run(arguments)`."""

import os
from argparse import SUPPRESS, ArgumentParser, Namespace

from gdlint import __version__
from gdlint.language.catalog import LANGUAGES

CHECK_FORMATS = ("full", "concise", "json", "github", "gitlab", "sarif", "junit")


def parse_arguments(argv: list[str]) -> Namespace:
    parser = ArgumentParser("gdlint", description="A linter for game-design data.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"gdlint {__version__}")
    parser.add_argument("--lang", choices=LANGUAGES, help=SUPPRESS)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, job: str, *, reads_designs: bool = False) -> ArgumentParser:
        options = commands.add_parser(name, help=job, description=job, allow_abbrev=False)
        options.add_argument("--lang", choices=LANGUAGES, default=SUPPRESS, help="default: the system's")
        options.add_argument("--output", "-o", metavar="FILE", help="write here, not to standard output")
        if reads_designs:
            options.add_argument("--config", metavar="FILE", help="use these settings, not the nearest")
        return options

    check = command("check", "lint files and folders", reads_designs=True)
    check.add_argument("paths", nargs="*", metavar="PATH", help="default: the working folder")
    check.add_argument("--format", choices=CHECK_FORMATS, default="full")
    check.add_argument(
        "--select", action="append", default=[], metavar="RULES", help="run only these, comma-separated"
    )
    check.add_argument(
        "--ignore", action="append", default=[], metavar="RULES", help="skip these, comma-separated"
    )
    check.add_argument("--fail-on", choices=("error", "warning"), default="error", help="default: error")
    check.add_argument("--tracked", action="store_true", help="only files that git tracks exist")
    check.add_argument("--allow-empty", action="store_true", help="finding no design file is not an error")
    check.add_argument("--stdin-filename", metavar="PATH", help="lint standard input as this file")
    check.add_argument("--fix", action="store_true", help="apply the safe fixes")
    check.add_argument("--diff", action="store_true", help="print the safe fixes, and change nothing")
    check.add_argument("--update-baseline", action="store_true", help="accept today's findings")

    report = command("report", "measure a design", reads_designs=True)
    report.add_argument("paths", nargs="*", metavar="PATH", help="default: the working folder")
    report.add_argument("--format", choices=("text", "json", "csv", "html"), default="text")
    report.add_argument(
        "--team", action="append", default=[], metavar="TEAM=N", help="what if a team had this capacity"
    )
    report.add_argument(
        "--pull-in",
        action="append",
        default=[],
        metavar="VERSION=DAYS",
        help="what if a version came earlier",
    )

    graph = command("graph", "draw a design", reads_designs=True)
    graph.add_argument("path", nargs="?", metavar="FILE", help="not needed with --table")
    graph.add_argument("--format", choices=("svg", "dot", "mermaid"), default="svg")
    graph.add_argument("--table", metavar="NAME", help="draw a declared table")
    graph.add_argument("--focus", metavar="ID", help="draw only what is near this id")

    explain = command("explain", "list the rules, or explain one")
    explain.add_argument("rule", nargs="?", metavar="RULE")
    explain.add_argument("--markdown", action="store_true", help="print the whole rule reference")

    init = command("init", "propose a gdlint.toml from the JSON in the working folder")
    init.add_argument("--stdout", action="store_true", help="print it, and write nothing")

    command("schema", "print a kind's JSON Schema").add_argument("kind", metavar="KIND")

    # pre-commit hands over names bare, even one such as `-x.json`.
    argv = [f"./{word}" if _is_dashed_file(word) else word for word in argv]
    arguments, rest = parser.parse_known_args(argv)
    if rest and (not hasattr(arguments, "paths") or any(word.startswith("-") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        arguments.paths += rest
    return arguments


def _is_dashed_file(word: str) -> bool:
    return word.startswith("-") and word.lower().endswith((".json", ".jsonc")) and os.path.lexists(word)
