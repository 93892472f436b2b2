"""What the settings say, checked and ready to use."""
