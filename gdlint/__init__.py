"""A linter for game-design data."""

__version__ = "0.1.0"
