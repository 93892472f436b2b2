"""Puts the files together: ids, inheritance, and what each reference means."""
