"""References inside text."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdlint.settings.errors import SettingsError
from tests.support import lint, model_of

ITEMS = '[tables.item]\nfiles = "design.json"\nid = "id"\n'
PATTERNS = [
    r"(?P<id>\w+):\d+",
    r"(\d?):?(?P<id>[^:]*)",
    r"\s*(?P<id>.*?)\s*",
    r"^(?P<id>a|a1)$",
    r"(?P<id>\w)(?!\s).*",
]


@given(
    st.lists(st.text("a1:;| \n", max_size=6) | st.integers(-1, 11), min_size=1, max_size=4),
    st.sampled_from([[], [";"], [";", "||"], ["-"]]),
    st.sampled_from(PATTERNS),
)
def test_a_whole_column_gives_what_its_pieces_give_one_by_one(texts, separators, pattern):
    split = f"split = {separators}, " if separators else ""
    settings = f"{ITEMS}refs.x = {{ to = 'item', {split}pattern = '{pattern}', ignore = ['a1'] }}"
    expected, mismatches = [], 0
    for record, text in enumerate(texts):
        is_split = separators and isinstance(text, str)
        for piece in re.split("|".join(map(re.escape, separators)), text) if is_split else [str(text)]:
            match = re.fullmatch(pattern, piece)
            mismatches += piece not in ("", "a1") and not match
            if piece not in ("", "a1") and match and match["id"] not in ("", "a1"):
                expected.append((record, match["id"]))
    model = model_of([{"id": n, "x": text} for n, text in enumerate(texts)], settings)
    names = [pair for use in model.uses for pair in zip(use.records, use.resolved.column.names, strict=True)]
    assert (names, len(model.shape_faults)) == (expected, mismatches)


def test_find_marks_the_id_alone_and_passes_other_text_over():
    text = r'[{"id": "rope", "say": "\"界\" [item:rope], [item:none] and [item:roep]!"}, {"id": 2, "say": 5}]'
    [found] = lint(
        text, ITEMS + r"refs.say = { to = 'item', find = '\[item:(?P<id>\w+)\]', ignore = 'none' }"
    )
    assert (text[slice(*found.location.offsets)], str(found.help)) == ("roep", 'did you mean "rope"?')


def test_groups_make_a_key():
    settings = """[tables.stage]
        files = "design.json"
        id = ["quest", "step"]
        refs.after = { to = "stage", split = ",", pattern = '(?P<q>\\w+)/(?P<n>\\d+)', key = ["q", "n"] }"""
    text = '[{"quest": "kite", "step": 1, "after": "kite/1,kite/2"}]'
    [found] = lint(text, settings)
    assert (found.subject, found.location.offsets.start) == (("kite", "2"), text.index("kite/2"))


@pytest.mark.parametrize("key", ["pattern", "find"])
def test_a_pattern_that_runs_away_is_stopped_and_named(key, monkeypatch):
    monkeypatch.setattr("gdlint.tables.select.patterns._SECONDS", 0.02)
    with pytest.raises(SettingsError) as raised:
        lint(
            [{"id": 1, "x": "a" * 60 + "!"}],
            ITEMS + f"refs.x = {{ to = 'item', {key} = '(?P<id>(a|aa)+)$' }}",
        )
    assert f'tables.item.refs.x.{key}: this pattern takes too long on "aaaa' in str(raised.value.message)


def test_so_is_a_pattern_in_a_filter(monkeypatch):
    monkeypatch.setattr("gdlint.tables.select.patterns._SECONDS", 0.02)
    with pytest.raises(SettingsError) as raised:
        lint([{"id": "a" * 60 + "!"}], ITEMS + """records = "$[?match(@.id, '(a|aa)+')]\"""")
    assert "tables.item.records: this pattern takes too long" in str(raised.value.message)
