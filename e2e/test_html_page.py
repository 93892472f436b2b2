"""The page of `gdlint report` in a real browser: Playwright drives the `chromium` on PATH."""

import json

import pytest

from tests.support import ROOT, gdlint, write

HOSTILE = [
    "<script>document.title='ran'</script>",
    "</text></svg><img src=x.png onerror=\"document.title='ran'\">",
    "\"'><iframe src=x.html></iframe>",
    "</pre><style>body{display:none}</style>&lt;商店",
]


@pytest.fixture
def visit(chromium, tmp_path):
    """Opens a folder's report. Afterwards, the page must have asked for nothing and logged nothing."""
    # Without the page's own policy, which would hide a request or a script that got through.
    context = chromium.new_context(bypass_csp=True, offline=True)
    page, file = context.new_page(), tmp_path / "report.html"
    requests, complaints = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", complaints.append)

    def visit(folder):
        done = gdlint(folder, "report", "--format", "html", "--output", file)
        assert done.returncode == 0, done.stderr
        page.goto(file.as_uri(), wait_until="networkidle")
        return page

    yield visit
    context.close()
    assert (requests, complaints) == ([file.as_uri()], [])


@pytest.mark.parametrize("folder", ["config", "config/broken"])
def test_each_design_has_its_picture_measures_and_findings(visit, folder):
    page = visit(ROOT / folder)
    paths = list(json.loads(gdlint(ROOT / folder, "report", "--format", "json").stdout))
    findings = json.loads(gdlint(ROOT / folder, "check", "--format", "json").stdout)["diagnostics"]
    assert page.locator("section h2").all_inner_texts() == paths
    for section in page.locator("section").all():
        box = section.locator("figure > svg").first.bounding_box()
        assert min(box["width"], box["height"]) > 50
        assert section.locator("dd").count()
    shown = page.locator("article > header + p").all_text_contents()
    assert sorted(shown) == sorted(found["message"] for found in findings)


def test_the_contents_lead_to_the_designs(visit):
    page = visit(ROOT / "config/broken")
    link = page.locator("nav a").last
    link.click()
    heading = page.locator("section:target h2")
    assert heading.inner_text() == link.inner_text()
    assert 0 <= heading.bounding_box()["y"] < page.viewport_size["height"]


@pytest.mark.parametrize("width", [400, 1280])
def test_the_page_never_scrolls_sideways(visit, width):
    page = visit(ROOT / "config/broken")
    page.set_viewport_size({"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_hostile_text_stays_text(visit, tmp_path):
    screens = [{"id": "home", "level": 0}, *({"id": text, "name": text, "level": 1} for text in HOSTILE)]
    edges = [{"from": text, "to": HOSTILE[0], "carrier": text} for text in HOSTILE]
    rules = [
        {"id": text, "trigger": text, "condition": text, "effect": text, "state_delta": [text]}
        for text in HOSTILE
    ]
    files = {
        "&lt;ui'.json": {"screens": screens, "edges": []},
        "loop.json": {"root": HOSTILE[0], "stages": [{"id": text} for text in HOSTILE], "edges": edges},
        "rules.json": {"state_vars": HOSTILE, "rules": rules},
    }
    page = visit(write(tmp_path / "game", files))
    assert page.title() == "Design report"
    assert page.locator("script, img, iframe, [onerror]").count() == 0
    assert page.locator("nav a").all_inner_texts() == list(files)
    assert page.locator("section").last.locator("td:first-child").all_inner_texts() == HOSTILE
    assert all(text in page.locator("dl").first.inner_text() for text in HOSTILE)
    assert "<script>" in page.locator("figure").first.text_content()
