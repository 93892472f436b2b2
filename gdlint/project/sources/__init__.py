"""A run's files come from one of these: the disk, an editor's buffers, git's index or a revision."""
