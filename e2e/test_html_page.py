"""The page of `gdlint report` in a real browser: Playwright drives the `chromium` on PATH."""

import json

import pytest
from playwright.sync_api import expect

from tests.support import ROOT, gdlint, write
from tests.workbooks import xlsx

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

    def visit(folder, *options):
        done = gdlint(folder, "report", "--format", "html", "--output", file, *options)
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
    assert page.locator(".design h2").all_inner_texts() == paths
    for section in page.locator(".design").all():
        box = section.locator("figure svg").first.bounding_box()
        assert min(box["width"], box["height"]) > 50
        assert section.locator("dd, td").count()
    shown = page.locator("article > header + p").all_text_contents()
    assert sorted(shown) == sorted(found["message"].replace("`", "") for found in findings)


def test_the_contents_lead_to_the_designs(visit):
    page = visit(ROOT / "config/broken")
    link = page.locator("nav li > a").last
    link.click()
    heading = page.locator("section:target h2")
    assert heading.inner_text() == link.inner_text()
    assert 0 <= heading.bounding_box()["y"] < page.viewport_size["height"]


@pytest.mark.parametrize("width", [400, 1280])
def test_the_page_never_scrolls_sideways(visit, width):
    page = visit(ROOT / "config/broken")
    page.set_viewport_size({"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= width


TECH = '[tables.tech]\nfiles = "techs/*.json"\nid = "id"\nrefs.needs = { to = "tech", as = "requires" }\n'
PHONE = {"width": 390, "height": 800}


def techs(count, faulty):
    """Returns a game with a file for each tech, in one long chain."""
    files = {"gdlint.toml": TECH}
    for n in range(count):
        needs = [f"tech{n - 1}"] if n else []
        if n in faulty:
            needs.append(f"lost{n}")
        files[f"techs/{n:03}.json"] = [{"id": f"tech{n}", "about": "word " * 30, "needs": needs}]
    return files


def test_the_findings_come_first_and_each_leads_to_its_mark_and_back(visit, tmp_path):
    """There are more of them than one cut of the picture holds."""
    page = visit(write(tmp_path / "game", techs(200, faulty=range(5, 200, 8))))
    page.set_viewport_size(PHONE)
    expect(page.locator("article").first).to_be_in_viewport()
    expect(page.locator("article")).to_have_count(25)
    expect(page.get_by_text("Show in the picture")).to_have_count(25)
    article = page.locator("article", has_text="lost197")
    article.get_by_text("Show in the picture").click()
    mark = page.locator(".mark:target")
    expect(mark).to_be_in_viewport(ratio=0.99)
    under_the_mark = """mark => {
        const { x, y, width, height } = mark.getBoundingClientRect();
        return document.elementsFromPoint(x + width / 2, y + height / 2)[1].closest("g").textContent;
    }"""
    assert "tech197" in mark.evaluate(under_the_mark)
    mark.click()
    expect(article).to_be_in_viewport()


def test_a_phone_shows_the_marked_token_and_the_faulty_node_unasked(visit, tmp_path):
    page = visit(write(tmp_path / "game", techs(100, faulty=[90])))
    page.set_viewport_size(PHONE)
    expect(page.locator("pre mark")).to_be_in_viewport(ratio=0.99)
    page.locator(".window").evaluate("window => window.scrollIntoView()")
    expect(page.locator(".mark")).to_be_in_viewport()


def test_a_faulty_file_is_never_folded_away(visit, tmp_path):
    page = visit(write(tmp_path / "game", techs(30, faulty=[29])))
    expect(page.locator(".files li:visible")).to_have_text(["techs/029.json 1 error"])
    page.get_by_text("29 files with no findings").click()
    expect(page.locator(".files li:visible")).to_have_count(30)


def test_a_workbooks_finding_shows_its_row_in_chinese(visit, tmp_path):
    files = {
        "gdlint.toml": '[tables.item]\nfiles = "道具.xlsx"\nid = "id"\nrefs."材料" = "item"\n',
        "道具.xlsx": xlsx({"武器": [["id", "材料"], ["iron", None], ["sword", "`irn`"]]}),
    }
    page = visit(write(tmp_path / "game", files), "--lang", "zh")
    expect(page.locator("article header")).to_contain_text("错误 unknown-reference 道具.xlsx[武器]B3")
    expect(page.locator("article > header + p")).to_contain_text('"`irn`"')
    expect(page.locator(".cells div", has=page.locator("mark"))).to_have_text("材料`irn`")
    expect(page.locator(".note code")).to_have_text("gdlint check")


def test_dark_colours_reach_the_pictures(visit):
    page = visit(ROOT / "config/broken")
    paper = page.locator("figure svg > rect").first
    expect(paper).to_have_css("fill", "rgb(255, 255, 255)")
    page.emulate_media(color_scheme="dark")
    expect(paper).to_have_css("fill", "rgb(29, 34, 43)")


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
    assert page.locator("nav li > a").all_inner_texts() == ["Findings", *files]
    assert page.locator("section").last.locator("td:first-child").all_inner_texts() == HOSTILE
    assert all(text in page.locator("dl").first.inner_text() for text in HOSTILE)
    assert "<script>" in page.locator("figure").first.text_content()
