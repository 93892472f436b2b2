"""When the garbage collector runs.

A large file is a great many objects, and a model holds them in cycles. Looking for cycles while they are
built would cost as much as parsing, so the collector runs only between pieces of work.
"""

import gc

_MANY_OBJECTS = 5_000_000
_FEW_OBJECTS = 2000


def collect_seldom() -> None:
    """Sets the policy of a command, which ends without freeing anything."""
    gc.set_threshold(_MANY_OBJECTS, 1, 1)


def free_last_file() -> None:
    """Between two single files, all that is young is garbage, so this is cheap."""
    gc.collect(0)


def free_last_run() -> None:
    gc.collect()


class Collector:
    """The server's policy passes over the files and models that edits have not touched."""

    def __init__(self) -> None:
        self._searches = 0
        gc.disable()
        gc.freeze()

    def collect(self, searches: int) -> None:
        """After a new search of the folders anything may have gone, and what is left is likely to stay."""
        if gc.get_count()[0] < _FEW_OBJECTS:
            return
        if searches == self._searches:
            gc.collect()
            return
        self._searches = searches
        gc.unfreeze()
        gc.collect()
        gc.freeze()
