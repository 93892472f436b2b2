"""A table's `translate`: each language is held to the source language."""
