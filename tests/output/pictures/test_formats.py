import re
from xml.etree import ElementTree

import pytest

from tests.designs import ORPHAN
from tests.output.pictures.drawing import FORMATS, HOSTILE, SVG, drawn, everywhere, loop_of, texts

SHAPES = {"svg", "g", "title", "rect", "text", "path", "polyline", "polygon", "circle"}


@pytest.mark.parametrize("text", HOSTILE)
def test_a_designers_text_stays_text_in_svg(text):
    for design in everywhere(text):
        svg = drawn(design)
        assert text in " ".join(texts(svg))
        for element in ElementTree.fromstring(svg).iter():
            assert element.tag.removeprefix(SVG) in SHAPES
            assert not {"id", "class", "style", "href"} & set(element.attrib)


@pytest.mark.parametrize("format", FORMATS)
def test_nothing_acts_on_a_terminal_or_a_ci_log(format):
    for design in everywhere("\x1b[2J\x00\u202e\n::error::x ##[group]"):
        text = drawn(design, format)
        assert not re.search(r"[\x00\x1b\u202e]|##\[|^\s*::", text, re.MULTILINE)


def test_characters_that_xml_forbids_are_spelled_out():
    assert "a\\uffff\\u0001" in texts(drawn(loop_of(["a\uffff\x01"])))


def test_dot_escapes_its_own_syntax():
    assert r'label="\\N \"a\" &amp;lt;\n0' in drawn(loop_of(['\\N "a" &lt;']), "dot")


def test_mermaid_writes_punctuation_as_entities_and_leaves_ids_readable():
    text = drawn(loop_of(['<b>"x"', "sea_chart 1.2 港口"]), "mermaid")
    assert 'n0[["#60;b#62;#34;x#34;<br>0"]]' in text
    assert 'n0 -->|"#60;b#62;#34;x#34;"| n1' in text
    assert 'n1["sea_chart 1.2 港口<br>1"]' in text


@pytest.mark.parametrize(
    ("format", "heavy"),
    [("svg", 'stroke-width="2.6"'), ("dot", "penwidth=3"), ("mermaid", "stroke-width:3px")],
)
def test_a_fault_has_a_sign_a_name_and_a_heavy_line(format, heavy):
    text = drawn(ORPHAN, format)
    assert "✖ orphan-screen" in text
    assert text.count(heavy) == 1


def test_a_way_back_shares_the_line_of_the_way_there():
    screens = [{"id": "home", "level": 0}, {"id": "bag", "level": 1}]
    edges = [{"from": "home", "to": "bag"}, {"from": "bag", "to": "home", "action": "back"}]
    root = ElementTree.fromstring(drawn({"screens": screens, "edges": edges}))
    [arrow] = [group for group in root.iter(f"{SVG}g") if group.find(f"{SVG}path") is not None]
    tips = {head.get("fill"): float(head.get("points").split(",")[0]) for head in arrow.iter(f"{SVG}polygon")}
    assert tips.pop("#ffffff") < min(tips.values())


def test_a_long_label_is_whole_in_its_tooltip():
    svg = drawn(loop_of(["港" * 100]))
    assert "港" * 100 not in "".join(texts(svg))
    assert f"<title>{'港' * 100}" in svg
