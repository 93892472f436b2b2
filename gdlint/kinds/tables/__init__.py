"""A studio's own JSON, by declaration. The first step of every path here is a file's name, or `SETTINGS`."""

from gdlint.core.kind import Kind

KIND = Kind(__name__)
SETTINGS = ""
