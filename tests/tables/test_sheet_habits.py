"""Declarations that meet the ways in which sheets, XML and YAML are really laid out."""

import pytest

from tests.support import brief, lint_files
from tests.workbooks import xlsx

ITEM = '[tables.item]\nfiles = "items.csv"\nid = "id"\n'
ITEMS = {"items.csv": "id\nrope\n1001\n"}
GIFT = f'{ITEM}[tables.gift]\nfiles = "gifts.csv"\n'
BY_TYPE = 'to = { ITEM = "item", GOLD = [] } }\n'


def messages(files, settings):
    return [str(found.message) for found in lint_files(files, settings)]


@pytest.mark.parametrize(
    ("sheet", "declared"),
    [
        ("type1,id1,type2,id2\nITEM,rope,GOLD,5\nGOLD,5,ITEM,oar\n", 'refs."id*" = { by = "type*", '),
        ("type,id,type,id\nITEM,rope,GOLD,5\nGOLD,5,ITEM,oar\nGOLD,5,,\n", 'refs.id = { by = "type", '),
    ],
)
def test_each_reward_of_a_row_goes_by_its_own_type(sheet, declared):
    assert messages({**ITEMS, "gifts.csv": sheet}, GIFT + declared + BY_TYPE) == ['there is no item "oar"']


def test_each_continued_row_goes_by_its_own_type_or_by_the_one_type():
    settings = f'[[read]]\nfiles = "gifts.csv"\ncontinues = true\n{GIFT}refs.id = {{ by = "type", {BY_TYPE}'
    sheet = "day,type,id\n1,GOLD,5\n,ITEM,oar\n2,ITEM,rope\n,,net\n3,GOLD,5\n,ITEM,\n"
    assert brief(lint_files({**ITEMS, "gifts.csv": sheet}, settings)) == [
        "unknown-reference /0/id/1",
        "unknown-reference /1/id/1",
    ]


@pytest.mark.parametrize("gift", ['<type>ITEM</type><id n="2">oar</id>', '<id type="ITEM">oar</id>'])
def test_a_type_is_in_an_element_with_attributes_or_else_beside_it(gift):
    settings = f'{ITEM}[tables.gift]\nfiles = "g.xml"\nrecords = "$.all.gift"\n'
    settings += f'refs.id = {{ by = "type", {BY_TYPE}'
    files = {**ITEMS, "g.xml": f"<all><gift>{gift}</gift><gift><type>GOLD</type><id>5</id></gift></all>"}
    assert messages(files, settings) == ['there is no item "oar"']


def test_a_search_sees_a_cell_that_looks_like_a_fraction():
    settings = GIFT + r"refs.gift = { to = 'item', find = '(?P<id>\d+)\.\d+' }"
    assert messages({**ITEMS, "gifts.csv": "gift\n1001.5\n1002.50\n"}, settings) == [
        'there is no item "1002"'
    ]


def test_an_id_of_several_fields_is_external_by_its_first():
    settings = '[tables.stage]\nfiles = "s.csv"\nid = ["quest", "step"]\nexternal = "dlc:*"\n'
    settings += 'refs.after = { to = "stage", key = ["after", "afterStep"] }'
    sheet = "quest,step,after,afterStep\nhunt,1,dlc:fish,3\nhunt,2,fish,3\n"
    assert brief(lint_files({"s.csv": sheet}, settings)) == ["unknown-reference /1/after"]


def test_a_missing_by_column_is_one_finding():
    files = {**ITEMS, "gifts.csv": "kind,id\n" + "ITEM,rope\n" * 9}
    assert messages(files, f'{GIFT}refs.id = {{ by = "type", {BY_TYPE}') == [
        'none of the 9 values of "id" in this file has "type" beside it'
    ]


