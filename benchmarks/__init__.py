"""Times gdlint beside its peers. `python -m benchmarks` prints the tables of `docs/performance.md`."""
