"""What a hook of pre-commit, or of git itself, says about the files that are meant."""

import os

from gdlint.project.workspace import Options


def for_hook(options: Options, *, writes: bool) -> Options:
    """Returns the options of `--tracked`. A run that writes files must read them from the work tree."""
    options = options._replace(tracked=True, staged=not writes)
    pushed = _pushed_revision()
    if writes or options.revision or not pushed:
        return options
    return options._replace(revision=pushed, earlier_revision=os.environ.get("PRE_COMMIT_FROM_REF") or pushed)


def _pushed_revision() -> str | None:
    """For a first push, pre-commit names only the branch."""
    return os.environ.get("PRE_COMMIT_TO_REF") or os.environ.get("PRE_COMMIT_LOCAL_BRANCH")