def test_a_key_may_start_at_one_of_its_own_columns_and_else_needs_objects():
    settings = (
        '[tables.stage]\nfiles = "stages.csv"\nid = ["quest", "step"]\n[tables.talk]\nfiles = "t.csv"\n'
    )
    files = {"stages.csv": "quest,step\nhunt,1\n", "t.csv": "quest,step,note\nhunt,1,a\nhunt,2,b\n"}
    keyed = ' = { to = "stage", key = ["quest", "step"] }'
    assert messages(files, f"{settings}refs.quest{keyed}") == ['there is no stage ("hunt", 2)']
    assert [found.rule for found in lint_files(files, f"{settings}refs.note{keyed}")] == ["empty-selector"]


def test_a_sheet_without_the_id_column_is_one_finding():
    sheets = {"a": [["id", "next"], [1, 2]], "b": [["ID", "hp"], [2, 1], [3, 1]]}
    settings = '[tables.item]\nfiles = "a.xlsx"\nid = "id"\nrefs.next = "item"\nrequired = "next"'
    [found] = lint_files({"a.xlsx": xlsx(sheets)}, settings)
    assert str(found.message) == 'this sheet has no column "id", which an id needs'
    assert str(found.help) == 'is "ID" meant to be "id"?'


def test_a_file_of_one_record_that_lacks_its_id_is_one_finding():
    files = {"a.yaml": "id: a\nhp: 1\n", "b.yaml": "name: b\nhp: 1\nstats: {speed: 1}\n"}
    assert brief(lint_files(files, '[tables.unit]\nfiles = "*.yaml"\nid = "id"')) == ["invalid-shape"]


def test_elements_of_one_name_are_each_a_record_without_a_star():
    settings = '[tables.unit]\nfiles = "a.xml"\nrecords = "$.all.unit"\nid = "id"\nrequired = "hp"'
    files = {"a.xml": '<all><unit id="a" hp="1"/><unit id="b"/></all>'}
    assert brief(lint_files(files, settings)) == ["invalid-shape /all/unit/1"]


def test_a_record_with_only_an_alias_is_known_by_it_and_only_a_template_needs_no_id():
    settings = """[tables.unit]
        files = "a.json"
        id = "id"
        aliases = "name"
        abstract = "abstract"
        required = "hp"
        refs.parent = { to = "unit", as = "inherits" }"""
    units = [{"name": "base", "abstract": True, "hp": 1}, {"name": "big", "parent": "base"}]
    units += [{"id": "a", "parent": "big"}]
    assert brief(lint_files({"a.json": units}, settings)) == ["invalid-shape /1"]


def test_a_merged_record_has_what_any_of_its_parts_has():
    settings = '[tables.unit]\nfiles = "*.csv"\nid = "id"\nduplicates = "merge"\nrequired = "hp"'
    files = {"a.csv": "id,hp\na,1\n", "b.csv": "id,speed\na,2\nb,2\n"}
    assert brief(lint_files(files, settings)) == ["invalid-shape /1"]


def test_translations_whose_text_column_is_not_named_do_not_pass():
    settings = '[tables.text]\nfiles = "<lang>.csv"\nid = "key"\ntranslate = { from = "zh" }'
    [found] = lint_files({"zh.csv": "key,value\na,{0}\n", "en.csv": "key,value\na,{1}\n"}, settings)
    assert (found.rule, 'text = "value"' in str(found.help)) == ("empty-selector", True)


def test_a_column_with_a_dot_is_shown_how_to_be_named():
    files = {**ITEMS, "gifts.csv": "reward.id\noar\n"}
    [found] = lint_files(files, f'{GIFT}refs."reward.id" = "item"')
    assert str(found.help).endswith("\"['reward.id']\"")
    assert messages(files, f"""{GIFT}refs."['reward.id']" = "item" """) == ['there is no item "oar"']


def test_a_capture_may_have_a_chinese_name():
    settings = (
        '[tables.icon]\nassets = "<名字>.png"\nid = "<名字>"\n[tables.t]\nfiles = "t.csv"\nrefs.a = "icon"'
    )
    assert messages({"剑.png": "", "t.csv": "a\n剑\n盾\n"}, settings) == ['there is no icon "盾"']


