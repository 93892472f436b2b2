"""Compares two revisions of the data: the rules that protect players' saves, and what `gdlint diff` lists."""
