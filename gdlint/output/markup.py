"""Keeps a designer's text from being read as HTML or XML."""

import re

from gdlint.output.terminal import as_code_point, escape_controls

_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;"})
_NEVER_IN_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


def escaped(text: object) -> str:
    """Returns one line, for an element or a quoted attribute. It is also safe to print into a CI log."""
    return _NEVER_IN_XML.sub(as_code_point, escape_controls(text)).translate(_ENTITIES)