def test_characters_that_look_right_are_named():
    files = {**ITEMS, "gifts.csv": "id\nrope\u200b\n１００１\n"}
    unseen, wide = lint_files(files, f'{GIFT}refs.id = "item"')
    assert str(unseen.message) == r'there is no item "rope\u200b"'
    assert str(wide.help) == "did you mean 1001? These digits are full-width"


def test_an_id_of_another_file_is_said_to_be_out_of_scope():
    settings = '[tables.line]\nfiles = "*.csv"\nid = "id"\nscope = "file"\nrefs.next = "line"'
    assert messages({"a.csv": "id,next\nhello,bye\n", "b.csv": "id\nbye\n"}, settings) == [
        'there is no line "bye" in this file, and each file has its own ids'
    ]


def test_each_named_sheet_must_be_there():
    settings = '[tables.item]\nfiles = "a.xlsx"\nsheet = ["arms", "armour"]\nid = "id"'
    [found] = lint_files({"a.xlsx": xlsx({"arms": [["id"], [1]], "armour ": [["id"], [1]]})}, settings)
    assert (found.rule, str(found.help)) == ("empty-selector", 'did you mean "armour "?')


def test_a_row_of_names_past_the_end_does_not_pass():
    [found] = lint_files(ITEMS, f'[[read]]\nfiles = "*.csv"\nnames-row = 9\n{ITEM}')
    assert (found.rule, str(found.help).endswith("names-row = 1")) == ("empty-selector", True)


def test_numbers_in_text_are_ordered_as_numbers():
    settings = '[tables.t]\nfiles = "t.csv"\nassert = { order = "level", that = "cost > previous.cost" }'
    assert brief(lint_files({"t.csv": "level,cost\nLv10,3\nLv2,2\nLv1,2\n"}, settings)) == [
        "failed-assertion /1/cost"
    ]


def test_a_column_that_one_sheet_renames_is_one_finding():
    settings = f'{ITEM}[tables.gift]\nfiles = "a.xlsx"\nrefs.item = "item"'
    rows = [[day, "rope"] for day in range(5)]
    book = xlsx({"a": [["day", "item"], *rows], "b": [["day", "Item ID"], *rows]})
    assert brief(lint_files({**ITEMS, "a.xlsx": book}, settings)) == ["misspelled-key /b/0/Item ID"]


def test_a_misspelled_heading_is_told_once():
    files = {
        "a.csv": "id,price\n" + "".join(f"{n},1\n" for n in range(40)),
        "b.csv": "id,prise\n50,1\n51,1\n",
    }
    found = lint_files(files, '[tables.item]\nfiles = "*.csv"\nid = "id"')
    assert [one.rule for one in found] == ["misspelled-key"]


def test_a_required_column_that_one_sheet_lacks_is_one_finding():
    book = xlsx({"a": [["day", "hp"], [1, 1]], "b": [["day", "speed"], *[[2, 1]] * 25]})
    assert messages({"a.xlsx": book}, '[tables.t]\nfiles = "a.xlsx"\nrequired = "hp"') == [
        'this sheet has no column "hp", which every record must have'
    ]


def test_a_record_of_one_row_among_continued_ones_has_one_item():
    settings = (
        '[[read]]\nfiles = "*.csv"\ncontinues = true\n[tables.t]\nfiles = "t.csv"\nassert = "len(card) < 3"'
    )
    sheet = "deck,card\na,sword\nb,sword\n,shield\n,bow\n"
    assert brief(lint_files({"t.csv": sheet}, settings)) == ["failed-assertion /1/card"]


def test_the_type_of_a_reward_matches_as_its_cell_is_spelled():
    settings = f'{GIFT}refs.id = {{ by = "type", to = {{ TRUE = "item", "1.10" = [] }} }}'
    assert messages({**ITEMS, "gifts.csv": "type,id\nTRUE,oar\n1.10,5\n"}, settings) == [
        'there is no item "oar"'
    ]


def test_a_value_that_means_none_is_no_alias():
    assert not lint_files({"items.csv": "id,old\na,0\nb,0\n"}, f'empty = [0]\n{ITEM}aliases = "old"')


