import pytest

from gdlint.documents.edits import Add, Replace
from gdlint.documents.paths import KEY, Span
from tests.documents.format_oracle import check_document, edited, opened
from tests.support import brief, lint_files

UI = "screens:\n  - {id: home, level: 0}\n  - {id: arena, level: 1}\nedges: []\n"


def yaml(text):
    return opened("t.yaml", text)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("[no, on, 2027-01-02, 1:30, 1_000, .inf]", ["no", "on", "2027-01-02", "1:30", "1_000", ".inf"]),
        (
            "[~, Null, TRUE, 010, 0x1F, 0o17, 1e3, 2.50, '7', !!str 7]",
            [None, None, True, 10, 31, 15, 1000, 2.5, "7", "7"],
        ),
        ("{1: a, null: b, '<<': c}", {"1": "a", "null": "b", "<<": "c"}),
        ("- !type:Door {a: !x 1}", [{"a": 1}]),
        ("a: 1\n---\nb: 2\n", [{"a": 1}, {"b": 2}]),
        ("---\na: 1\n---\n", {"a": 1}),
        ("# nothing\n", None),
        (
            "- &a {x: 1, y: 1}\n- &a {x: 2, <<: *a}\n- <<: [*a, {x: 3, z: 3}]\n",
            [{"x": 1, "y": 1}, {"x": 2, "y": 1}, {"x": 2, "y": 1, "z": 3}],
        ),
        ("a: &基础 1\nb: *基础\nc: 'x: *好'", {"a": 1, "b": 1, "c": "x: *好"}),
        ("a: 1\n\t\n\t# note\nb: 2", {"a": 1, "b": 2}),
        ('["\\ud83c\\udff0", a\u2028b]', ["🏰", "a\u2028b"]),
        ("%TAG !u! tag:u:\n--- !u!1 &1\na: 1\n--- !u!4 &2 stripped\nb: 2\n", [{"a": 1}, {"b": 2}]),
    ],
)
def test_it_is_read_by_the_core_schema(text, value):
    assert repr(yaml(text).value) == repr(value)
    check_document("t.yaml", text)


@pytest.mark.parametrize(
    ("text", "token", "words"),
    [
        ("a:\n\tb: 1", "\t", "tab"),
        ('a: "b\nc: 1', '"', "never closed"),
        ('a: "C:\\games"', "\\", "backslash"),
        ("a: 1\nb：2\nc: 3", "：", "full-width"),
        ("a：1\nb: 2", "：", "full-width"),
        ("a: 1\nb:2\nc: 3", "b", "no colon and space"),
        ("a: b: c", ":", "quotes round text"),
        ("a: [1, 2\nb: 3", "[", "never closed"),
        ("a:\n    b: 1\n  c: 2", "c", "indent"),
        ("a: @b", "@", "cannot start with"),
        ("a: *b", "*b", "no anchor"),
        ("a: &a [*a]", "*a", "no anchor"),
        ("a: {{b}}", "{", "cannot be a key"),
        ("<<: 1", "1", "needs an object"),
        ("界: \0", "\0", "U+0000"),
        ("<<<<<<< HEAD\na: 1\n", "<<<<<<<", "merge conflict"),
    ],
)
def test_a_syntax_error_names_its_culprit(text, token, words):
    fault = yaml(text).fault
    assert text[slice(*fault.at)] == token and words in f"{fault.message} {fault.help}"


def test_aliases_cannot_nest_past_the_limit():
    text = "- &n0 [x]\n" + "".join(f"- &n{n + 1} [*n{n}]\n" for n in range(300))
    assert "200 levels" in str(yaml(text).fault.message)


def test_a_path_is_marked_where_it_is_written():
    text = (
        '🏰: &p !t\r\n  k: !t "a\\n\\u754c;b"\r\nq:\r\n  <<: *p\r\n  f: >\r\n    one\r\n    two\r\n  e:\r\n'
    )
    document = yaml(text)
    for path, token in {
        ("🏰",): "🏰",
        ("q", "k"): '"a\\n\\u754c;b"',
        ("q", "k", KEY): "k",
        ("q", "k", Span(2, 3)): "\\u754c",
        ("q", "f", Span(4, 7)): "two",
        ("q", "e"): "e",
    }.items():
        assert text[slice(*document.offsets(path))] == token
    assert document.path_at(text.index("two")) == ("q", "f")
    assert document.path_at(text.index("k:")) == ("🏰", "k", KEY)


@pytest.mark.parametrize(("start", "path"), [("", ("a", 0, "b")), ("1\n---\n", (1, "a", 0, "b"))])
def test_a_repeated_key_has_both_its_places(start, path):
    [duplicate] = yaml(f"{start}a: [{{b: 1, b: 2}}]").duplicate_keys
    assert (duplicate.path, duplicate.later.start - duplicate.earlier.start) == (path, 6)


def test_what_an_anchor_brings_is_reported_and_ignored_once():
    settings = '[tables.t]\nfiles = "t.yaml"\nid = "id"\nrefs.next = "t"'
    text = "- &a {id: a, next: gone}\n- {<<: *a, id: b}\n- {<<: *a, id: c}\n"
    assert brief(lint_files({"t.yaml": text}, settings)) == ["unknown-reference /0/next"]
    assert not lint_files(
        {"t.yaml": text.replace("gone", "gone, gdlint-ignore: unknown-reference")}, settings
    )


@pytest.mark.parametrize(
    ("text", "edit", "expected"),
    [
        ("a: &x b  # c", Replace(("a",), "d"), "a: &x d  # c"),
        ("a: 'b'", Replace(("a",), "it's"), "a: 'it''s'"),
        ("a: b", Replace(("a",), "007"), 'a: "007"'),
        ("a: b", Replace(("a",), "no"), 'a: "no"'),
        ("a:\n", Replace(("a",), 1), "a: 1\n"),
        ("[b]", Replace((0,), "c,d"), '["c,d"]'),
        ("'a': b", Replace(("a", KEY), "c"), "'c': b"),
        ("a: x;y", Replace(("a", Span(2, 3)), "z"), "a: x;z"),
        ("a: x;y", Replace(("a", Span(2, 3)), "z #"), 'a: "x;z #"'),
        ("a: []", Add(("a",), {"b": "c"}), "a: [{b: c}]"),
        ("a: {b: 1}", Add(("a",), True, "c"), "a: {b: 1, c: true}"),
        ("a:\r\n- b # c\r\nd: 1", Add(("a",), "e"), "a:\r\n- b # c\r\n- e\r\nd: 1"),
        ("- &x\n  a: |\n    b\n\n- 1", Add((0,), ["r"], "c"), "- &x\n  a: |\n    b\n  c: [r]\n\n- 1"),
        ("- a: x\n", Add((0,), ["x", "y"], "a"), "- a: [x, y]\n"),
    ],
)
def test_an_edit_keeps_quoting_comments_and_layout(text, edit, expected):
    assert edited(yaml(text), edit) == expected


def test_a_built_in_kind_is_recognised_even_when_broken():
    assert brief(lint_files({"ui.yml": UI})) == ["orphan-screen /screens/1/id"]
    for broken in (UI.replace("0}", "0"), "gdlint-kind: ui-graph\n{"):
        assert brief(lint_files({"ui.yml": broken})) == ["syntax-error"]


def test_other_yaml_raises_no_alarm():
    template = "spec:\n" + "".join(f"  {line}\n" for line in UI.splitlines()) + "  {{- end }}\n"
    assert not lint_files({"chart.yaml": template, "ci.yml": "on: push\n{", "two.yaml": f"{UI}---\na: 1"})
