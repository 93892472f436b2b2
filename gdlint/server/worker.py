"""The one thread that lints and answers, so that the connection is always read.

Changes and requests are taken in the order they came, and linting goes on only while none is waiting.
So a burst of edits costs one lint, with no delay to wait for, and a request sees the text it was made for.
"""

import os
import time
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

from pygls.exceptions import JsonRpcException

from gdlint.engine.outcome import Crash
from gdlint.project.garbage import Collector
from gdlint.server.diagnostics import Publisher
from gdlint.server.session import Session
from gdlint.server.watchers import Watchers

_IDLE_SECONDS = 2
_IDLE_FOR_A_SEARCH = 100
"""Without the client's watchers we look at the disk ourselves, for one part of the time in this many."""


class Worker:
    def __init__(self, session: Session, on_linted: Callable[[], None]) -> None:
        self.watchers = Watchers(session)
        self._session = session
        self._publisher = Publisher(session)
        self._on_linted = on_linted
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._changes_sent = self._changes_taken = self._lints_announced = 0
        self._search_seconds = 0.0
        self._collector = Collector()

    def start(self) -> None:
        Thread(target=self._run, name="gdlint", daemon=True).start()

    def change(self, apply: Callable[[], None]) -> None:
        def job() -> None:
            self._changes_taken += 1
            apply()

        self._changes_sent += 1
        self._jobs.put(job)

    def ask(self, answer: Callable[[], Any]) -> Future[Any]:
        def job() -> None:
            try:
                if future.set_running_or_notify_cancel():
                    future.set_result(answer())
            except JsonRpcException as error:
                future.set_exception(error)
            except Exception as error:
                future.set_exception(error)
                raise

        future: Future[Any] = Future()
        self._jobs.put(job)
        return future

    def _run(self) -> None:
        while True:
            try:
                self._turn()
            except Exception as error:
                self._session.report_crash(Crash.of(os.curdir, error))

    def _turn(self) -> None:
        analysis = self._session.analysis
        if not self._jobs.empty():
            self._jobs.get()()
            return
        if not analysis.is_settled and not analysis.step():
            return
        self._publisher.publish(self._is_overtaken)
        if analysis.is_settled:
            if not self._is_overtaken() and self._lints_announced != analysis.lints:
                self._lints_announced = analysis.lints
                self._on_linted()
            self.watchers.follow_settings()
            self._collector.collect(analysis.searches)
            self._wait()

    def _is_overtaken(self) -> bool:
        return self._changes_sent != self._changes_taken

    def _wait(self) -> None:
        patience = max(_IDLE_SECONDS, _IDLE_FOR_A_SEARCH * self._search_seconds)
        try:
            job = self._jobs.get(timeout=None if self.watchers.see_everything else patience)
        except Empty:
            started = time.monotonic()
            self._session.analysis.search_again()
            self._session.analysis.step()
            self._search_seconds = time.monotonic() - started
        else:
            job()
