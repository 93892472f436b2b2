"""Describes the pictures of tables: one table, or what lies around one record."""
