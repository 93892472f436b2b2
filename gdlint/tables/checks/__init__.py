"""Checks on the values of linked records."""
