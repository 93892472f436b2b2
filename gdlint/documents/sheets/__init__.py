"""Sheets of rows and columns: CSV files and workbooks."""
