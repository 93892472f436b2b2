"""Draws designs in memory, and reads the result back."""

from xml.etree import ElementTree

from gdlint.output.pictures import pictures_of, render
from gdlint.output.pictures.for_editor import Preview
from gdlint.output.pictures.for_page import drawings
from gdlint.output.pictures.scene import compose
from tests.support import unit

SVG = "{http://www.w3.org/2000/svg}"
FORMATS = ("svg", "dot", "mermaid")

HOSTILE = [
    "<script>a(1)</script>",
    '<img src=x onerror="a()">',
    '"]; x -> y; z [a="',
    "back\\slash\\",
    "\\N \\G \\l \\n",
    "&amp; &#60; #quot; &",
    "]]> --> <!-- ?>",
    "%%{init: {}}%%",
    "direction TB",
    "end",
    "`**bold**` _it_ ~~x~~",
    "1. item",
    "2) item",
    "- item",
    "# heading",
    "[a](http://b.invalid)",
    "www.b.invalid",
    "$$x^2$$ fa:fa-car",
    "a|b{c}(d)[e];f",
    "style a:#f00;",
    "ﬂ°°60¶ß",
    "主城：🎣👨‍👩‍👧",
]
"""Each is short enough to stay on one line."""


def loop_of(names):
    """A ring whose stages and carriers have these names."""
    return {
        "root": 0,
        "stages": [{"id": n, "name": name} for n, name in enumerate(names)],
        "edges": [{"from": n, "to": (n + 1) % len(names), "carrier": name} for n, name in enumerate(names)],
    }


def everywhere(text):
    """Designs with the text in every place that a picture shows."""
    days = {"kickoff": 0, "designLock": 1, "featureLock": 2, "contentFreeze": 3, "launch": 4}
    version = {"id": text, "milestones": days, "teamLoad": {text: 2}}
    return [
        loop_of([text, text]),
        {"screens": [{"id": "home", "level": 0}, {"id": text, "level": 1}], "edges": []},
        {"layers": [text], "systems": [{"id": text, "layer": text}], "couplings": []},
        {"train": {"minGapDays": {}}, "teamCapacity": {text: 1}, "versions": [version]},
        {
            "offer": 1,
            "picks": 1,
            "pools": [{"id": text, "size": 2}],
            "builds": [{"id": text, "pool": text, "useful": 1}],
        },
    ]


def studied(files, settings=""):
    """The last design, and all the diagnostics."""
    whole = unit(files, settings)
    outcome = whole.lint()
    assert not outcome.crashes
    return whole.designs[-1], outcome.diagnostics


def scenes_of(files, settings="", focus=None):
    design, diagnostics = studied(files, settings)
    return {picture.name: compose(picture, design, diagnostics, focus) for picture in pictures_of(design)}


def scene_of(design, focus=None):
    return scenes_of({"design.json": design}, focus=focus)[""]


def drawn(design, format="svg"):
    return render(format, scene_of(design))


def clickable(design, diagnostics, file_path):
    """The editor's SVG, and where a click on each node leads."""
    svg, nodes = Preview(design, diagnostics, file_path).draw()
    return svg, [node.box.node.at for node in nodes]


def on_page(design, diagnostics):
    return drawings(design, diagnostics, diagnostics)


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def ids(scene):
    return [box.node.id for box in scene.boxes]


def arrows(scene):
    return [(ids(scene)[arrow.source], ids(scene)[arrow.target]) for arrow in scene.arrows]


def marks(scene):
    """The rules that mark each box, by its id, and each arrow, by those of its ends."""
    parts = zip(ids(scene) + arrows(scene), scene.boxes + scene.arrows, strict=True)
    return {name: [fault.rule for fault in part.faults] for name, part in parts if part.faults}
