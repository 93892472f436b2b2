"""XML, as objects and lists."""
