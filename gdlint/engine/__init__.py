"""Sources and settings in, diagnostics out. Nothing here touches the disk."""
