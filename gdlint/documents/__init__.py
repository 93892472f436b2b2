"""Files to values, and a path back to where its value is written. Each format has its folder."""
