"""Every rule's examples, as `gdlint explain` shows them, are true."""

import pytest

from gdlint.documents.edits import apply
from gdlint.engine.fixes import text_edits
from gdlint.settings.registry import all_rules
from tests.support import lint_files, unit

RULES = [pytest.param(rule, id=f"{kind}/{rule.name}") for kind, rule in all_rules()]


def lint(text, rule):
    released = {"design.json": rule.released} if rule.released else None
    return lint_files({"design.json": text}, rule.settings, released=released)


@pytest.mark.parametrize("rule", RULES)
def test_the_bad_example_breaks_the_rule(rule):
    assert rule.name in [found.rule for found in lint(rule.bad, rule)]


@pytest.mark.parametrize("rule", RULES)
def test_the_good_example_is_a_clean_design(rule):
    assert unit({"design.json": rule.good}, rule.settings).designs
    assert lint(rule.good, rule) == []


@pytest.mark.parametrize("rule", RULES)
def test_each_fix_removes_its_finding(rule):
    def findings(text):
        return [found for found in lint(text, rule) if found.rule == rule.name]

    before = findings(rule.bad)
    [file] = unit({"design.json": rule.bad}, rule.settings).files.values()
    fixed = [text_edits([fix], lambda name: file.document)[file.file_path] for fix in before[0].fixes]
    if not fixed:
        assert before[0].help, "a finding with no fix must say what would mend it"
    for edits in fixed:
        mended = apply(rule.bad, edits)
        assert "syntax-error" not in [found.rule for found in lint(mended, rule)]
        assert len(findings(mended)) < len(before)
