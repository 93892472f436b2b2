"""Asks the client to report changes on disk: in its own folders, and in others that the settings reach."""

from itertools import count

from lsprotocol import types as lsp

from gdlint.server.session import Session

_CAPABILITY = "workspace.did_change_watched_files"


class Watchers:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._can_watch = bool(session.supports(f"{_CAPABILITY}.dynamic_registration"))
        self._can_watch_outside = self._can_watch and session.supports(
            f"{_CAPABILITY}.relative_pattern_support"
        )
        self._outside: set[tuple[str, bool]] = set()
        self._registration: str | None = None
        """That of the outside folders."""
        self._numbers = count(1)
        self._searches = 0

    @property
    def see_everything(self) -> bool:
        """Says whether the client tells of every change that matters, so that we need not look ourselves.

        An outside folder is watched only some time after it was read, and a change in between would be lost.
        """
        return self._can_watch and not self._outside

    def watch_own_folders(self) -> None:
        if self._can_watch:
            # Everything, as a folder that is moved or deleted is reported by its own name alone.
            self._register("files", [lsp.FileSystemWatcher("**/*")])

    def follow_settings(self) -> None:
        """Watches the outside folders that the last search found."""
        analysis = self._session.analysis
        if self._searches == analysis.searches:
            return
        self._searches = analysis.searches
        outside = analysis.outside_folders()
        if outside == self._outside:
            return
        self._outside = outside
        if self._registration:
            ended = lsp.Unregistration(self._registration, lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
            self._session.client.client_unregister_capability(lsp.UnregistrationParams([ended]))
            self._registration = None
        if outside and self._can_watch_outside:
            self._registration = f"outside-{next(self._numbers)}"
            self._register(self._registration, [self._watcher(*folder) for folder in sorted(outside)])

    def _watcher(self, folder: str, is_deep: bool) -> lsp.FileSystemWatcher:
        return lsp.FileSystemWatcher(
            lsp.RelativePattern(self._session.uris.of(folder), "**/*" if is_deep else "*")
        )

    def _register(self, registration_id: str, watchers: list[lsp.FileSystemWatcher]) -> None:
        options = lsp.DidChangeWatchedFilesRegistrationOptions(watchers)
        registration = lsp.Registration(registration_id, lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
        self._session.client.client_register_capability(lsp.RegistrationParams([registration]))
