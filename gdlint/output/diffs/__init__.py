"""Holds the formats of `gdlint diff`. Each is the module of its name, with a `render(diff)`."""
