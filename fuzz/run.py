"""Fuzzes one of gdlint's readers with atheris, which must be installed.

    python -m fuzz.run TARGET [-max_total_time=600] [CORPUS_FOLDER]

The targets are json, csv, yaml, xml, workbook, conditions, selectors and settings.
Other arguments go to libFuzzer. An input that fails is saved as `crash-*`; pass that file to replay it.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["gdlint"]):
    from fuzz.targets import TARGETS
    from gdlint.documents.formats import SUFFIXES, open_document

    # A format is imported on first use, which must come while imports are instrumented.
    for suffix in SUFFIXES:
        document = open_document(f"/game/first{suffix}", b"a")
        document.parse()
        document.locate(())


def main():
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(__doc__)
    check, seeds = TARGETS[sys.argv[1]]
    options = ["-max_len=2000", "-timeout=20", *sys.argv[2:]]
    with tempfile.TemporaryDirectory() as folder:
        for number, seed in enumerate(seeds):
            Path(folder, str(number)).write_bytes(seed.encode())
        replays = any(Path(option).is_file() for option in options)
        atheris.Setup([sys.argv[0], *options, *([] if replays else [folder])], check)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
