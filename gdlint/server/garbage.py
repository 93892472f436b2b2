"""A model is a great many objects, in cycles. Looking for cycles while it is built would double the wait."""

import gc

_FEW_OBJECTS = 2000


class Collector:
    """Collects only when told to, and passes over the files and models that edits have not touched."""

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
