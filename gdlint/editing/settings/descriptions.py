"""Holds a short description of each key of the settings."""

import json

from gdlint.documents.paths import Path
from gdlint.language.message import Message
from gdlint.settings.limits import DEFAULT_LIMITS

_TOP = {
    "extends": Message("A preset's name, or the path of shared settings, to build on."),
    "detect": Message("In a preset, the globs by which `gdlint init` knows the engine."),
    "exclude": Message("Files and folders that are never linted."),
    "empty": Message('Values that mean "no reference" in every table, such as 0.'),
    "released": Message("The git tag or branch of the last release, which stable tables are held to."),
    "kinds": Message("Gives files a built-in kind, where it is not recognised."),
    "joined": Message("Files that make one design of a built-in kind together."),
    "rules": Message("Changes a rule's severity, or turns it off."),
    "limits": Message("The limits of the built-in kinds' rules."),
    "ignore": Message("Silences a rule, for some files or records."),
    "read": Message("Says how some files are read: their format, encoding and rows."),
    "tables": Message("The game's own tables: their files, ids and references."),
}
_IGNORE = {
    "rule": Message("The rules to silence."),
    "files": Message("Only in these files."),
    "id": Message("Only in the records with these ids."),
    "reason": Message("Why, for whoever reads this later."),
}
_READ = {
    "files": Message("The files that this entry is for."),
    "format": Message("The format, where the suffix does not say."),
    "sheet": Message("The entry is only for sheets of these names or patterns."),
    "encoding": Message("The encoding of text that is not Unicode, such as gb18030."),
    "separator": Message("The character between a CSV's cells."),
    "names-row": Message("The row of field names, counted from 1."),
    "types-row": Message("The row of type names, such as int and string."),
    "first-row": Message("The first row of data."),
    "comment": Message(
        "Rows, columns and sheets that start with this are passed over. In JSON it starts a comment."
    ),
    "continues": Message("A row that is blank in its first column belongs to the record above."),
    "transposed": Message("Names run down a column, and each record is a column."),
    "decimal": Message("The mark that starts a fraction. With a comma, 1.200 is 1200."),
}
_TABLE = {
    "files": Message("The globs of the table's files."),
    "assets": Message("In place of files: each file is a record, and is never opened."),
    "find": Message("A regular expression. Each match in the files' plain text is a record."),
    "sheet": Message("The sheets of a workbook that hold the table."),
    "records": Message("Where the records are, as JSONPath. Default: $[*]."),
    "id": Message("The field, or the fields, that identify a record."),
    "aliases": Message("A field with further ids of the record."),
    "loose": Message("Lets ids match in any letter case, or as text and number alike."),
    "namespace": Message("The prefix of an id that has no colon."),
    "external": Message("Ids, or patterns with *, that the engine or the base game defines."),
    "unsure": Message("Unknown or repeated ids that are only mentioned, until someone decides."),
    "base": Message("The base game's files. They define ids, and are not linted."),
    "duplicates": Message("Whether two records with one id are a fault, or one record."),
    "scope": Message("Whether ids hold in the whole project, or only in their own file."),
    "source": Message("What the files are generated from. They are then never edited."),
    "refs": Message("The fields that refer to records, each with its table."),
    "abstract": Message("A field that marks a record as only a template."),
    "must-be": Message("Each record must be used, given or spent by another."),
    "schema": Message("A JSON Schema file that each record must meet."),
    "required": Message("Fields that every record must fill."),
    "unique": Message("Fields, or lists of fields, that no two records may share."),
    "assert": Message("Conditions that must hold, such as min <= max."),
    "translate": Message("Says that the table holds texts in several languages."),
    "rank": Message("The field with a record's era, chapter or level."),
    "sequence": Message("The field of the id that counts up, so that each step needs the one before."),
    "roots": Message("The ids that the player has, or stands at, from the start."),
    "exits": Message("The ids at which play may end."),
    "inside": Message("The field that names the record which this one is inside."),
    "limit": Message("How often a record can be used: a number or a field."),
    "free": Message("Ids that the player can get without limit."),
    "exchange": Message("Says that each record is a trade, and which fields hold its two sides."),
    "stable": Message("Released ids must stay, and so must the values of these fields."),
}
_REFERENCE = {
    "to": Message("The table, or the tables, that the value is an id of."),
    "as": Message("What the reference means in play. Default: uses."),
    "strict": Message("The target must have an earlier rank, and not the same."),
    "ignore": Message("Values that refer to nothing."),
    "key": Message("The fields that make up the target's id, in order."),
    "split": Message("What separates several ids in one text."),
    "pattern": Message("A regular expression that each piece must match, with the group id."),
    "find": Message("A regular expression. Each match in the text is a reference, by its group id."),
    "relative": Message("The value is a path from the folder of its own file."),
    "by": Message("A field beside the reference that says what it refers to."),
    "map": Message("Values that stand for ids."),
    "count": Message("How many are given or spent: a number, or a field beside the reference."),
    "grid": Message("A field with a crafting pattern, in which each key's symbol is counted."),
    "logic": Message("The value is a condition with and, or and not."),
}
_LOGIC = {
    "all": Message('The words for "all of these".'),
    "any": Message('The words for "one of these".'),
    "not": Message('The words for "none of these".'),
}
_ASSERTION = {
    "that": Message("The condition."),
    "say": Message("Your own words, shown when it fails."),
    "per": Message("Fields that group the records. The condition is judged once a group."),
    "order": Message("A field that sorts each group, so that the condition can read previous."),
}
_TRANSLATION = {
    "from": Message("The source language."),
    "to": Message("The columns of the other languages."),
    "text": Message("The field that holds a record's text."),
    "variants": Message("Endings of keys that are forms of one text, such as _female."),
    "placeholders": Message("A regular expression for a placeholder, with the group id."),
}
_EXCHANGE = {
    "pay": Message("The field with what is paid."),
    "pay-count": Message("The field with how much is paid."),
    "get": Message("The field with what is received."),
    "get-count": Message("The field with how much is received."),
    "limit": Message("The field with how often the trade can be made."),
}
ROLES = {
    "uses": Message("The target must exist, and no more."),
    "requires": Message("The target must be had first."),
    "requires-any": Message("One of the targets must be had first."),
    "leads-to": Message("The player can go on to the target."),
    "enters": Message("The player can come to the target from outside its table."),
    "gives": Message("The record gives the target."),
    "spends": Message("The record uses the target up."),
    "inherits": Message("The record takes the fields that it lacks from the target."),
    "retires": Message("The target was released, and is gone on purpose."),
}
_SECTIONS = {
    (): _TOP,
    ("ignore",): _IGNORE,
    ("read",): _READ,
    ("limits",): {
        name: Message("A limit of a built-in kind. Default: {value}.", value=json.dumps(value))
        for name, value in DEFAULT_LIMITS.items()
    },
    ("tables", "*"): _TABLE,
    ("tables", "*", "assert"): _ASSERTION,
    ("tables", "*", "translate"): _TRANSLATION,
    ("tables", "*", "exchange"): _EXCHANGE,
    ("tables", "*", "refs", "*"): _REFERENCE,
    ("tables", "*", "refs", "*", "to", "*"): _REFERENCE,
    ("tables", "*", "refs", "*", "logic"): _LOGIC,
}


def outline_of(path: Path) -> tuple[str, ...]:
    """Returns a setting's keys, with `*` for the names of tables, fields and cases, which users choose."""
    keys = [step for step in path if isinstance(step, str)]
    for position, holder in ((1, "tables"), (3, "refs"), (5, "to")):
        if len(keys) <= position or keys[position - 1] != holder:
            break
        keys[position] = "*"
    return tuple(keys)


def description_of(holder: Path, key: str) -> Message | None:
    return _SECTIONS.get(outline_of(holder), {}).get(key)
