"""The steps from a folder to its settings, in order."""

import posixpath
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from gdlint.core.finding import Id
from gdlint.core.globs import Glob
from gdlint.core.shape import Json, listed
from gdlint.documents.paths import Path
from gdlint.engine.diagnostic import Diagnostic
from gdlint.inference import whole_project
from gdlint.inference.draft import Draft, Guess
from gdlint.inference.drafting import Drafting, has_preset
from gdlint.inference.grouping import grouped
from gdlint.inference.quoting import toml_comment
from gdlint.inference.roles import assign_roles, withdraw_roles
from gdlint.inference.settling import referred_keys, settle, worth_keeping
from gdlint.inference.survey import Progress, Reason, Survey
from gdlint.inference.trial import ROLE_RULES, Tally, Trial, linked_files, settings_of
from gdlint.inference.updating import drop_what_cannot_be_added, only_what_is_new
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


def propose(workspace: Workspace, top: str, settings_path: str, progress: Progress) -> "Proposal":
    """Proposes settings at `settings_path` for the data below `top`."""

    def trial_of(presets: list[str]) -> Trial:
        given = settings_of(_first_lines(presets), settings_path, workspace.source)
        return Trial(given, Survey(workspace, top, given, progress))

    presets = _detected_presets(workspace, settings_path)
    # Another game may have files of the same names.
    if presets and (trial := trial_of(presets)).finds_references():
        return Proposal(trial, presets, progress)
    return Proposal(trial_of([]), [], progress)


def propose_update(
    workspace: Workspace, top: str, settings_path: str, existing: str, progress: Progress
) -> "Proposal":
    """Proposes additions to the `existing` settings."""
    given = settings_of(existing, settings_path, workspace.source)
    survey = Survey(workspace, top, given, progress)
    presets = _detected_presets(workspace, settings_path) if has_preset(given) else []
    blank = settings_of(_first_lines(presets), settings_path, workspace.source)
    fresh = Proposal(Trial(blank, survey), presets, progress)
    return Proposal(Trial(given, survey), [], progress, fresh)


