"""YAML 1.2, by its core schema."""
