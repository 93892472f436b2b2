"""All that touches the disk: settings, finding files, git and the baseline."""
