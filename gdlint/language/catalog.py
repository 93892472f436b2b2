"""Holds the language of this process. A folder keeps its translations in `zh.json`, keyed by the English."""

import json
import os
import sys

LANGUAGES = ("en", "zh")

_translations: dict[str, str] = {}


def use_language(language: str) -> None:
    _translations.clear()
    if language != "en":
        from pathlib import Path

        for catalog in Path(__file__).parent.parent.rglob(f"{language}.json"):
            _translations.update(json.loads(catalog.read_bytes()))


def translate(template: str) -> str:
    return _translations.get(template, template)


def language_of(locale_name: str) -> str:
    """Returns the language of a locale such as `zh_CN.UTF-8`, `zh-cn` or `Chinese (Simplified)_China`."""
    return "zh" if locale_name.lower().startswith(("zh", "chinese")) else "en"


def system_language() -> str:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    if not name and sys.platform == "win32":
        import locale

        name = locale.setlocale(locale.LC_CTYPE)
    return language_of(name)
