"""Turns sources and settings into diagnostics. Nothing here touches the disk."""
