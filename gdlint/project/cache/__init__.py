"""Remembers which tables were found clean, so that a run lints only those that a change can affect."""
