"""Files to values, and a path back to where its value is written. There is a module or folder a format."""
