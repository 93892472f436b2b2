"""`docs/history.md` and the jobs of `docs/ci.md` do what they say."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sysconfig

import pytest
import yaml

from tests.history.games import GAME, ITEMS, SETTINGS, WITHOUT_HAT, check, release, workbook
from tests.project.games import commit, posix_only
from tests.support import ROOT, gdlint, git, write


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def shell(folder, command, **variables):
    path = f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}"
    subprocess.run(
        ["sh", "-ec", command], cwd=folder, env=os.environ | {"PATH": path} | variables, check=True
    )


def github_step(name):
    steps = yaml.safe_load(blocks("ci.md", "yaml")[0])["jobs"]["gdlint"]["steps"]
    return next(step["run"] for step in steps if step.get("name") == name)


def merge_a_pull_request(game, files):
    """The base branch moves on meanwhile, and what it gains is not the pull request's doing."""
    git(game, "switch", "-c", "topic")
    commit(game, files)
    git(game, "switch", "main")
    commit(game, {"data/items_new.json": [{"id": 50, "type": "hat"}]})
    git(game, "merge", "--no-ff", "topic", "-m", "merge")
    return game


def test_the_example_prints_what_the_page_shows(tmp_path):
    [settings], (old, new), (migrations, change) = (
        blocks("history.md", one) for one in ("toml", "csv", "json")
    )
    release(tmp_path, {"gdlint.toml": settings, "items.csv": old})
    write(tmp_path, {"items.csv": new, "migrations.json": migrations})
    for session in blocks("history.md", "console"):
        command, _, output = session.partition("\n")
        assert gdlint(tmp_path, *shlex.split(command)[2:]).stdout == output
    assert json.loads(change) in json.loads(gdlint(tmp_path, "diff", "--format", "json").stdout)["changes"]


@posix_only
def test_the_github_job_puts_only_the_pull_request_on_the_summary(tmp_path):
    game = merge_a_pull_request(release(tmp_path / "game", GAME), {"data/items.json": WITHOUT_HAT})
    summary = tmp_path / "summary.md"
    shell(game, github_step("Show what the pull request changes"), GITHUB_STEP_SUMMARY=str(summary))
    assert "Records: 1 removed." in summary.read_text("utf-8")


@posix_only
@pytest.mark.skipif(not shutil.which("git-lfs"), reason="needs git-lfs")
def test_the_github_job_fetches_the_released_workbook(tmp_path):
    git(tmp_path, "init", "-b", "main", "origin")
    git(origin := tmp_path / "origin", "lfs", "install", "--local")
    git(origin, "lfs", "track", "*.xlsx")
    release(origin, {"gdlint.toml": SETTINGS, "data/items.xlsx": workbook(ITEMS)})
    commit(origin, {"data/items.xlsx": workbook(ITEMS[::-1])})
    merge_a_pull_request(origin, {"data/items.xlsx": workbook(WITHOUT_HAT)})
    git(tmp_path, "clone", origin.as_uri(), "game")
    shell(game := tmp_path / "game", "git lfs install --local && git lfs pull")
    assert check(game)[0] == gdlint(game, "diff", "HEAD^", "HEAD").returncode == 2
    shell(game, github_step("Fetch the earlier workbooks"))
    assert check(game)[:2] == (1, ["data/items.xlsx removed-id 2"])
    assert gdlint(game, "diff", "HEAD^", "HEAD").stdout == "item 2: removed\n"


@posix_only
@pytest.mark.parametrize(("base", "expected"), [("v1.0", "Records: 1 removed."), ("", "No record changed.")])
def test_the_gitlab_job_writes_the_changes(tmp_path, base, expected):
    commit(release(tmp_path, GAME), {"data/items.json": WITHOUT_HAT})
    job = yaml.safe_load(blocks("ci.md", "yaml")[1])["gdlint"]
    [step] = [line for line in job["script"] if line.startswith("gdlint diff")]
    shell(tmp_path, step, CI_MERGE_REQUEST_DIFF_BASE_SHA=base)
    assert expected in (tmp_path / job["artifacts"]["paths"][-1]).read_text("utf-8")
