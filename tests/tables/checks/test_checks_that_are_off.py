"""A check that the settings ask for is never off in silence, and says so once."""

import pytest

from gdlint.settings.errors import SettingsError
from tests.support import brief, gdlint, lint, lint_files, write

ROW = '[tables.row]\nfiles = "design.json"\nid = "id"\n'
GIFTS = [
    {"id": "rope", "type": "ITEM", "gift": "net", "text": "get [item:net]", "cost": ["net"], "tier": 1},
    {"id": "net", "type": "GOLD", "gift": "pile", "when": {"every": ["rope"]}},
]


@pytest.mark.parametrize(
    ("declared", "setting", "mend"),
    [
        (r"refs.text = { to = 'row', find = 'itme:(?P<id>\w+)' }", "refs/text/find", ("itme", "item")),
        (
            r"refs.text = { to = 'row', find = ['item:(?P<id>\w+)', 'egt (?P<id>net)?'] }",
            "refs/text/find/1",
            ("egt", "get"),
        ),
        (
            r"refs.text = { to = 'row', find = ':(?P<id>\w+)', key = 'gfit' }",
            "refs/text/key",
            ("gfit", "gift"),
        ),
        ("refs.gift = { by = 'tpye', to = { ITEM = 'row', '*' = [] } }", "refs/gift/by", ("tpye", "type")),
        ("refs.gift = { by = 'type', to = { ITME = 'row', '*' = [] } }", "refs/gift/to/ITME", ("ME", "EM")),
        ("refs.gift = { by = 'type', to = { X = 'row', '*' = [] } }", "refs/gift/to/X", ("X", "ITEM")),
        (
            "refs.gift = { to = 'row', map = { net = 'net', plie = 'net', '*' = '' } }",
            "refs/gift/map/plie",
            ("plie", "pile"),
        ),
        ("refs.when = { to = 'row', logic = { all = 'evry' } }", "refs/when/logic", ("evry", "every")),
        ("refs.when = { to = 'row', logic = true }", "refs/when/logic", ("true", "{ all = 'every' }")),
        ("refs.when = { to = 'row', logic = 'text' }", "refs/when/logic", ("'text'", "{ all = 'every' }")),
        ("refs.'cost~' = 'row'", "refs/cost~0", ("~", "")),
        ("refs.'whe*' = 'row'", "refs/whe*", ("*", "*.every")),
        ("""refs."['id','csot']" = 'row'""", "refs/['id','csot']", ("csot", "cost")),
        ("aliases = 'txet'", "aliases", ("txet", "text")),
        ("abstract = 'teir'", "abstract", ("teir", "tier")),
        ("assert = 'type != HERO'", "assert", ("HERO", '"HERO"')),
    ],
)
def test_a_slip_is_one_error_where_it_is_written(declared, setting, mend):
    assert brief(lint(GIFTS, ROW + declared)) == [f"empty-selector /tables/row/{setting}"]
    assert lint(GIFTS, ROW + declared.replace(*mend)) == []


@pytest.mark.parametrize(
    "declared",
    [
        "refs.gift = { by = 'type', to = { ITEM = 'row', HERO = 'row', '*' = [] } }",
        "refs.gift = { to = 'row', map = { net = 'net', coin = 'net', '*' = '' } }",
        "refs.when = { to = 'row', logic = { all = 'every', any = 'some' } }",
        r"refs.text = { to = 'row', find = ':(?P<id>\w+)', ignore = 'net' }",
        """refs."['cost','price']" = 'row'""",
        "refs.cost = 'row'\nrefs.'cost~' = 'row'",
    ],
)
def test_what_the_data_does_not_use_yet_is_no_slip(declared):
    assert lint(GIFTS, ROW + declared) == []


