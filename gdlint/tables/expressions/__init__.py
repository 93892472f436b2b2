"""Works out conditions and counts from the settings on records, in exact arithmetic."""
