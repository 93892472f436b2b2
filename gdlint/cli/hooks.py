"""Works out which files a hook of pre-commit, or of git itself, means."""

import os

from gdlint.project.file_paths import file_path_of, joined
from gdlint.project.git import repository_at
from gdlint.project.workspace import Options


def for_hook(options: Options, *, writes: bool) -> Options:
    """Returns the options of `--tracked`.

    A run that `writes` files reads them from the work tree, except at a push, where it is too late to mend.
    """
    options = options._replace(tracked=True, staged=not writes)
    # For a first push, pre-commit names only the branch.
    pushed_branch = os.environ.get("PRE_COMMIT_LOCAL_BRANCH")
    revision = os.environ.get("PRE_COMMIT_TO_REF") or pushed_branch
    if options.revision or not revision or (writes and not pushed_branch):
        return options
    earlier = os.environ.get("PRE_COMMIT_FROM_REF") or revision
    return options._replace(revision=revision, earlier_revision=earlier)


def changed_but_not_on_disk(options: Options) -> frozenset[str]:
    """Returns the files that pre-commit never names: deleted ones, and those of a branch that is not out."""
    repository = repository_at(file_path_of("."))
    if options.revision is None:
        compared = ["--cached"]
    elif options.earlier_revision != options.revision and repository.commit_of(options.earlier_revision):
        compared = ["--end-of-options", f"{options.earlier_revision}...{options.revision}"]
    else:
        compared = ["--end-of-options", repository.empty_tree(), options.revision]
    changed = repository.lines("diff", "--name-only", "--no-renames", "-z", *compared, "--")
    file_paths = (joined(repository.root, path) for path in changed)
    return frozenset(file_path for file_path in file_paths if not os.path.lexists(file_path))
