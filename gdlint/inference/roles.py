"""Gives a reference the role that its name suggests, and takes back those that give doubtful findings."""

from gdlint.engine.diagnostic import Diagnostic
from gdlint.inference import words
from gdlint.inference.draft import Draft, Guess
from gdlint.inference.survey import Survey


def assign_roles(drafts: list[Draft]) -> None:
    for draft in drafts:
        for guess in draft.guesses:
            if "id" in draft.settings and not guess.case and (role := _role(draft, guess)):
                guess.settings["as"] = role


def _role(draft: Draft, guess: Guess) -> str | None:
    tables = [key.table for key in guess.targets]
    if guess.settings.keys() & {"find", "relative"} or any(table.is_view for table in tables):
        return None
    if words.REQUIREMENT.is_in(guess.name) and len(tables) == 1 and tables[0].guesses:
        return "requires-any" if words.CHOICE.is_in(guess.name) else "requires"
    if tables != [draft]:
        return None
    if words.ANCESTOR.is_in(guess.name) and len(guess.steps) == 1:
        return "inherits"
    return "leads-to" if words.ONWARD.is_in(guess.name) else None


def withdraw_roles(drafts: list[Draft], findings: list[Diagnostic], survey: Survey) -> bool:
    """Returns whether the findings are gone. One short ring of prerequisites stays, as it is a deadlock."""
    places = [one.location for one in findings] + [place for one in findings for place, _ in one.related]
    files_at_fault = {survey.relative(place.file) for place in places}
    with_roles = [(draft, guess) for draft in drafts for guess in draft.guesses if "as" in guess.settings]
    involved = [pair for pair in with_roles if not files_at_fault.isdisjoint(pair[0].file_paths)]
    is_plain = all(
        guess.settings["as"] == "requires" and guess.targets[0].table is one for one, guess in involved
    )
    if not involved:
        # They are the findings of settings that were given, or of a reference that has been dropped.
        return not any(one.is_given and not files_at_fault.isdisjoint(one.file_paths) for one in drafts)
    if len(findings) == 1 and is_plain and len(findings[0].related) < 4:
        return False
    for draft, guess in with_roles:
        if (draft, guess) in involved or guess.targets[0].table is not draft:
            del guess.settings["as"]
    return True
