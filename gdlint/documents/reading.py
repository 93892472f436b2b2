"""How the settings ask for one file to be read."""

from typing import NamedTuple


class Reading(NamedTuple):
    format: str | None = None
    """The format's name, where the suffix does not say."""


BY_SUFFIX = Reading()
