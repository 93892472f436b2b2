"""What changed between two revisions, by table, record and field."""
