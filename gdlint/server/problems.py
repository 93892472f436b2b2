"""What would stop a command shows in an editor as a finding, on the file at fault."""

from gdlint.core.rule import Severity
from gdlint.documents.document import Location
from gdlint.engine.diagnostic import Diagnostic
from gdlint.language.message import Message, UserError
from gdlint.project.history.released import LastRelease
from gdlint.settings.errors import SettingsError
from gdlint.settings.settings import Settings


def as_diagnostic(file_path: str, error: UserError) -> Diagnostic:
    """Returns the finding for an error that holds other findings back, and says that it does."""
    if isinstance(error, SettingsError):
        rule, location = "settings", error.location
        held_back = Message("the project's other findings are held back until this is mended")
    else:
        rule, location = "unreadable", Location.of_file(file_path)
        held_back = Message("the findings of the files linked with it are held back until it can be read")
    help = (
        Message("{help}\n{consequence}", help=error.help, consequence=held_back) if error.help else held_back
    )
    return Diagnostic(rule, Severity.ERROR, error.message, location, help)


def of_release(last_release: LastRelease, settings: Settings) -> list[Diagnostic]:
    """Returns what was not compared with the release, as findings on the setting that names it."""
    place = settings.place(("released",))
    location = settings.documents[place.file].locate(place.path)
    found = [Diagnostic("released", Severity.INFO, note, location) for note in last_release.notes]
    if problem := last_release.problem:
        found.append(Diagnostic("released", Severity.ERROR, problem.message, location, problem.help))
    return found


def of_baseline(file_path: str, error: UserError) -> Diagnostic:
    return Diagnostic("baseline", Severity.ERROR, error.message, Location.of_file(file_path), error.help)
