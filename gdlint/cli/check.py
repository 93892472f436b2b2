import os
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from functools import cache
from itertools import islice

from gdlint.cli.console import (
    Exit,
    ProgressLine,
    complain,
    complain_of_bug,
    emit,
    has_colour,
    refuse_to_overwrite,
    say,
    write_error,
)
from gdlint.cli.inputs import file_paths_of, no_design_file, options_of
from gdlint.cli.options import add_choice, add_flag, add_many, add_option, add_paths
from gdlint.core.rule import Severity
from gdlint.documents.document import MAX_BYTES
from gdlint.language.message import Message, UserError
from gdlint.output.counts import counted
from gdlint.output.formats import Results, render
from gdlint.project.check import Check
from gdlint.project.file_paths import file_path_of, shown
from gdlint.project.workspace import Workspace
from gdlint.settings.registry import unknown_rule
from gdlint.settings.settings import Selection

CHECK_FORMATS = ("full", "concise", "json", "github", "gitlab", "sarif", "junit")


def add_options(command: ArgumentParser) -> None:
    add_paths(command, CHECK_FORMATS)
    add_many(command, "--select", Message("run only these rules, comma-separated"), "RULES")
    add_many(command, "--ignore", Message("skip these rules, comma-separated"), "RULES")
    add_choice(command, "--fail-on", ("error", "warning"))
    add_flag(command, "--tracked", Message("only files that git tracks exist"))
    add_flag(command, "--allow-empty", Message("finding no design file is not an error"))
    add_flag(command, "--fix", Message("apply the safe fixes"))
    add_flag(command, "--diff", Message("print the safe fixes, and change nothing"))
    add_flag(command, "--update-baseline", Message("accept today's findings"))
    add_option(command, "--stdin-filename", Message("lint standard input as this file"), metavar="PATH")


def run(arguments: Namespace) -> Exit:
    names, workspace = _workspace(arguments)
    progress = ProgressLine()
    check = Check(workspace, names, progress)
    progress.clear()
    refuse_to_overwrite(arguments.output, check.inputs)
    prints_text = arguments.diff or (arguments.fix and arguments.stdin_filename)
    if arguments.fix or arguments.diff:
        from gdlint.cli.fixing import fix_or_diff

        check = fix_or_diff(check, names, arguments)
    if arguments.update_baseline and not check.workspace.problems and check.outcome.linted:
        for baseline in check.update_baselines():
            count = len(baseline.entries)
            say(Message("{path} now holds {count:finding|findings}", path=shown(baseline.name), count=count))
    _say_what_was_skipped(check, names)
    if not (
        check.outcome.linted or check.outcome.crashes or check.workspace.problems or arguments.allow_empty
    ):
        raise no_design_file()
    if check.outcome.linted or not check.workspace.problems:
        _show(check, arguments, to_stderr=bool(prints_text))
    for problem in check.workspace.problems:
        complain(problem)
    for crash in check.outcome.crashes:
        complain_of_bug(crash)
    return _exit_code(check, arguments.fail_on)


def _workspace(arguments: Namespace) -> tuple[list[str], Workspace]:
    selection = Selection(_rule_names(arguments.select), _rule_names(arguments.ignore))
    options = options_of(arguments)._replace(tracked=arguments.tracked, selection=selection)
    if arguments.update_baseline and (arguments.diff or arguments.stdin_filename):
        raise UserError(Message("--update-baseline cannot go with --diff or --stdin-filename"))
    if not arguments.stdin_filename:
        return file_paths_of(arguments), Workspace(options)
    if set(arguments.paths) - {"-"}:
        raise UserError(Message("--stdin-filename takes the place of paths"))
    name = file_path_of(arguments.stdin_filename)
    pieces = islice(iter(lambda: sys.stdin.buffer.read(2**20), b""), MAX_BYTES // 2**20 + 1)
    return [name], Workspace(options, {name: b"".join(pieces)})


def _rule_names(options: list[str]) -> frozenset[str]:
    names = [
        name.strip() for option in options for name in option.replace("，", ",").split(",") if name.strip()
    ]
    for name in names:
        if complaint := unknown_rule(name):
            raise UserError(*complaint)
    return frozenset(names)


def _say_what_was_skipped(check: Check, names: list[str]) -> None:
    if check.workspace.problems:
        return
    read = {name for project in check.projects for name in project.reported}
    linked = {name for project in check.projects for name in project.linked}
    for name in names:
        if name in check.outcome.linted or name in check.outcome.unjudged or os.path.isdir(name):
            continue
        if name in linked:
            reason = Message("it is a base file, or it opts out")
        elif name in read:
            reason = Message(
                'it has the keys of no kind, no setting names it, or its "gdlint-kind" is "none"'
            )
        elif (settings := check.workspace.settings_in(os.path.dirname(name))) and settings.excludes(name):
            reason = Message("the settings exclude it")
        else:
            reason = (
                Message("it holds settings") if name.endswith(".toml") else Message("git does not track it")
            )
        say(Message("skipped {path}: {reason}", path=shown(name), reason=reason))


def _show(check: Check, arguments: Namespace, to_stderr: bool) -> None:
    path_of = cache(shown)
    diagnostics = sorted(check.diagnostics, key=lambda found: (path_of(found.location.file), found.order()))
    colour = has_colour(sys.stderr) if to_stderr else not arguments.output and has_colour(sys.stdout)
    text = render(arguments.format, Results(diagnostics, check.outcome.linted, path_of, colour))
    if to_stderr:
        write_error(text)
        say(_closing_line(check))
    elif arguments.format == "full" and not arguments.output:
        emit(f"{text}{_closing_line(check)}\n")
    else:
        emit(text, arguments.output)
        say(_closing_line(check))


def _closing_line(check: Check) -> Message:
    found = list(counted(Counter(diagnostic.severity for diagnostic in check.diagnostics)).values())
    found = found or [Message("no new findings") if check.accepted else Message("no findings")]
    if check.accepted:
        found.append(Message("{count} in the baseline", count=check.accepted))
    if check.stale:
        found.append(Message("{count:stale baseline entry|stale baseline entries}", count=check.stale))
    return Message("Checked {files:file|files}: {findings}.", files=len(check.outcome.linted), findings=found)


def _exit_code(check: Check, fail_on: str) -> Exit:
    if check.outcome.crashes:
        return Exit.BUG
    if check.workspace.problems:
        return Exit.USAGE
    failing = {Severity.ERROR, Severity(fail_on)}
    return Exit.FINDINGS if any(found.severity in failing for found in check.diagnostics) else Exit.PASSED
