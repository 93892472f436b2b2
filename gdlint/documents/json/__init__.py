"""JSON, strict or lenient."""
