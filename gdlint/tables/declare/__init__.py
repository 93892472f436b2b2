"""The `[tables]` of the settings, checked and compiled."""
