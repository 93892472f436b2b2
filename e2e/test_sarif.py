"""The SARIF output against the schema of OASIS, which lies beside the checkout."""

import json

import jsonschema
import pytest

from e2e.conftest import outside_data
from tests.support import ROOT, gdlint, write

AWKWARD = {
    "界面 #1/100%.json": {
        "screens": [{"id": "{0}", "level": 0}, *[{"id": "[a](b)", "level": 1}] * 3],
        "edges": [],
    },
    "cut short.json": '{"screens": [], "edges": [',
    "gdlint.toml": '[[ignore]]\nrule = "deep-screen"\nreason = "unused"',
}


@pytest.fixture(scope="module")
def validator():
    schema = json.loads(outside_data("sarif-schema-2.1.0.json").read_bytes())
    kind = jsonschema.validators.validator_for(schema)
    return kind(schema, format_checker=kind.FORMAT_CHECKER)


def sarif(folder):
    return json.loads(gdlint(folder, "check", "--format", "sarif").stdout)


@pytest.mark.parametrize(("folder", "has_results"), [("config", False), ("config/broken", True)])
def test_the_example_game(validator, folder, has_results):
    log = sarif(ROOT / folder)
    validator.validate(log)
    assert bool(log["runs"][0]["results"]) == has_results


def test_awkward_names_and_places(validator, tmp_path):
    log = sarif(write(tmp_path, AWKWARD))
    validator.validate(log)
    assert {result["ruleId"] for result in log["runs"][0]["results"]} >= {"duplicate-id", "syntax-error"}


def test_the_schema_refuses_a_wrong_log(validator):
    log = sarif(ROOT / "config/broken")
    log["runs"][0]["results"][0]["level"] = "info"
    assert not validator.is_valid(log)
