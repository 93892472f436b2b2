"""A studio's own JSON Schemas."""
