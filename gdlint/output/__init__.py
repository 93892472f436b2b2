"""Writes diagnostics, reports and pictures as text."""
