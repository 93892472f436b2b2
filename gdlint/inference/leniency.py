"""Whether the game's loader seems to take more than strict JSON."""

from gdlint.core.syntax_rules import nonstandard_json
from gdlint.documents.json.document import JsonDocument
from gdlint.inference.writing import setting
from gdlint.language.message import Message


def rule_settings(documents: list[JsonDocument]) -> list[str]:
    """A habit shows a lenient loader. A stray comma is more likely the bug."""
    lenient = [document for document in documents if any(nonstandard_json.check(document))]
    if not lenient:
        return []
    deviations = sum(len(places) for document in lenient for places in document.reader.deviations.values())
    comment = Message(
        "not strict JSON: {count} of {total:file|files}", count=len(lenient), total=len(documents)
    )
    lines = ["[rules]", setting(nonstandard_json.name, "off", comment)]
    is_habit = deviations >= 3 and (len(lenient) >= min(3, len(documents) / 4) or deviations >= 10)
    return ["", *(lines if is_habit else [f"# {line}" for line in lines])]
