"""Says how many findings there are, in words."""

from collections import Counter

from gdlint.core.rule import Severity
from gdlint.language.message import Message


def counted(counts: Counter[Severity]) -> dict[Severity, Message]:
    """Returns the words for each severity that has any, gravest first."""
    words = {
        Severity.ERROR: Message("{count:error|errors}", count=counts[Severity.ERROR]),
        Severity.WARNING: Message("{count:warning|warnings}", count=counts[Severity.WARNING]),
        Severity.INFO: Message("{count:info|infos}", count=counts[Severity.INFO]),
    }
    return {severity: message for severity, message in words.items() if counts[severity]}
