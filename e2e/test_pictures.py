"""Graphviz, Mermaid and a browser read the pictures.

Mermaid comes from `npm install --no-package-lock --prefix e2e/mermaid`.
"""

import subprocess
from pathlib import Path

import pytest

from e2e.conftest import program
from gdlint.kinds import KINDS
from gdlint.output.pictures import render
from gdlint.settings.registry import all_rules
from tests.mutations import CONFIG, SAMPLES
from tests.output.pictures.drawing import HOSTILE, everywhere, loop_of, scene_of, scenes_of, texts

PACKAGES = Path(__file__).parent / "mermaid/node_modules"
WIDE = [
    "W" * 60,
    "m" * 13,
    "港口的名字很长，" * 8,
    "🏆" * 20,
    "👨‍👩‍👧‍👦❤️⚓ 钓鱼",
    "Щит шшшшщщщжжжюююм",
    "한국어 テキスト",
]


@pytest.fixture(scope="module")
def scenes():
    """Every kind and table of the example game, every rule's bad example, and awkward labels."""
    tables = {name: data for name, data in SAMPLES.items() if "/" in name}
    found = [scene_of(data) for name, data in SAMPLES.items() if name not in tables]
    found += scenes_of(tables, (CONFIG / "gdlint.toml").read_text(encoding="utf-8")).values()
    for kind, rule in all_rules():
        if kind in (*KINDS, "tables"):
            found += scenes_of({"design.json": rule.bad}, rule.settings).values()
    found += [scene_of(design) for text in (*HOSTILE, *WIDE, " ") for design in everywhere(text)]
    return [*found, scene_of(loop_of([f"stage {n}" for n in range(200)]))]


def offline_page(chromium):
    page = chromium.new_page()
    page.route("**/*", lambda route: route.abort())
    return page


@pytest.fixture(scope="module", params=["mermaid-11", "mermaid-13"])
def mermaid(chromium, request):
    script = PACKAGES / request.param / "dist/mermaid.min.js"
    if not script.exists():
        pytest.fail("Mermaid is not installed: see the top of this file", pytrace=False)
    page = offline_page(chromium)
    page.add_script_tag(path=script)
    return page


def graphviz(source):
    done = subprocess.run([program("dot"), "-Tsvg"], input=source.encode(), capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b""), source
    return done.stdout.decode()


def test_graphviz_draws_every_arrow(scenes):
    for scene in scenes:
        assert graphviz(render("dot", scene)).count('class="edge"') == len(scene.arrows)


def test_graphviz_shows_labels_as_they_were_written():
    shown = texts(graphviz(render("dot", scene_of(loop_of(HOSTILE)))))
    assert [text for text in HOSTILE if shown.count(text) != 2] == []


def test_mermaid_parses_every_picture(mermaid, scenes):
    parses = "source => mermaid.parse(source, {suppressErrors: true}).then(Boolean)"
    assert not mermaid.evaluate(parses, 'flowchart LR\n  n0["a"b"] -->')
    for source in (render("mermaid", scene) for scene in scenes):
        assert mermaid.evaluate(parses, source), source


def test_mermaid_shows_labels_as_they_were_written(mermaid):
    labels = """async source => {
        document.body.innerHTML = (await mermaid.render("drawn", source)).svg;
        return [...document.querySelectorAll("g.node, g.edgeLabel")].map(label => label.textContent);
    }"""
    drawn = mermaid.evaluate(labels, render("mermaid", scene_of(loop_of(HOSTILE))))
    written = [*HOSTILE, *(f"{text}{id}" for id, text in enumerate(HOSTILE))]
    # Mermaid wraps lines as it likes.
    shown = {"".join(label.replace("\u2060", "").split()) for label in drawn}
    assert [text for text in written if "".join(text.split()) not in shown] == []


def test_in_a_browser_no_label_is_clipped_or_covered(chromium, scenes):
    page = offline_page(chromium)
    faults = """svg => {
        document.body.innerHTML = svg;
        const box = element => element.getBoundingClientRect();
        const holds = (outer, inner) =>
            outer.left <= inner.left + 1 && inner.right - 1 <= outer.right
            && outer.top <= inner.top + 3 && inner.bottom - 3 <= outer.bottom;
        const meet = (a, b) =>
            a.left < b.right && b.left < a.right && a.top + 4 < b.bottom && b.top + 4 < a.bottom;
        const texts = [...document.querySelectorAll("text")];
        return texts.filter(text => {
            const siblings = [...text.parentNode.children];
            const frame = siblings[0].tagName == "title"
                && siblings.slice(0, siblings.indexOf(text)).find(other => other.tagName == "rect");
            return text.textContent && (
                !holds(box(document.querySelector("svg")), box(text))
                || (frame && !holds(box(frame), box(text)))
                || texts.some(other => other != text && meet(box(other), box(text))));
        }).map(text => text.textContent);
    }"""
    assert [text for scene in scenes for text in page.evaluate(faults, render("svg", scene))] == []