def test_a_blank_column_gives_a_pattern_nothing_to_miss():
    settings = ROW.replace("design.json", "a.csv") + "aliases = 'was'\nabstract = 'base'\n"
    settings += r"refs.text = { to = 'row', find = 'item:(?P<id>\w+)' }"
    assert lint_files({"a.csv": "id,text,was,base\nrope,,,\n"}, settings) == []


def test_a_stable_table_may_have_its_aliases_ready():
    assert lint(GIFTS, f'released = "v*"\n{ROW}stable = true\naliases = "was"') == []


def test_a_pattern_that_is_off_does_not_also_make_records_unused():
    settings = ROW + "must-be = 'used'\n" + r"refs.text = { to = 'row', find = 'itme:(?P<id>\w+)' }"
    assert [found.rule for found in lint(GIFTS, settings)] == ["empty-selector"]


def test_a_word_that_may_be_text_is_told_to_take_quotes():
    [found] = lint(GIFTS, ROW + "assert = 'type in [\"GOLD\", ITEM]'")
    assert str(found.help).endswith("'ITEM'")


def test_an_element_that_only_holds_the_references_is_no_reference():
    settings = '[tables.row]\nfiles = "a.xml"\nrecords = "$.all.row"\nid = "id"\nrefs.needs = "row"'
    [found] = lint_files({"a.xml": '<all><row id="a"><needs><li>b</li></needs></row></all>'}, settings)
    assert (found.rule, '"needs.li"' in str(found.help)) == ("empty-selector", True)


def test_each_of_a_tables_patterns_must_be_found():
    settings = "[tables.call]\nfiles = 'a.gd'\nfind = ['give (?P<item>.+)', 'tkae (?P<item>.+)']"
    found = lint_files({"a.gd": "give axe\ntake axe"}, settings)
    assert brief(found) == ["empty-selector /tables/call/find/1"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_tables_pattern_sees_each_line_however_it_ends(line_end):
    settings = ROW + "[tables.call]\nfiles = 'a.gd'\nfind = '^give (?P<item>.+)$'\nrefs.item = 'row'"
    script = line_end.join(["give rope", "", "give oar", "give net", ""])
    [found] = lint_files({"design.json": GIFTS, "a.gd": script}, settings)
    assert str(found.message) == 'there is no row "oar"'
    assert (tuple(found.location.start), tuple(found.location.end)) == ((3, 6), (3, 9))


def test_an_asset_has_no_fields():
    settings = '[tables.icon]\nassets = "<name>.png"\nid = "<name>"\nrefs.size = "icon"'
    assert brief(lint_files({"a.png": b""}, settings)) == ["empty-selector /tables/icon/refs/size"]


def test_a_style_of_placeholders_must_be_found_in_the_source():
    settings = ROW + r"translate = { from = 'en', to = 'de', placeholders = '#(?P<id>\w+)' }"
    lines = [{"id": "hi", "en": "Hi $name", "de": "Hallo $name"}]
    assert brief(lint(lines, settings)) == ["empty-selector /tables/row/translate/placeholders"]
    assert lint(lines, settings.replace("#", r"\$")) == []


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("rank = 'tier'\nrefs.gift = { to = 'row', strict = true }", 'needs "as"'),
        ("refs.gift = { to = 'row', as = 'requires', strict = true }", 'has no "rank"'),
    ],
)
def test_a_strict_with_nothing_to_compare_is_reported_and_the_rest_is_checked(keys, words):
    found = lint([{"id": "rope", "tier": 1, "gift": "oar"}], ROW + keys)
    assert sorted(brief(found)) == [
        "empty-selector /tables/row/refs/gift/strict",
        "unknown-reference /0/gift",
    ]
    assert any(words in str(one.message) for one in found)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (ROW + "translate = { from = 'en', to = 'en' }", "where the other languages are"),
        (ROW.replace('"id"', '["id", "tier"]') + "aliases = 'text'", "an id of one field"),
        *((f"[tables.flag]\nroots = 'a'\n{key} = 'a'", '"files"') for key in ("base", "rank", "abstract")),
    ],
)
def test_a_key_that_could_do_nothing_is_refused(settings, words):
    with pytest.raises(SettingsError) as raised:
        lint(GIFTS, settings)
    assert words in str(raised.value.message)


