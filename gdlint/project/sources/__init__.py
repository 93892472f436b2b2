"""Where a run's files come from: the disk, an editor's buffers, git's index or a revision."""
