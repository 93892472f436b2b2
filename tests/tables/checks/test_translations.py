import pytest

from gdlint.settings.errors import SettingsError
from gdlint.tables.checks.translations.texts import source_text
from tests.support import brief, lint_files, unit

FILES = '[tables.text]\nfiles = "<lang>.json"\nrecords = "$..*"\nid = "@path"\n'
COLUMNS = '[tables.line]\nfiles = "a.csv"\nid = "key"\ntranslate = { from = "zh", to = ["en", "ja"] }'


def translated(english, german, more=""):
    return lint_files({"en.json": english, "de.json": german}, f'{FILES}translate = {{ from = "en"{more} }}')


def rules(*arguments):
    return [found.rule for found in translated(*arguments)]


@pytest.mark.parametrize(
    ("english", "german"),
    [
        ("{0} hits {1:N2}", "{1,5} von {0} getroffen"),
        ("{} hits {}", "{1} von {0}"),
        ("{who} has {{two braces}}", "{who} hat {{Klammern}} und {who}"),
        ("{n, plural, one {egg} other {{n} eggs of {who}}}", "{who}: {n, plural, one {Ei} other {Eier}}"),
        ("{{count, number}} @tip{Egg} {{- raw}}", "{{ count }} @tip{Ei} {{raw}}"),
        ("%s hits %d", "%2$03d von %1$s"),
        ("50% off %s, 10%% more", "%s: 50%ige, 10 % dazu"),
        ("%(who)s waits %.1fs", "%f Sekunden: %(who)s"),
        ("Level 1 %s", "等级1%s的"),
    ],
)
def test_a_placeholder_is_known_by_its_name_or_position(english, german):
    assert rules({"a": english}, {"a": german}) == []


@pytest.mark.parametrize(
    ("english", "german", "marked"),
    [
        ("Hi {name}", "Hallo {名字}", "{名字}"),
        ("Hi {{name}}", "Hallo {{Name}}", "{{Name}}"),
        ("%1$s wins", "\U0001f600 %2$s gewinnt", "%2$s"),
        ("{n, plural, other {of {who}}}", "{n, plural, other {von {wer}}}", "{wer}"),
    ],
)
def test_a_wrong_placeholder_is_marked(english, german, marked):
    [found] = translated({"a": english}, {"a": german})
    assert found.rule == "wrong-placeholder"
    assert german[slice(*found.location.path[-1])] == marked
    assert found.fixes


@pytest.mark.parametrize(
    ("german", "words"), [("Hallo", "lacks {a}"), ("{a} {b}", "has {b}, which its source lacks")]
)
def test_only_dropping_or_only_adding_is_uneven(german, words):
    [found] = translated({"hi": "Hi {a}"}, {"hi": german})
    assert found.rule == "uneven-placeholders"
    assert words in str(found.message)


def test_the_style_is_the_one_that_the_source_uses_most():
    english = {"a": "{{x}}", "b": "{{y}}", "c": "@c{smile}"}
    assert rules(english, english | {"c": "@c{Lächeln}"}) == []


def test_a_pattern_gives_another_style():
    more = r", placeholders = '\$(?P<id>\w+)'"
    assert rules({"a": "$hero {x}"}, {"a": "$held {y}"}, more) == ["wrong-placeholder"]


def test_forms_share_their_placeholders_and_a_plural_may_drop_them():
    english = {"egg_one": "An egg", "egg_other": "{n} eggs", "hi": "Hi {who}"}
    german = {"egg_one": "{n} Ei", "egg_few": "Eier", "hi_female": "Hallo {who}"}
    more = ', variants = ["_female"]'
    assert rules(english, german, more) == []
    assert rules(english, german | {"hi_female": "Hallo"}, more) == ["uneven-placeholders"]
    assert rules(english, german | {"egg_one": "{m} Ei"}, more) == ["wrong-placeholder"]


def test_missing_texts_are_one_finding_at_the_first_as_written():
    english = {"done": "x", "shop": {"sell": "x"}, "bye": "x", "blank": "", "egg_one": "x", "egg_other": "x"}
    [found] = translated(english, {"done": "y", "bye": " ", "blank": "y"})
    assert brief([found]) == ["missing-translation /shop/sell"]
    assert str(found.message) == '3 texts in this file have no de translation: "shop.sell", "bye", "egg"'


