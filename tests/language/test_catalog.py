"""Every text for users has its Chinese, with the same placeholders."""

import ast
import json
import os
import re
from string import Formatter

import pytest

from gdlint.kinds import KINDS
from gdlint.language.catalog import language_of
from gdlint.settings.registry import all_rules
from tests.support import ROOT, gdlint

PACKAGE = ROOT / "gdlint"


def descriptions(schema):
    if isinstance(schema, dict):
        yield from [schema["description"]] if isinstance(schema.get("description"), str) else []
        for child in schema.values():
            yield from descriptions(child)


def message_calls():
    for path in sorted(PACKAGE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Message":
                yield path, node


def templates():
    """Each English text, with the catalog that it belongs in: its package's, if only that one uses it."""
    found = [
        (path, call.args[0].value) for path, call in message_calls() if isinstance(call.args[0], ast.Constant)
    ]
    found += [
        (PACKAGE / rule.check.__module__.partition(".")[2].replace(".", "/"), rule.reason.template)
        for _, rule in all_rules()
    ]
    for kind in KINDS.values():
        found += [
            (PACKAGE / "kinds" / kind.name.replace("-", "_") / "schema", text)
            for text in descriptions(kind.schema.json)
        ]
    homes = {}
    for path, template in found:
        parts = path.relative_to(PACKAGE).parts
        folder = PACKAGE.joinpath(*parts[: 2 if parts[0] == "kinds" else 1])
        homes[template] = folder if homes.get(template, folder) == folder else PACKAGE / "language"
    return {template: folder / "zh.json" for template, folder in homes.items() if has_words(template)}


def has_words(template):
    parts = list(Formatter().parse(template))
    return any(re.search("[A-Za-z,:;(]", literal) or "|" in (style or "") for literal, _, style, _ in parts)


def placeholders(template):
    """Chinese has no plural, so a count may drop its English nouns."""
    parts = Formatter().parse(template)
    return {(name, conversion, "" if "|" in style else style) for _, name, style, conversion in parts if name}


CATALOGS = {path: json.loads(path.read_bytes()) for path in PACKAGE.rglob("zh.json")}


def test_no_translation_is_missing():
    missing = [
        f"{path.relative_to(ROOT)}: {text}"
        for text, path in templates().items()
        if text not in CATALOGS.get(path, {})
    ]
    assert not missing, "add these:\n" + "\n".join(missing)


def test_no_translation_is_left_over():
    wanted = templates()
    extra = [
        f"{path.relative_to(ROOT)}: {text}"
        for path, catalog in CATALOGS.items()
        for text in catalog
        if wanted.get(text) != path
    ]
    assert not extra, "delete these:\n" + "\n".join(extra)


def test_placeholders_are_the_same():
    pairs = [pair for catalog in CATALOGS.values() for pair in catalog.items()]
    assert [
        english
        for english, chinese in pairs
        if placeholders(english) != placeholders(chinese) or "|" in chinese.replace("||", "")
    ] == []


def test_every_message_is_given_its_values():
    for path, call in message_calls():
        given = {keyword.arg for keyword in call.keywords}
        if isinstance(call.args[0], ast.Constant) and None not in given:
            assert {name for name, _, _ in placeholders(call.args[0].value)} <= given, f"{path}:{call.lineno}"
        assert not isinstance(call.args[0], ast.JoinedStr | ast.BinOp), f"{path}:{call.lineno}"


@pytest.mark.parametrize(
    ("name", "language"),
    [
        ("zh_CN.UTF-8", "zh"),
        ("zh-cn", "zh"),
        ("Chinese (Simplified)_China.936", "zh"),
        ("de_DE", "en"),
        ("", "en"),
    ],
)
def test_a_locales_language(name, language):
    assert language_of(name) == language


def test_the_option_beats_the_system_and_only_the_words_change():
    def findings(*options, **variables):
        done = gdlint(ROOT, "check", "config/broken", *options, env=os.environ | variables)
        return json.loads(done.stdout)

    english = findings("--format", "json", "--lang", "en", LC_ALL="zh_CN.UTF-8")["diagnostics"]
    chinese = findings("--format", "json", LC_ALL="zh_CN.UTF-8")["diagnostics"]
    terms = ["循环依赖", "净赚", "悬空汇点", "依赖倒置", "未声明的状态变量", "孤儿界面"]
    for term, found in zip(terms, chinese, strict=True):
        assert term in found["message"]
    assert all(found["message"].replace("→", "").isascii() for found in english)
    for key in ("rule", "severity", "pointer", "start", "id"):
        assert [found[key] for found in english] == [found[key] for found in chinese]
    prints = [
        [found["fingerprint"] for found in findings("--format", "gitlab", "--lang", language)]
        for language in ("en", "zh")
    ]
    assert prints[0] == prints[1]