@pytest.mark.parametrize("hello", ["<hello>{1}", "<hello note='x'>{1}", "<hello>Hi <b>{1}</b>"])
def test_texts_may_be_elements_that_are_named_by_their_keys(hello):
    settings = (
        '[tables.t]\nfiles = "<lang>.xml"\nrecords = "$.all.*"\nid = "@key"\ntranslate = { from = "zh" }'
    )
    files = {"zh.xml": "<all><hello>{0}</hello></all>", "en.xml": f"<all>{hello}</hello></all>"}
    [found] = lint_files(files, settings)
    assert (found.rule, found.location.start.column) == (
        "wrong-placeholder",
        files["en.xml"].index("{1}") + 1,
    )


@pytest.mark.parametrize("shape", ["<s name='{}'>{}</s>", "<s name='{}'><value>{}</value></s>"])
@pytest.mark.parametrize("marked_up", ["<b>Got {0}</b>", "Got <b>{0}</b>", "Got <g id='n'>{0}</g>!"])
@pytest.mark.parametrize("source", ["zh", "en"])
def test_a_text_with_elements_in_it_is_there_and_has_its_placeholders(shape, marked_up, source):
    text = ', text = "value"' if "value" in shape else ""
    settings = '[tables.t]\nfiles = "<lang>.xml"\nrecords = "$.all.s[*]"\nid = "name"\n'
    settings += f'translate = {{ from = "{source}"{text} }}'
    files = {
        "zh.xml": f"<all>{shape.format('a', '得到 {0}')}{shape.format('b', '{0}')}</all>",
        "en.xml": f"<all>{shape.format('a', marked_up)}{shape.format('b', '{1}')}</all>",
    }
    [found] = lint_files(files, settings)
    assert found.rule == "wrong-placeholder"
    assert '"b"' in str(found.message)


def marked_up(source, translation, text=""):
    settings = '[tables.t]\nfiles = "<lang>.xml"\nrecords = "$.all.s[*]"\nid = "name"\n'
    settings += f'translate = {{ from = "zh"{text} }}'
    texts = {"zh": source, "en": translation}
    shape = "<all>\n<s name='a'>{}</s><s name='b'>{}</s></all>"
    if text:
        shape = shape.replace("{}", "<v>{}</v>")
    return lint_files({f"{name}.xml": shape.format(one, "b") for name, one in texts.items()}, settings)


@pytest.mark.parametrize("text", ["", ', text = "v"'])
@pytest.mark.parametrize("source", ["{0}得到{1}", "<b>{0}</b>得到<i>{1}</i>"])
@pytest.mark.parametrize(
    "translation",
    ["<b>{0} got {9}</b>", "{0} got <b><i>{9}</i></b>", "A <b>{0}</b> got {9}", "{0} <a href='{9}'>got</a>"],
)
def test_a_wrong_placeholder_among_elements_is_marked_where_it_is(source, translation, text):
    [found] = marked_up(source, translation, text)
    assert (found.rule, "has {9}, where its source has {1}" in str(found.message)) == (
        "wrong-placeholder",
        True,
    )
    before = "<s name='a'>" + ("<v>" if text else "") + translation.partition("{9}")[0]
    assert (tuple(found.location.start), tuple(found.location.end)) == (
        (2, len(before) + 1),
        (2, len(before) + 4),
    )


def test_placeholders_are_counted_through_the_elements_but_not_through_plural_forms():
    assert marked_up("%s 得到 %d", "<b>%s</b> got <i>%d</i>") == []
    assert [found.rule for found in marked_up("%s 得到 %d", "<b>%s</b> won")] == ["uneven-placeholders"]
    assert marked_up("<item>%d 个</item>", "<item>%d egg</item><item>%d eggs</item>") == []


def test_a_repeated_column_that_is_compared_whole_is_told_how_to_be():
    [found] = lint_files({"t.csv": "n,n\n1,2\n"}, '[tables.t]\nfiles = "t.csv"\nassert = "n > 0"')
    assert str(found.help) == "n has several values: compare min(n), max(n) or sum(n)"
