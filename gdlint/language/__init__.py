"""Holds what gdlint says, in each language."""
