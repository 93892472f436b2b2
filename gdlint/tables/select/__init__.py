"""Finds values in records, a whole column at a time."""
