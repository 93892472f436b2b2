"""`gdlint check` lints files and folders."""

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
    refuse_bad_output,
    say,
    warn,
    write_error,
)
from gdlint.cli.hooks import changed_but_not_on_disk, for_hook
from gdlint.cli.inputs import file_paths_of, no_design_file, options_of
from gdlint.cli.options import add_choice, add_flag, add_many, add_option, add_paths
from gdlint.cli.skipped import say_what_was_skipped
from gdlint.core.rule import Severity
from gdlint.documents.document import MAX_BYTES
from gdlint.language.message import Message, UserError
from gdlint.output.counts import counted
from gdlint.output.formats import Results, render
from gdlint.project.check import Check
from gdlint.project.file_paths import file_path_of, shown
from gdlint.project.workspace import Options, Workspace
from gdlint.settings.registry import unknown_rule
from gdlint.settings.settings import Selection

CHECK_FORMATS = ("full", "concise", "json", "github", "gitlab", "sarif", "junit")

_NOT_WITH = {
    "update_baseline": ("diff", "stdin_filename"),
    "revision": ("fix", "update_baseline", "stdin_filename"),
    "with_deleted": ("stdin_filename",),
    "watch": ("with_deleted", "fix", "diff", "update_baseline", "stdin_filename", "revision"),
}


def add_options(command: ArgumentParser) -> None:
    add_paths(command, CHECK_FORMATS)
    add_many(command, "--select", Message("run only these rules, comma-separated"), "RULES")
    add_many(command, "--ignore", Message("skip these rules, comma-separated"), "RULES")
    add_choice(command, "--fail-on", ("error", "warning"))
    add_flag(command, "--watch", Message("check again after every save"))
    add_flag(command, "--tracked", Message("only files that git tracks exist"))
    add_flag(command, "--with-deleted", Message("with --tracked: count what the commit deletes as named"))
    add_option(command, "--revision", Message("check this commit, not the work tree"), metavar="REV")
    add_option(
        command, "--since", Message('hold stable tables to this revision, not to "released"'), metavar="REV"
    )
    add_flag(command, "--no-cache", Message("lint every table, and keep no note of which were clean"))
    add_flag(command, "--allow-empty", Message("finding no design file is not an error"))
    add_flag(command, "--fix", Message("apply the safe fixes"))
    add_flag(command, "--diff", Message("print the safe fixes, and change nothing"))
    add_flag(command, "--update-baseline", Message("accept today's findings"))
    add_option(command, "--stdin-filename", Message("lint standard input as this file"), metavar="PATH")


