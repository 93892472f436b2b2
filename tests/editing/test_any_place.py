"""At any place of a file, sound or damaged, nothing fails, and a rename that is made changes no finding."""

import random
from contextlib import suppress

import pytest

from gdlint.documents.edits import apply
from gdlint.editing.completion import complete
from gdlint.editing.hover import about_place
from gdlint.editing.rename.leftovers import leftovers_notice
from gdlint.editing.rename.renaming import Renaming
from gdlint.language.message import UserError
from tests.editing import test_references_of_every_sort as every_sort
from tests.server import test_formats
from tests.support import lint_files, unit

FILES = every_sort.FILES | {f"techs.{suffix}": text for suffix, text in test_formats.TEXTS.items()}
SETTINGS = every_sort.SETTINGS + test_formats.SETTINGS
TEXTS = [name for name, content in FILES.items() if isinstance(content, str)]
TRIALS = 25


@pytest.mark.parametrize("name", TEXTS)
def test_a_damaged_file_is_borne(name):
    lot, text = random.Random(name), FILES[name]
    for _ in range(TRIALS):
        offset = lot.randrange(len(text))
        typed = lot.choice(["", *"\"'<>{}[],: \n\\&#1", "null", "[]", "{}"])
        damaged = text[:offset] + typed + text[offset + lot.choice([0, 1, 5, len(text)]) :]
        game, cursor = unit(FILES | {name: damaged}, SETTINGS), offset + len(typed)
        choices, _ = complete(game, f"/game/{name}", cursor)
        assert all(choice.edit.start <= cursor <= choice.edit.end for choice in choices), damaged
        about_place(game, f"/game/{name}", cursor)
        with suppress(UserError):
            Renaming(game, f"/game/{name}", cursor).edits("new")


@pytest.mark.parametrize("name", TEXTS)
def test_a_rename_changes_no_finding(name):
    game, seen = unit(FILES, SETTINGS), set()
    before = sorted(found.rule for found in lint_files(FILES, SETTINGS))
    for offset in range(0, len(FILES[name]), 2):
        with suppress(UserError):
            renaming = Renaming(game, f"/game/{name}", offset)
            if renaming.offsets in seen:
                continue
            seen.add(renaming.offsets)
            texts = FILES | {"gdlint.toml": SETTINGS}
            for file_path, edits in renaming.edits(f"{renaming.old}2").items():
                short = file_path.removeprefix("/game/")
                texts[short] = apply(texts[short], edits)
            leftovers_notice(renaming)
            settings = texts.pop("gdlint.toml")
            assert sorted(found.rule for found in lint_files(texts, settings)) == before, renaming.old
    assert seen
