"""Reads earlier revisions from git, for the rules that compare with a release and for `gdlint diff`."""
