"""Writes the small pieces of the page. Every text goes through `escaped`."""

import re
from collections import Counter
from collections.abc import Iterable
from hashlib import sha256

from gdlint.core.rule import Severity
from gdlint.language.message import Message
from gdlint.output.counts import counted
from gdlint.output.markup import escaped

_VALUE_OR_CODE = re.compile(r"&quot;(?:\\&quot;|.)*?&quot;|`([^`]+)`")


def tag(name: str, text: object, style: str = "") -> str:
    opening = f'{name} class="{style}"' if style else name
    return f"<{opening}>{escaped(text)}</{name}>"


def link(anchor: str, text: object) -> str:
    return f'<a href="#{anchor}">{escaped(text)}</a>'


def prose(message: Message) -> str:
    """Returns a message with its backticks as `<code>`, save those within a designer's quoted value."""
    return _VALUE_OR_CODE.sub(
        lambda found: f"<code>{found[1]}</code>" if found[1] else found[0], escaped(message)
    )


def badges(severities: Iterable[Severity]) -> str:
    counts = counted(Counter(severities))
    if not counts:
        return tag("span", Message("no findings"), "badge clean")
    return " ".join(tag("span", label, f"badge {severity}") for severity, label in counts.items())


def anchor(sort: str, *names: object) -> str:
    """Returns an id that is the same in every report of the same files, so that a link to it lasts."""
    return f"{sort}-{sha256(ascii(names).encode()).hexdigest()[:10]}"
