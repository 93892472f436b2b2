"""Once the references are proposed, settles which tables are kept, and gives each its name, files and id."""

import re
from collections import Counter
from collections.abc import Iterator

from gdlint.core.shape import Json
from gdlint.inference.draft import Draft, Key, Part, Rank
from gdlint.inference.nesting import move_inward
from gdlint.inference.quoting import member
from gdlint.inference.survey import Reason, Survey
from gdlint.inference.translations import translated_columns
from gdlint.inference.words import plain, subject
from gdlint.tables.select.fields import OWN_KEY
from gdlint.tables.select.matches import Matches, Source
from gdlint.tables.select.selectors import Selector

_LAST_STEP = re.compile(r"(?:\[\*\]|\.\*|\[\?([^\]]*)\])$")
_LAST_NAME = re.compile(r"(?<!\.)\.\w+(?=\[[^\]]*\]$)")


def referred_keys(drafts: list[Draft]) -> dict[Key, None]:
    guesses = (guess for draft in drafts for guess in draft.guesses if not guess.doubt)
    return dict.fromkeys(key for guess in guesses for key in guess.targets)


def worth_keeping(drafts: list[Draft]) -> list[Draft]:
    """Returns the tables that refer, that are referred to, or whose ids are worth guarding."""
    referred = [key.table for key in referred_keys(drafts)]

    def is_worth_it(draft: Draft) -> bool:
        if draft.is_given or "translate" in draft.settings or any(not guess.doubt for guess in draft.guesses):
            return True
        own = [key for key in draft.keys[:1] if key.rank is Rank.ID and not key.is_borrowed]
        enough = 5 if own and own[0].written == OWN_KEY else 2
        return bool(own) and len(draft.records) >= enough and not (draft.outer or draft.is_view)

    return list(dict.fromkeys([*(one for one in drafts if is_worth_it(one) or one in referred), *referred]))


def settle(drafts: list[Draft], survey: Survey) -> list[Draft]:
    for draft in drafts:
        if draft.keys and not (draft.is_given or draft.settings) and (translate := translated_columns(draft)):
            draft.settings["translate"] = translate
    drafts = worth_keeping(drafts)
    referred = referred_keys(drafts)
    for draft in list(drafts):
        if not (draft.is_given or "files" in draft.settings):
            drafts += _choose_id(draft, referred)
    for outer in dict.fromkeys(draft.outer for draft in drafts if draft.outer):
        move_inward(outer, [one for one in drafts if one.outer is outer and not one.is_view])
    drafts = worth_keeping(_with_ids_from_paths(drafts))
    for draft in drafts:
        if not (draft.is_given or draft.settings.keys() & {"files", "assets"}):
            draft.settings = _selection(draft, survey) | draft.settings
    _name_apart(drafts)
    return drafts


def _choose_id(draft: Draft, all_referred: dict[Key, None]) -> Iterator[Draft]:
    """Gives a table its id. Yields a further table for each other way in which its records are named."""
    referred = [key for key in draft.keys if key in all_referred]
    plain_keys = (
        key
        for key in draft.keys
        if key.step or key.rank is Rank.ID or (key.rank is Rank.NAME and not key.is_borrowed)
    )
    candidates = [key for key in referred if not key.step] or [key for key in plain_keys if _is_tidy(key)]
    if "translate" in draft.settings or "assets" in draft.settings:
        candidates = draft.keys
    # The references of the records that lack the id are lost, so there must be few.
    least = (0.95 if draft.guesses else 0.5) * len(draft.records)
    own = next((key for key in candidates if len(key.values) >= least), None)
    if stepped := next((key for key in draft.keys if key.step and key.of_rows in all_referred), None):
        own = stepped
    others = [key for key in draft.keys if key is not own]
    draft.keys = [own] if own else []
    if own and own.step:
        draft.settings |= {"id": [own.written, own.step], "sequence": own.step}
    elif own:
        draft.settings |= _id_settings(own)
    for key in referred:
        if key is own and not key.step:
            continue
        if own and _may_be_alias(key, own) and "aliases" not in draft.settings:
            draft.settings["aliases"] = key.written
        else:
            yield _view(draft, key)
    # What is called an id is unique, even where the game goes by another.
    spare = (key for key in others if key.rank is Rank.ID and key not in referred)
    if own and (unique := next(filter(_is_unique_field, spare), None)):
        draft.settings["unique"] = unique.written


def _view(draft: Draft, key: Key) -> Draft:
    """Returns a table of the same records, with `key` for its id. One with levels cedes its name to it."""
    name = draft.name if key.step else f"{draft.name}-{plain(key.written).replace(' ', '-') or 'key'}"
    if key.step:
        draft.name += f"-{plain(key.step).replace(' ', '-')}"
    key.table = Draft(name, draft.parts, [key], settings=_id_settings(key), outer=draft.outer, is_view=True)
    return key.table


def _id_settings(key: Key) -> Json:
    settings: Json = {"id": key.written} if key.written else {}
    if key.is_file_scoped:
        settings["scope"] = "file"
    # A field such as `category` may repeat tomorrow.
    if key.step or key.rank is Rank.UNIQUE:
        settings["duplicates"] = "merge"
    return settings


def _is_tidy(key: Key) -> bool:
    """Returns whether something that nothing refers to is plainly the id all the same."""
    is_id = key.rank is Rank.ID and (key.is_file_scoped or key.repeats < 10)
    return is_id or bool(key.step) or not key.repeats


