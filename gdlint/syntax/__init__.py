"""Text to values, and a path back to its place in the text."""
