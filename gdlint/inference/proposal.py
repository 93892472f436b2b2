"""The steps from a folder to its settings, in order."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from gdlint.core.finding import Id
from gdlint.core.globs import Glob
from gdlint.core.shape import Json, listed
from gdlint.documents.paths import Path
from gdlint.inference import whole_project
from gdlint.inference.draft import Draft, Guess, stem_of
from gdlint.inference.drafting import Drafting
from gdlint.inference.file_globs import FileGlobs
from gdlint.inference.quoting import toml_comment, toml_value
from gdlint.inference.roles import assign_roles, withdraw_roles
from gdlint.inference.settling import referred_keys, settle, worth_keeping
from gdlint.inference.survey import Progress, Reason, Survey
from gdlint.inference.trial import ROLE_RULES, Tally, Trial, linked_files, settings_of
from gdlint.inference.verdicts import Judge
from gdlint.inference.writing import (
    Section,
    can_add,
    entry_section,
    setting_lines,
    settings_of_guesses,
    table_section,
    with_sections,
)
from gdlint.language.message import Message
from gdlint.project.workspace import Workspace
from gdlint.settings.presets import open_preset, preset_names
from gdlint.settings.settings import Settings

_MOD_FILE = re.compile(
    r"(?i)[_.]?(?:(?:mod|addon|module|plugin)[ _.-]?(?:info|meta|config)?|metadata|manifest|about|.*\.mod)"
)


class Proposal:
    def __init__(
        self, workspace: Workspace, top: str, settings_path: str, existing: str | None, progress: Progress
    ) -> None:
        """Proposes settings at `settings_path` for the data below `top`, or additions to `existing` ones."""
        self._source, self._settings_path = workspace.source, settings_path
        self._is_new = existing is None
        self.presets = _detected_presets(workspace, top, settings_path) if existing is None else []
        self._top: Json = {}
        self._rules: dict[str, tuple[str, Message]] = {}
        self._ignore: Json | None = None
        while True:
            self._start = _first_lines(self.presets) if existing is None else existing
            self._given = settings_of(self._start, settings_path, self._source)
            self.survey = Survey(workspace, top, self._given, progress)
            given_trial = Trial(self._given, self.survey)
            # Another game may have files of the same names.
            if not self.presets or given_trial.finds_references():
                break
            self.presets = []
        assert self._given.layers
        self._prefix = tuple(map(str, self._given.layers.layers[-1].prefix))
        self._drafting = Drafting(self.survey, self._given, given_trial, progress)
        self.drafts = settle(self._drafting.drafts, self.survey)
        assign_roles(self.drafts)
        self._drop_what_cannot_be_added()
        self.faults: dict[Draft, set[Id]] = {}
        self.other_errors = 0
        self.linked: set[str] = set()
        if self.drafts:
            progress(Message("trying the proposal"))
            self._try()
        self.text = self._text(is_final=True)

    @property
    def new_tables(self) -> list[Draft]:
        return [draft for draft in self.drafts if not draft.is_given]

    @property
    def guesses(self) -> list[Guess]:
        return [guess for draft in self.drafts for guess in draft.guesses if not guess.doubt]

    @cached_property
    def left_out(self) -> dict[str, Reason]:
        reasons = dict.fromkeys(self.survey.documents, Reason.NOTHING_FOUND) | self.survey.left_out
        is_kept = (self.linked - self.survey.broken.keys()).__contains__
        return {file_path: reason for file_path, reason in reasons.items() if not is_kept(file_path)}

    def _try(self) -> None:
        globs = FileGlobs(self.survey.reachable)
        self._top["exclude"] = whole_project.strays(self.new_tables, self.survey, globs)
        trial = Trial(self._settings(), self.survey)
        judge = Judge(self._drafting.is_defined_elsewhere, self._has_manifest)
        judge.judge_references(list(self._tried(trial.tallies())))
        referred = {key.table for key in referred_keys(self.drafts)}
        for draft in self.drafts:
            if draft.keys and (self._is_new or not draft.is_given):
                judge.judge_repeats(draft, trial, draft in referred or draft.is_given)
        for draft in self.drafts:
            draft.guesses = [guess for guess in draft.guesses if not (guess.doubt and draft.is_given)]
        self._answer(trial)
        self._drop_what_cannot_be_added()
        self.drafts = worth_keeping(self.drafts)
        self.faults = {draft: names for draft, names in judge.faults.items() if draft in self.drafts}
        self._top["exclude"] = whole_project.strays(self.new_tables, self.survey, globs)
        if self._is_new and not self.presets:
            self._top["empty"] = whole_project.take_common_blanks(self.drafts)
        self.linked = linked_files(self._settings(), self.survey)
        documents = [self.survey.documents[one] for one in self.linked if one in self.survey.documents]
        note = whole_project.lenient_json(documents)
        if note and "nonstandard-json" not in self._given.severities:
            self._rules["nonstandard-json"] = "off", note
        broken = [one for one in self.survey.broken if one in self.linked and self._is_new_to_settings(one)]
        is_lenient = bool(note) or "nonstandard-json" in self._given.severities
        self._ignore = whole_project.unreadable(broken, is_lenient, globs)
        self.other_errors += 0 if self._ignore else len(broken)

    def _is_new_to_settings(self, file_path: str) -> bool:
        return self._is_new or not self._given.tables_of(self.survey.absolute(file_path))

    def _settings(self) -> Settings:
        return settings_of(self._text(is_final=False), self._settings_path, self._source)

    def _tried(self, tallies: dict[Path, Tally]) -> Iterator[tuple[Guess, Tally]]:
        """Yields each reference with what the engine found. One that found nothing, or itself, is dropped."""
        for draft in self.drafts:
            found = [(guess, tallies.pop(setting, None)) for guess, setting in settings_of_guesses(draft)]
            real = [(guess, tally) for guess, tally in found if tally and not tally.copies_own_id]
            draft.guesses = [guess for guess, _ in real]
            yield from real
        # What is left is a preset's, or else the project's own, whose findings are not ours to judge.
        keys = {draft.name: draft.keys for draft in self.drafts}
        for tally in tallies.values() if self._is_new else ():
            if targets := [key for name in tally.reference.targets for key in keys[name]]:
                yield Guess((), targets, is_named=True, is_declared=True), tally

    def _answer(self, trial: Trial) -> None:
        """Takes back what gave the errors of other rules, where those are likely to be ours."""
        errors = trial.other_errors()
        of_roles = [one for one in errors if one.rule in ROLE_RULES]
        places = (place for one in of_roles for place in (one.location, *(place for place, _ in one.related)))
        if withdraw_roles(self.drafts, of_roles, {self.survey.relative(place.file) for place in places}):
            errors = [one for one in errors if one not in of_roles]
        gaps = Counter(
            self.survey.relative(one.location.file) for one in errors if one.rule == "sequence-gap"
        )
        for draft in self.new_tables:
            if sum(gaps[file_path] for file_path in draft.file_paths) > 1 and draft.settings.pop(
                "sequence", None
            ):
                errors = [one for one in errors if one.rule != "sequence-gap"]
        for rule, count in Counter(one.rule for one in errors).items():
            if (
                self._is_new
                and rule != "syntax-error"
                and whole_project.is_habit([one for one in errors if one.rule == rule])
            ):
                self._rules[rule] = "warning", Message("{count} cases, so the game may not mind", count=count)
            else:
                self.other_errors += count

    @cached_property
    def _has_manifest(self) -> bool:
        """A mod has a file that describes it near its top. Much of what it refers to is the game's."""
        near_top = (one for one in self.survey.reachable if one.count("/") < 2)
        return any(_MOD_FILE.fullmatch(stem_of(one)) for one in near_top)

    def _drop_what_cannot_be_added(self) -> None:
        """No line that exists is changed, so a table that has `unsure` already can be given no more."""
        if self._is_new:
            return
        closed = [
            draft
            for draft in self.drafts
            if draft.is_given
            and not can_add(self._start, table_section(draft, self.drafts, False), self._prefix)
        ]
        for draft in self.drafts:
            draft.guesses = [
                guess
                for guess in draft.guesses
                if draft not in closed
                and not any(key.table in closed and key.table.settings for key in guess.targets)
            ]
        for draft in closed:
            draft.settings = {}

    def _text(self, is_final: bool) -> str:
        top = [Section((), setting_lines(key, value)) for key, value in self._top.items() if value]
        rules = [Section(("rules",), setting_lines(rule, *setting)) for rule, setting in self._rules.items()]
        sections = [one for one in (*top, *rules) if self._is_new or can_add(self._start, one, self._prefix)]
        sections += [
            entry_section("read", one) for one in whole_project.read_entries(self.new_tables, self.survey)
        ]
        sections += [entry_section("ignore", self._ignore)] if self._ignore else []
        for draft in sorted(self.drafts, key=lambda one: ("assets" in one.settings, one.file_paths[:1])):
            sections.append(table_section(draft, self.drafts, is_final))
        return with_sections(self._start, sections, self._prefix)


def _first_lines(presets: list[str]) -> str:
    lines = [toml_comment(Message("Proposed by `gdlint init`. Read it over, and change what is wrong."))]
    if presets:
        lines.append(f"extends = {toml_value(presets if presets[1:] else presets[0])}")
    return "".join(f"{line}\n" for line in lines)


def _detected_presets(workspace: Workspace, top: str, settings_path: str) -> list[str]:
    root = posixpath.dirname(settings_path)
    return [
        name
        for name in preset_names()
        if all(
            workspace.source.matches(Glob(root, glob)) for glob in listed(open_preset(name).value["detect"])
        )
    ]
