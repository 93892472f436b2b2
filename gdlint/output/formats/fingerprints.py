"""Gives findings names that stay the same while lines move, and in every language."""

from collections import Counter
from hashlib import sha256

from gdlint.output.formats import Results


def fingerprints(results: Results) -> list[str]:
    """Returns one for each diagnostic. No two are equal, as CI services would merge those."""
    seen: Counter[object] = Counter()
    names = []
    for found in results.diagnostics:
        key = found.rule, results.shown(found.location.file), found.record, found.subject
        seen[key] += 1
        names.append(sha256(ascii((*key, seen[key])).encode()).hexdigest()[:32])
    return names
