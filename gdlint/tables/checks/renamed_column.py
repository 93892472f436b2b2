"""Finds a column that one file of a table has in place of one that the settings name."""

import re
from collections.abc import Iterator

from gdlint.analysis.spelling import is_near_miss
from gdlint.core.finding import Finding
from gdlint.documents.paths import KEY, Place
from gdlint.language.message import Message
from gdlint.tables.checks.census import Census, census_of
from gdlint.tables.checks.records import column_names
from gdlint.tables.link.linked_file import LinkedFile

_FEWEST_ROWS = 3
"""With fewer records, a key is no column."""


def renamed_columns(
    files: list[LinkedFile], named: set[str]
) -> Iterator[tuple[tuple[LinkedFile, str], Finding]]:
    """Takes the files of one table. Yields each file and column with its finding."""
    censuses = {file: census_of(file.table_file) for file in files if file.rows}
    demanded = {field.first_key for field in (*files[0].table.id_fields, *files[0].table.checks.required)}
    for meant in sorted(named - demanded):
        lacking = [
            file
            for file, census in censuses.items()
            if meant not in census.counts
            and census.size >= _FEWEST_ROWS
            and meant not in column_names(file.table_file)
        ]
        having = [census for census in censuses.values() if meant in census.counts]
        # Where most files do without the column, a file that lacks it is nothing odd.
        if not lacking or len(lacking) > len(having):
            continue
        usual = Census.total(having)
        for file in lacking:
            if written := _stand_in(meant, censuses[file], usual, named):
                yield (file, written), _finding(file, written, meant)


def _stand_in(meant: str, own: Census, usual: Census, named: set[str]) -> str | None:
    new = [key for key in own.counts if key not in usual.counts and key not in named]
    for key in new:
        if is_near_miss(key, meant) or _bare(key) == _bare(meant):
            return key
    # A new name may be any word, if all else shows that it is the same column.
    lost = [key for key in usual.counts if key not in own.counts]
    if len(new) == len(lost) == 1 and own.counts[new[0]] == own.size and usual.counts[meant] == usual.size:
        types = {value_type for key, value_type in own.typed_keys if key == new[0]}
        if all((meant, value_type) in usual.typed_keys for value_type in types):
            return new[0]
    return None


def _bare(key: str) -> str:
    """Returns `reward` for `Reward_ID` and for `rewardKey`."""
    return re.sub(r"(?<=.)(id|key|name|编号)s?$", "", re.sub(r"[\W_]", "", key.casefold()))


def _finding(file: LinkedFile, written: str, meant: str) -> Finding:
    at = Place(file.file_path, (*file.table_file.records.member(written).path(0), KEY))
    message = Message(
        "this file has the column {written!r} in place of {meant!r}, so its values are not checked",
        written=written,
        meant=meant,
    )
    help = Message("rename the column to {meant!r}, or name it in the settings too", meant=meant)
    return Finding(at, message, help, subject=(written, meant), is_of_group=True)
