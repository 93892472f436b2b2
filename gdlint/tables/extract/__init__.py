"""What one file says about one table. Nothing here depends on another file, or judges a value."""