def test_a_listed_language_with_no_file_lacks_everything_and_others_are_left_alone():
    [found] = translated({"a": "x"}, {"old": "y"}, ', to = ["fr"]')
    assert "no fr translation" in str(found.message)


def test_a_stale_key():
    assert brief(translated({"a": "x"}, {"a": "y", "b": {"c": "y"}})) == ["stale-translation /b/c"]


@pytest.mark.parametrize(("english", "german"), [("{", {"a": "y"}), ({"a": "x"}, "{")])
def test_a_file_that_cannot_be_read_is_one_finding(english, german):
    assert rules(english, german) == ["syntax-error"]


def test_a_source_language_that_has_no_file_is_an_error():
    found = lint_files({"de.json": {"a": "y"}}, FILES + 'translate = { from = "eng" }')
    assert brief(found) == ["empty-selector /tables/text/translate/from"]


def test_a_record_may_hold_its_text_in_a_field():
    english, german = {"a": {"message": "{x}", "note": "{y}"}}, {"a": {"message": "{z}"}}
    assert brief(translated(english, german, ', text = "message"')) == ["wrong-placeholder /a/message"]


def test_a_column_for_each_language():
    text = "key,zh,en,ja\nhi,你好{name},Hi {nam},\nyear,2027,2027,\nold,,Old,古い\n"
    text += "egg_one,蛋,Egg,\negg_few,,Eggs,\n"
    found = lint_files({"a.csv": text}, COLUMNS)
    assert brief(found) == ["missing-translation /0", "wrong-placeholder /0/en", "stale-translation /2/key"]


def test_a_language_column_that_is_not_there_is_one_error():
    found = lint_files({"a.csv": "key,zh,en,jp\nhi,你好,Hi,やあ\n"}, COLUMNS)
    assert brief(found) == ["empty-selector /tables/line/translate/to/1"]


def test_columns_must_be_named():
    with pytest.raises(SettingsError, match="other languages"):
        lint_files({}, COLUMNS.replace(', to = ["en", "ja"]', ""))


def test_the_source_text_of_a_key():
    files = {"de.json": {"b": "Zwei"}, "en.json": {"a": "One", "b": "Two"}}
    tables = unit(files, FILES + 'translate = { from = "en" }').designs[0].model
    assert source_text(tables, tables.namespace("text").find("b")) == "Two"


def test_keys_match_as_loosely_as_the_table_says():
    files = {"en.json": {"Hello": "Hi {a}", "Bye": "Bye"}, "fr.json": {"hello": "Salut"}}
    found = lint_files(files, FILES + 'loose = "case"\ntranslate = { from = "en" }')
    assert brief(found) == ["missing-translation /Bye", "uneven-placeholders /hello"]
    assert str(found[0].message).endswith('"Bye"')


@pytest.mark.parametrize(("heading", "hidden"), [("key,zh,EN,ja", "missing"), ("key,ZH,en,ja", "stale")])
def test_a_renamed_language_column_is_one_finding(heading, hidden):
    files = {
        name: "\n".join([names, *(f"{name}{row},好,Good,よい" for row in range(3))])
        for name, names in (("a.csv", "key,zh,en,ja"), ("b.csv", heading))
    }
    settings = COLUMNS.replace("a.csv", "*.csv")
    assert [found.rule for found in lint_files(files, settings)] == ["misspelled-key"]
    found = lint_files(files, f'{settings}\n[rules]\nmisspelled-key = "off"')
    assert {one.rule for one in found} == {f"{hidden}-translation"}


def test_files_with_their_own_keys_are_each_held_to_their_own_source():
    settings = """[tables.text]
files = "*.json"
records = "$.*"
id = "@key"
scope = "file"
translate = { from = "en", to = "de" }"""
    files = {
        "a.json": {"name": {"en": "{n} oars", "de": "{n} Ruder"}},
        "b.json": {"name": {"en": "{who}'s net", "de": "Netz von {who}"}},
        "c.json": {"name": {"en": "Rope"}},
    }
    [found] = lint_files(files, settings)
    assert (found.rule, found.location.file) == ("missing-translation", "/game/c.json")
