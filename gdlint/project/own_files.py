"""Holds the names of gdlint's own files."""

SETTINGS_FILES = ("gdlint.toml", "pyproject.toml")
BASELINE_FILE = "gdlint-baseline.json"
