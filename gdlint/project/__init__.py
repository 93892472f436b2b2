"""Goes from paths to findings: it finds the files and their settings, and runs the linting."""