def run(arguments: Namespace) -> Exit:
    _refuse_clashes(arguments)
    options = _options(arguments)
    if arguments.watch:
        from gdlint.cli.watch import watch

        watch(options, arguments, lambda workspace: _check(workspace, file_paths_of(arguments), arguments))
    if arguments.with_deleted:
        options = options._replace(deleted=changed_but_not_on_disk(options))
        named = file_paths_of(arguments) if arguments.paths else []
        return _check(Workspace(options), [*named, *sorted(options.deleted)], arguments)
    if not arguments.stdin_filename:
        return _check(Workspace(options), file_paths_of(arguments), arguments)
    file_path = file_path_of(arguments.stdin_filename)
    pieces = islice(iter(lambda: sys.stdin.buffer.read(2**20), b""), MAX_BYTES // 2**20 + 1)
    return _check(Workspace(options, {file_path: b"".join(pieces)}), [file_path], arguments)


def _check(workspace: Workspace, file_paths: list[str], arguments: Namespace) -> Exit:
    progress = ProgressLine()
    updates = arguments.update_baseline
    check = Check(workspace, file_paths, progress, updates_baselines=updates and not arguments.fix)
    progress.clear()
    refuse_bad_output(arguments.output, check.inputs)
    if arguments.fix or arguments.diff:
        from gdlint.cli.fixing import fix_or_diff

        check = fix_or_diff(check, arguments)
        if updates and not check.workspace.problems:
            check = Check(Workspace(workspace.options), file_paths, updates_baselines=True)
    if updates:
        check = _update_baselines(check)
    problems, outcome = check.workspace.problems, check.outcome
    for warning in check.workspace.source.warnings:
        warn(warning)
    for note in check.notes:
        say(note)
    if check.diagnostics and not updates:
        _say_if_baseline_is_old(check)
    if not problems:
        say_what_was_skipped(check)
    if not (outcome.linted or outcome.crashes or problems or arguments.allow_empty):
        raise no_design_file()
    if outcome.linted or not problems:
        _show(check, arguments)
    for problem in problems:
        complain(problem)
    for crash in outcome.crashes:
        complain_of_bug(crash)
    return _exit_code(check, arguments.fail_on)


def _update_baselines(check: Check) -> Check:
    """Returns the check to show. After a problem nothing is recorded, so nothing new counts as accepted."""
    if problems := check.workspace.problems:
        check = Check(Workspace(check.workspace.options), check.file_paths)
        check.workspace.problems[:] = problems
    elif check.outcome.linted:
        for baseline in check.update_baselines():
            count = len(baseline.entries)
            say(
                Message(
                    "{path} now holds {count:finding|findings}", path=shown(baseline.file_path), count=count
                )
            )
    return check


def _say_if_baseline_is_old(check: Check) -> None:
    if any(stored and stored.is_loose for _, stored in check.outcome.accepted):
        say(
            Message(
                "the baseline was written in format 1, which hid some old faults too; "
                "accept those that now show with --update-baseline"
            )
        )


def _refuse_clashes(arguments: Namespace) -> None:
    for option, others in _NOT_WITH.items():
        for other in others:
            if getattr(arguments, option) and getattr(arguments, other):
                one, two = (f"--{name.replace('_', '-')}" for name in (option, other))
                raise UserError(Message("{one} cannot go with {other}", one=one, other=two))
    if arguments.stdin_filename and set(arguments.paths) - {"-"}:
        raise UserError(Message("--stdin-filename takes the place of paths"))


def _options(arguments: Namespace) -> Options:
    selection = Selection(_rule_names(arguments.select), _rule_names(arguments.ignore), arguments.since)
    options = options_of(arguments)._replace(selection=selection, uses_cache=not arguments.no_cache)
    if arguments.revision:
        options = options._replace(revision=arguments.revision, earlier_revision=f"{arguments.revision}^")
    if arguments.tracked or arguments.with_deleted:
        options = for_hook(options, writes=arguments.fix or arguments.update_baseline)
    return options


def _rule_names(options: list[str]) -> frozenset[str]:
    words = (word.strip() for option in options for word in option.replace("，", ",").split(","))
    names = [word for word in words if word]
    for name in names:
        if complaint := unknown_rule(name):
            raise UserError(*complaint)
    return frozenset(names)


def _show(check: Check, arguments: Namespace) -> None:
    """Where fixed text goes to standard output, the findings go to standard error."""
    to_stderr = arguments.diff or (arguments.fix and arguments.stdin_filename)
    path_of = cache(shown)
    diagnostics = sorted(check.diagnostics, key=lambda found: (path_of(found.location.file), found.order()))
    colour = has_colour(sys.stderr) if to_stderr else not arguments.output and has_colour(sys.stdout)
    checked = check.checked
    text = render(arguments.format, Results(diagnostics, checked, path_of, colour))
    closing_line = _closing_line(check, len(checked))
    if to_stderr:
        write_error(text)
        say(closing_line)
    elif arguments.format == "full" and not arguments.output:
        emit(f"{text}{closing_line}\n")
    else:
        emit(text, arguments.output)
        say(closing_line)


def _closing_line(check: Check, files: int) -> Message:
    found = list(counted(Counter(diagnostic.severity for diagnostic in check.diagnostics)).values())
    found = found or [Message("no new findings") if check.accepted else Message("no findings")]
    if check.accepted:
        found.append(Message("{count} in the baseline", count=check.accepted))
    if check.stale:
        found.append(Message("{count:stale baseline entry|stale baseline entries}", count=check.stale))
    return Message("Checked {files:file|files}: {findings}.", files=files, findings=found)


def _exit_code(check: Check, fail_on: str) -> Exit:
    if check.outcome.crashes:
        return Exit.BUG
    if check.workspace.problems:
        return Exit.USAGE
    failing = {Severity.ERROR, Severity(fail_on)}
    return Exit.FINDINGS if any(found.severity in failing for found in check.diagnostics) else Exit.PASSED
