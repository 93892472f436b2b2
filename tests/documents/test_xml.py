import pytest

from gdlint.documents.edits import Add, Replace
from gdlint.documents.paths import KEY, Span
from tests.documents.format_oracle import check_document, edited, opened


def xml(text):
    return opened("t.xml", text)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("<a/>", ""),
        ('<a n="7" m="007">TRUE</a>', {"n": 7, "m": "007", "#text": True}),
        ("<a>\n <b>1</b><c/><b x='y'> </b>\n</a>", {"b": [1, {"x": "y"}], "c": [""]}),
        ('<a b="1"><b>2</b><b>3</b></a>', {"b": [2, 3], "@b": 1}),
        ("<a>x<b>y</b>z<!-- <c> --><![CDATA[<d>]]>&amp;&#x754c;</a>", {"b": ["y"], "#text": "xz<d>&界"}),
        ('<!DOCTYPE a SYSTEM "a.dtd" [<!ATTLIST a b CDATA "1">]><a x:y=">"/>', {"x:y": ">"}),
    ],
)
def test_an_element_is_an_object_or_its_text(text, value):
    assert xml(text).value == {"a": value}
    check_document("t.xml", text)


@pytest.mark.parametrize(
    ("declared", "real"), [("gb2312", "gb2312"), ("utf-16", "utf-8"), ("utf-16", "utf-16")]
)
def test_a_declared_encoding_is_read_and_kept(declared, real):
    text = f'<?xml version="1.0" encoding="{declared}"?><a>木剑</a>'
    document = xml(text.encode(real))
    assert (document.value, document.encode(text)) == ({"a": "木剑"}, text.encode(real))


@pytest.mark.parametrize(
    ("text", "token", "words"),
    [
        ("", "", "empty"),
        ("<界><b></界>", "界", '"b" is still open'),
        ("<a><b/>\n", ">", "expected </a>"),
        ("<a>salt & smoke</a>", "&", "&amp;"),
        ("<a>&nbsp;</a>", "&", "&amp;"),
        ('<a b="1" b="2"/>', "b", "twice"),
        ("<a/><b/>", "<", "follow the root"),
        (' <?xml version="1.0"?><a/>', "<", "before <?xml"),
        ("<a b=“1”/>", "“", "quotation marks"),
        ("<a>\x01</a>", "\x01", "U+0001"),
        ('<!DOCTYPE a [<!ENTITY e "x">]><a/>', '"', "entity"),
        ('<!DOCTYPE a SYSTEM "a.dtd"><a>&e;</a>', "&", "entity"),
    ],
)
def test_a_syntax_error_names_its_culprit(text, token, words):
    fault = xml(text).fault
    assert text[slice(*fault.at)] == token and words in f"{fault.message} {fault.help}"


def test_a_path_is_marked_where_it_is_written():
    text = "<a><!-- <b>0</b> --><b>one</b>\r\n<b k = 'x &amp;\r\n yz'>two</b><c><![CDATA[&three]]></c></a>"
    document = xml(text)
    for path, token in {
        ("b", 0): "one",
        ("b", 1, "#text"): "two",
        ("c", 0): "&three",
        ("b", 1, "k", KEY): "k",
    }.items():
        start, end = document.offsets(("a", *path))
        assert (text[start:end], document.path_at(start)) == (token, ("a", *path))
    assert text[slice(*document.offsets(("a", "b", 1, "k", Span(2, 6))))] == "&amp;\r\n y"


@pytest.mark.parametrize(
    ("text", "edit", "expected"),
    [
        ("<a k='b'/>", Replace(("a", "k"), "'<\""), "<a k='&apos;&lt;\"'/>"),
        ("<a>b<!-- c --></a>", Replace(("a",), "x&y"), "<a>x&amp;y<!-- c --></a>"),
        ("<a><![CDATA[b]]></a>", Replace(("a",), "x&y"), "<a><![CDATA[x&y]]></a>"),
        ("<a/>", Replace(("a",), 1), "<a>1</a>"),
        ("<a>&lt;;b</a>", Replace(("a", Span(2, 3)), "c"), "<a>&lt;;c</a>"),
        ("<a><b>1</b><c/><b/></a>", Replace(("a", "b", KEY), "d"), "<a><d>1</d><c/><d/></a>"),
        ('<a k="1" />', Add(("a",), ["rule"], "j"), '<a k="1" j="rule" />'),
        ("<a>\n  <b>1</b>\n</a>", Add(("a", "b"), 2), "<a>\n  <b>1</b>\n  <b>2</b>\n</a>"),
    ],
)
def test_an_edit_keeps_quoting_comments_and_layout(text, edit, expected):
    assert edited(xml(text), edit) == expected


def test_a_name_that_xml_forbids_is_not_written():
    assert xml("<a><b/></a>").text_edit(Replace(("a", "b", KEY), "1 x")) is None
