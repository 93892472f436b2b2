"""What gdlint says, and in which language."""
