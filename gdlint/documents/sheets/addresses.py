"""The names that a spreadsheet gives to columns and cells."""

from gdlint.documents.sheets.sheet import Coordinates


def column_name(column: int) -> str:
    rest, letter = divmod(column, 26)
    return (column_name(rest - 1) if rest else "") + chr(ord("A") + letter)


def column_index(name: str) -> int:
    number = 0
    for letter in name:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


def cell_name(at: Coordinates) -> str:
    return f"{column_name(at.column)}{at.row + 1}"