class Proposal:
    def __init__(
        self, start: Trial, presets: list[str], progress: Progress, fresh: "Proposal | None" = None
    ) -> None:
        """Adds to the settings of `start`. An update has `fresh`, the proposal as if there were none."""
        self.presets, self.survey, self._given = presets, start.survey, start.settings
        assert self._given.document and self._given.layers
        self._start = self._given.document
        self._prefix = tuple(map(str, self._given.layers.layers[-1].prefix))
        self._is_new = fresh is None
        self._top: Json = {}
        self._rules: dict[str, tuple[str, Message]] = {}
        self._ignore: Json | None = None
        self._drafting = Drafting(start, progress)
        drafts = self._drafting.drafts
        if fresh:
            drafts = only_what_is_new(drafts, fresh.drafts, fresh.linked)
        self.drafts: list[Draft] = settle(drafts, self.survey)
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
        kept = self.linked - self.survey.broken.keys()
        return {file_path: reason for file_path, reason in reasons.items() if file_path not in kept}

    def _try(self) -> None:
        """Runs the engine on the drafts, and mends them by what it finds."""
        self._top["exclude"] = whole_project.strays(self.new_tables, self.survey)
        trial = Trial(self._settings(), self.survey)
        judge = Judge(self._drafting.is_defined_elsewhere, self.survey.has_manifest)
        judge.judge_references(list(self._tried(trial.tallies())))
        referred = {key.table for key in referred_keys(self.drafts)}
        for draft in self.drafts:
            if draft.keys and (self._is_new or not draft.is_given):
                judge.judge_repeats(draft, trial, draft in referred or draft.is_given)
            if draft.is_given:
                draft.guesses = [guess for guess in draft.guesses if not guess.doubt]
        self._answer(trial.other_errors())
        self._drop_what_cannot_be_added()
        self.drafts = worth_keeping(self.drafts)
        self.faults = {draft: names for draft, names in judge.faults.items() if draft in self.drafts}
        self._top["exclude"] = whole_project.strays(self.new_tables, self.survey)
        if self._is_new and not self.presets:
            self._top["empty"] = whole_project.take_common_blanks(self.drafts)
        settings = self._settings()
        self.linked = linked_files(settings, self.survey)
        self._allow_for_lenient_readers(settings)

    def _allow_for_lenient_readers(self, settings: Settings) -> None:
        documents = [self.survey.documents[one] for one in self.linked if one in self.survey.documents]
        note = whole_project.lenient_json(documents)
        is_decided = "nonstandard-json" in self._given.severities
        if note and not is_decided:
            self._rules["nonstandard-json"] = "off", note
        broken = [
            file_path
            for file_path in self.survey.broken
            if file_path in self.linked
            and any(table.reads_values for table in settings.tables_of(self.survey.absolute(file_path)))
            and (self._is_new or not self._given.tables_of(self.survey.absolute(file_path)))
        ]
        self._ignore = whole_project.unreadable(broken, bool(note) or is_decided, self.survey)
        self.other_errors += 0 if self._ignore else len(broken)

    def _settings(self) -> Settings:
        return settings_of(self._text(is_final=False), self._start.file_path, self.survey.source)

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

    def _answer(self, errors: list[Diagnostic]) -> None:
        """Takes back what gave the errors of other rules, where the proposal is likely to be at fault."""
        for alike in grouped(errors, lambda error: error.rule in ROLE_RULES or error.rule):
            rule = alike[0].rule
            if rule in ROLE_RULES and withdraw_roles(self.drafts, alike, self.survey):
                continue
            if rule == "sequence-gap" and self._withdraw_sequences(alike):
                continue
            if self._is_new and rule != "syntax-error" and whole_project.is_habit(alike):
                for rule, count in Counter(error.rule for error in alike).items():
                    note = Message("{count} cases, so the game may not mind", count=count)
                    self._rules[rule] = "warning", note
            else:
                self.other_errors += len(alike)

    def _withdraw_sequences(self, gaps: list[Diagnostic]) -> bool:
        """Returns whether any table has so many gaps that its levels are no sequence."""
        counts = Counter(self.survey.relative(gap.location.file) for gap in gaps)
        gapped = [one for one in self.new_tables if sum(counts[path] for path in one.file_paths) > 1]
        withdrawn = [draft.settings.pop("sequence", None) for draft in gapped]
        return any(withdrawn)

    def _drop_what_cannot_be_added(self) -> None:
        if not self._is_new:
            drop_what_cannot_be_added(self.drafts, self._start.text, self._prefix)

    def _text(self, is_final: bool) -> str:
        top = [Section((), setting_lines(key, value)) for key, value in self._top.items() if value]
        rules = [Section(("rules",), setting_lines(rule, *setting)) for rule, setting in self._rules.items()]
        sections = [
            one for one in (*top, *rules) if self._is_new or can_add(self._start.text, one, self._prefix)
        ]
        sections += [
            entry_section("read", one) for one in whole_project.read_entries(self.new_tables, self.survey)
        ]
        sections += [entry_section("ignore", self._ignore)] if self._ignore else []
        for draft in sorted(self.drafts, key=lambda one: ("assets" in one.settings, one.file_paths[:1])):
            sections.append(table_section(draft, self.drafts, is_final))
        return with_sections(self._start.text, sections, self._prefix)


def _first_lines(presets: list[str]) -> str:
    lines = [toml_comment(Message("Proposed by `gdlint init`. Read it over, and change what is wrong."))]
    lines += setting_lines("extends", presets) if presets else []
    return "".join(f"{line}\n" for line in lines)


def _detected_presets(workspace: Workspace, settings_path: str) -> list[str]:
    root = posixpath.dirname(settings_path)
    globs = {name: listed(open_preset(name).value["detect"]) for name in preset_names()}
    return [name for name in globs if all(workspace.source.matches(Glob(root, one)) for one in globs[name])]
