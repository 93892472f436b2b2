"""Diagnostics, reports and pictures as text."""
