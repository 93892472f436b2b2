"""What is raised for bad settings."""

from gdlint.documents.document import Location
from gdlint.language.message import Message, UserError


class SettingsError(UserError):
    def __init__(self, location: Location, problem: Message, help: Message | None = None) -> None:
        key = ".".join(step for step in location.path if isinstance(step, str))
        super().__init__(Message("{key}: {problem}", key=key, problem=problem) if key else problem, help)
        self.location = location
        self.args = (location, problem, help)  # So that it can come back from a worker process.