@pytest.mark.parametrize("file", [{"a.json": [{"ID": 1}, {"ID": 2}]}, {"a.csv": "ID\n1\n2\n"}])
def test_an_id_that_no_file_has_is_one_error_by_whichever_rule_is_on(file):
    settings = ROW.replace("design.json", "a.*v" if "a.csv" in file else "a.json")
    [found] = lint_files(file, settings)
    assert (found.rule, str(found.help)) == ("empty-selector", 'did you mean "ID"?')
    assert [location.file for location, _ in found.related] == [f"/game/{name}" for name in file]
    assert brief(lint_files(file, settings, select=["invalid-shape"])) == ["invalid-shape /0"]


def test_a_wrong_row_of_names_is_one_error_however_many_fields_it_hides():
    settings = ROW.replace("design.json", "a.csv") + "refs.next = 'row'\nunique = 'name'"
    [found] = lint_files({"a.csv": "甲,乙,丙\nid,next,name\n1,1,x\n"}, settings)
    assert str(found.help).endswith("names-row = 2")


@pytest.mark.parametrize("key", ["rank", "limit", "abstract"])
def test_a_field_cannot_be_a_capture_that_the_glob_lacks(key):
    with pytest.raises(SettingsError) as raised:
        lint(GIFTS, f'{ROW}{key} = "<tier>"')
    assert "<tier> is not in the glob" in str(raised.value.message)


@pytest.mark.parametrize(("yes", "no"), [("是", "否"), ("Y", "N"), ("yes", "No")])
def test_a_record_that_says_no_is_no_template(yes, no):
    rows = [{"id": 1, "base": yes}, {"id": 2, "base": no}]
    assert brief(lint(rows, ROW + "abstract = 'base'\nrequired = 'name'")) == ["invalid-shape /1"]


MAILS = {
    "design.json": {"rows": [{"id": "rope", "was": "cord"}]},
    "mails.json": [{"type": "ITEM", "gift": name, "at": {"item": "rope"}} for name in ("rope", "cord")],
}
MAIL = f"""{ROW}records = "$.rows[*]"
aliases = "was"
[tables.mail]
files = "mails.json"
refs.gift = {{ by = "type", to = {{ ITEM = "row" }} }}
[tables.stack]
files = "mails.json"
id = ["at.item", "gift"]
refs."$" = {{ to = "stack", key = ["at.item", "$.gift"] }}"""


@pytest.mark.parametrize(
    ("right", "wrong"), [("$.rows", "$.rwos"), ('"was"', '"wsa"'), ('"type"', '"tpye"'), ("$.gift", "$.gfit")]
)
def test_what_follows_from_a_slip_is_shown_only_if_the_slip_is_not(right, wrong):
    assert lint_files(MAILS, MAIL) == []
    slipped = MAIL.replace(right, wrong)
    assert [found.rule for found in lint_files(MAILS, slipped)] == ["empty-selector"]
    lowered = lint_files(MAILS, f'{slipped}\n[rules]\nempty-selector = "warning"')
    assert {found.rule for found in lowered} & {"unknown-reference", "invalid-shape"}


def test_a_warm_cache_sees_a_check_go_off(tmp_path):
    write(tmp_path, {**MAILS, "gdlint.toml": MAIL})
    assert gdlint(tmp_path, "check").returncode == 0
    write(tmp_path, {"design.json": {"rows": [{"id": "rope"}]}})
    warm, cold = (gdlint(tmp_path, "check", *options).stdout for options in ([], ["--no-cache"]))
    assert warm == cold
    assert (warm.count("error["), "empty-selector" in warm) == (1, True)
