"""Gives completion, hover and quick fixes in the settings file itself."""
