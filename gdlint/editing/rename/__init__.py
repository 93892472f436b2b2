"""Renames an id wherever it is written, or refuses with the reason."""
