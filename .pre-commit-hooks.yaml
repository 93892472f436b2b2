- id: gdlint
  name: gdlint
  description: Lint every tracked design file, so that deletions and cross-file breaks are caught too.
  entry: gdlint check --tracked --allow-empty
  language: python
  pass_filenames: false
  always_run: true
  verbose: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
- id: gdlint-files
  name: gdlint-files
  description: Lint only the design files in the commit.
  entry: gdlint check --tracked --allow-empty
  language: python
  files: (?i)\.jsonc?$
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
