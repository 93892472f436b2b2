"""Some games have one set of ids for all they hold, and their files are only for order. That is one table."""

from collections import Counter

from gdlint.inference.draft import Draft, Rank, suffix_of
from gdlint.inference.identity import find_keys

_FEWEST_WIDE = 10


def united(drafts: list[Draft]) -> list[Draft] | None:
    """Returns the outer tables with some made one, if many references each go to several of them."""
    guesses = [guess for draft in drafts for guess in draft.guesses]
    wide = [guess for guess in guesses if len(guess.targets) > 2]
    if len(wide) < max(_FEWEST_WIDE, len(guesses) / 6):
        return None

    def sort_of(draft: Draft) -> tuple[str, str] | None:
        own = [key for key in draft.keys[:1] if key.rank is Rank.ID and not key.is_file_scoped]
        return (own[0].written, suffix_of(draft.file_paths[0])) if own and not draft.parts[0].sheet else None

    named = dict.fromkeys(key.table for guess in wide for key in guess.targets)
    [(sort, count)] = Counter(map(sort_of, named)).most_common(1)
    wrappers = {None, *(draft.outer for draft in named if draft.outer and sort_of(draft.outer) != sort)}
    members = [draft for draft in drafts if sort_of(draft) == sort and draft.outer in wrappers]
    ids = [value for draft in members for value in draft.keys[0].spellings] if sort else []
    if not ids or count < 0.8 * len(named) or len(set(ids)) < 0.95 * len(ids):
        return None
    whole = Draft("thing", [part for draft in members for part in draft.parts])
    whole.keys = find_keys(whole)
    gone = {*members, *(draft.outer for draft in members)}
    others = [draft for draft in drafts if draft not in gone and not draft.outer]
    for draft in others:
        draft.guesses = [guess for guess in draft.guesses if guess.is_declared]
    return [whole, *others]
