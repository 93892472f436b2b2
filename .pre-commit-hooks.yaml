- id: gdlint
  name: gdlint
  description: Lint every tracked design file, on every commit, merge and push.
  entry: gdlint check --tracked --allow-empty
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
- id: gdlint-files
  name: gdlint-files
  description: Lint only the design files in the commit, and the tables that are linked with them.
  entry: gdlint check --tracked --allow-empty --with-deleted
  language: python
  # Settings can make a table of any file, so gdlint is given them all and picks its own.
  files: ""
  always_run: true
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
