"""Rules on declared tables."""
