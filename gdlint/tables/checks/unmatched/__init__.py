"""What the settings name and no file has. A renamed column must not turn its check off in silence."""
