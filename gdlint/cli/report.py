"""`gdlint report` measures designs."""

import os
import sys
from argparse import ArgumentParser, Namespace
from importlib import import_module
from typing import Any

from gdlint.cli.console import Exit, complain, complain_of_bug, emit, has_colour, say, warn
from gdlint.cli.inputs import file_paths_of, no_design_file, options_of
from gdlint.cli.options import add_many, add_paths
from gdlint.cli.what_ifs import WhatIfs
from gdlint.engine.outcome import Crash
from gdlint.language.message import Message, UserError
from gdlint.output.reports import Report, ReportOptions
from gdlint.project.designs import Designs
from gdlint.project.file_paths import shown
from gdlint.project.workspace import Workspace


def add_options(command: ArgumentParser) -> None:
    add_paths(command, ("text", "json", "csv", "html"))
    add_many(command, "--team", Message("what if a team had this capacity"), "TEAM=N")
    add_many(command, "--pull-in", Message("what if a version came earlier"), "VERSION=DAYS")


def run(arguments: Namespace) -> Exit:
    what_ifs = WhatIfs(arguments)
    file_paths = file_paths_of(arguments)
    workspace = Workspace(options_of(arguments))
    designs = Designs(workspace, file_paths)
    format = import_module(f"gdlint.output.reports.{arguments.format}")
    colour = not arguments.output and has_colour(sys.stdout)
    sections: dict[str, Any] = {}
    read: set[str] = set()
    crashes: list[Crash] = []
    for linted, applied in what_ifs.apply(designs):
        read.update(linted.files)
        try:
            report = Report(linted, applied, colour)
            sections[report.path] = format.section(report)
            crashes += linted.crashes
        except (UserError, MemoryError):
            raise
        except Exception as error:
            crashes.append(Crash.of(linted.file_path, error))
    has_failed = workspace.problems or crashes
    if not has_failed:
        _say_what_was_skipped(file_paths, read)
        if not sections:
            raise no_design_file()
        what_ifs.refuse_unused()
    if sections:
        is_of_one = len(file_paths) == len(sections) == 1 and not has_failed
        whole = ReportOptions(is_of_one, arguments.lang)
        text = format.document([sections[path] for path in sorted(sections)], whole)
        emit(text, arguments.output, designs.inputs | read)
    for path, section in sections.items():
        for note in getattr(section, "notes", ()):
            say(f"{path}: {note}")
    for warning in workspace.source.warnings:
        warn(warning)
    for problem in workspace.problems:
        complain(problem)
    for crash in crashes:
        complain_of_bug(crash)
    return Exit.BUG if crashes else Exit.USAGE if workspace.problems else Exit.PASSED


def _say_what_was_skipped(file_paths: list[str], read: set[str]) -> None:
    for file_path in file_paths:
        if file_path not in read and not os.path.isdir(file_path):
            reason = Message("it is no design file, or the settings exclude it")
            say(Message("skipped {path}: {reason}", path=shown(file_path), reason=reason))