def _is_unique_field(key: Key) -> bool:
    is_own = not (subject(key.written) or key.written == OWN_KEY or key.is_file_scoped or key.is_borrowed)
    return is_own and len(key.values) >= 20 and key.repeats <= 1


def _may_be_alias(key: Key, own: Key) -> bool:
    is_plain = not (key.is_file_scoped or own.is_file_scoped or key.step or own.step)
    # A record that lacks the id is left out, and its alias with it.
    is_plain &= len(own.values) >= len(own.table.records)
    return is_plain and len(key.spellings) == len(key.values) and key.spellings.isdisjoint(own.spellings)


def _with_ids_from_paths(drafts: list[Draft]) -> list[Draft]:
    """Where the files that values name are a table's records, that table takes their paths for its ids."""
    nameless = {
        tuple(draft.file_paths): draft
        for draft in drafts
        if not (draft.settings or draft.is_given) and {part.selector for part in draft.parts} == {"$"}
    }
    for assets in [draft for draft in drafts if "assets" in draft.settings]:
        if "id" in assets.settings and (records := nameless.pop(tuple(assets.file_paths), None)):
            records.settings = {"files": assets.settings.pop("assets"), "records": "$"} | assets.settings
            records.keys = assets.keys
            assets.keys[0].table = records
            drafts.remove(assets)
    return drafts


def _selection(draft: Draft, survey: Survey) -> Json:
    """Returns the keys that say where a table's records are."""
    field = next((key.written for key in draft.keys if key.written not in (OWN_KEY, "$")), None)
    parts = _with_id(draft, field) if field else draft.parts
    selectors = list(dict.fromkeys(part.selector for part in parts))
    compiled = [Selector(one, (), from_root=True) for one in selectors]

    file_paths = list(dict.fromkeys(part.file_path for part in parts))
    if len(file_paths) >= 0.9 * len(draft.file_paths):
        draft.strays = sorted(set(draft.file_paths).difference(file_paths))

    def is_harmless(file_path: str) -> bool:
        if file_path in draft.strays:
            return True
        if document := survey.documents.get(file_path):
            source = Source(document.value, text_key=document.text_key)
            root = Matches(source, [document.value], lambda index: ())
            return not (parts[0].sheet or any(selector.select(root) for selector in compiled))
        # These are excluded if a glob takes them in.
        return survey.left_out.get(file_path) in (Reason.UNREADABLE, Reason.COPY, Reason.TOOL)

    settings: Json = {"files": survey.globs.covering(file_paths, is_harmless)}
    if sheets := list(dict.fromkeys(part.sheet for part in parts if part.sheet)):
        settings["sheet"] = sheets
    if selectors != ["$[*]"] and not (field and {"$", "$[*]"}.issuperset(selectors)):
        settings["records"] = ["$"] if set(selectors) == {"$", "$[*]"} else _shortened(selectors)
    return settings


def _shortened(selectors: list[str]) -> list[str]:
    """Returns one selector with a star for many that differ only in their last name."""
    starred = {selector: _LAST_NAME.sub(".*", selector) for selector in selectors}
    counts = Counter(starred.values())
    return list(dict.fromkeys(short if counts[short] > 3 else one for one, short in starred.items()))


def _with_id(draft: Draft, field: str) -> list[Part]:
    """Returns the parts without the records that lack the id, such as templates and notes."""
    name = next(name for name in draft.field_counts if member(name).removeprefix(".") == field)

    def has_id(record: object) -> bool:
        return record is None or (type(record) is dict and record.get(name) not in (None, "", []))

    # Where files are laid out in different ways, the selector of one finds other things in another.
    lists = {part.selector for part in draft.parts if part.selector.endswith("[*]")}
    is_mixed = ("$[*]" in lists and len(lists) > 1) or any("[*][*]" in one or ".." in one for one in lists)
    if not is_mixed and all(map(has_id, draft.records)):
        return draft.parts
    test = f"@{member(name)}"
    if any(type(record) is dict and name in record and not has_id(record) for record in draft.records):
        test += f" && {test} != '' && {test} != null"
    if not all(_LAST_STEP.search(part.selector) for part in draft.parts):
        return [part for part in draft.parts if all(map(has_id, part.records))] or draft.parts

    def filtered(step: re.Match[str]) -> str:
        return f"[?{step[1]} && {test}]" if step[1] else f"[?{test}]"

    return [part._replace(selector=_LAST_STEP.sub(filtered, part.selector)) for part in draft.parts]


def _name_apart(drafts: list[Draft]) -> None:
    """Of namesakes the one that is referred to, or else the largest, keeps the plain name."""
    taken = {draft.name for draft in drafts if draft.is_given}
    referred = {key.table for key in referred_keys(drafts)}
    new = [draft for draft in drafts if not draft.is_given]
    new.sort(key=lambda draft: ("assets" in draft.settings, draft not in referred, -len(draft.records)))
    for draft in new:
        outer = draft.outer.name if draft.outer else plain(draft.folder.rpartition("/")[2]).replace(" ", "-")
        names = [draft.name]
        if "assets" in draft.settings:
            names.append(f"{draft.name}-file")
        elif outer and outer != draft.name:
            says_it_all = draft.name in outer.split("-") and not draft.outer
            names.append(outer if says_it_all else f"{outer}-{draft.name}")
        names += (f"{draft.name}-{number}" for number in range(2, len(taken) + 3))
        draft.name = next(name for name in names if name not in taken)
        taken.add(draft.name)
