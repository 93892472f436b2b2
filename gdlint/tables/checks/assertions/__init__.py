"""A table's `assert`: conditions on each record, on groups of records, and on neighbours."""
