"""Graphs, spelling and conditions. Nothing here knows of games."""
