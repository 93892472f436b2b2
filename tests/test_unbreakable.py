"""No damage to an example file may crash gdlint.

Every damaged file is linted. A seeded share of them also goes through every output and every fix;
with GDLINT_TEST_ALL=1, all of them do.
"""

import json
import random
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from xml.etree import ElementTree

import pytest

from gdlint.cli.check import CHECK_FORMATS
from gdlint.documents.edits import apply
from gdlint.documents.json.document import JsonDocument
from gdlint.documents.toml import TomlDocument
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.file import File
from gdlint.engine.fixes import text_edits
from gdlint.engine.unit import Unit
from gdlint.output import formats, pictures, reports
from gdlint.output.pictures.scene import compose
from gdlint.project.designs import LintedDesign
from gdlint.settings.parsing import parse_settings
from gdlint.settings.settings import Selection
from tests.documents.oracle import parsed
from tests.mutations import CONFIG, SHARE, cut_short, with_values_replaced

NAMES = sorted(path.relative_to(CONFIG).as_posix() for path in CONFIG.rglob("*.json"))
REPORT_FORMATS = [
    module
    for found in iter_modules(reports.__path__)
    if hasattr(module := import_module(f"{reports.__name__}.{found.name}"), "section")
]


@cache
def surroundings(name):
    """The file's settings, and the other files that it is judged with."""
    toml = next(path for folder in (CONFIG / name).parents if (path := folder / "gdlint.toml").exists())
    document = TomlDocument(toml.as_posix(), toml.read_bytes())
    settings = parse_settings(document, Selection(), lambda name: (CONFIG / name).read_bytes())
    files = {other: file_of(other, (CONFIG / other).read_bytes(), settings) for other in NAMES}
    is_linked = files.pop(name).tables
    return settings, [file for file in files.values() if is_linked and file.tables]


def file_of(name, data, settings):
    return File(JsonDocument((CONFIG / name).as_posix(), data), settings)


def linted(name, data):
    settings, others = surroundings(name)
    unit = Unit([file_of(name, data, settings), *others], settings)
    outcome = unit.lint()
    assert not outcome.crashes
    return unit, outcome


def survive(name, damaged):
    """`damaged` gives each file's bytes, with words that say what was done to it."""
    lot = random.Random(name)
    for what, data in damaged:
        try:
            unit, outcome = linted(name, data)
            if lot.random() < SHARE:
                show_findings(outcome)
                apply_fixes(name, unit, outcome)
                for design in unit.designs:
                    show_design(LintedDesign(design, unit, lambda outcome=outcome: outcome))
        except Exception as error:
            error.add_note(f"{name}: {what}")
            raise


def show_findings(outcome):
    results = formats.Results(sorted(outcome.diagnostics, key=Diagnostic.order), outcome.linted, str)
    shown = {format: formats.render(format, results).encode() for format in CHECK_FORMATS}
    assert len(json.loads(shown["json"])["diagnostics"]) == len(outcome.diagnostics)
    ElementTree.fromstring(shown["junit"])


def apply_fixes(name, unit, outcome):
    for fix in (fix for found in outcome.diagnostics for fix in found.fixes):
        assert str(fix.title)
        for file, edits in text_edits([fix], lambda file: unit.files[file].document).items():
            mended = apply(unit.files[file].document.text, edits).encode()
            assert not parsed(mended).fault
            if file.endswith(name):
                linted(name, mended)


def show_design(study):
    design = study.design
    for namespace in design.model.symbols.namespaces if design.is_readable else ():
        for number in namespace.defined:
            "".join(map(str, design.model.describe(namespace, number))).encode()
    for format in REPORT_FORMATS:
        format.document([format.section(reports.Report(study))], reports.ReportOptions(True, "en")).encode()
    for picture in pictures.pictures_of(design):
        scene = compose(picture, design, study.diagnostics)
        shown = {format: pictures.render(format, scene).encode() for format in ("svg", "dot", "mermaid")}
        ElementTree.fromstring(shown["svg"])


@pytest.mark.parametrize("name", NAMES)
def test_any_value_may_be_replaced_or_deleted(name):
    survive(name, with_values_replaced((CONFIG / name).read_bytes()))


@pytest.mark.parametrize("name", NAMES)
def test_a_file_may_be_cut_short_anywhere(name):
    survive(name, cut_short((CONFIG / name).read_bytes()))
