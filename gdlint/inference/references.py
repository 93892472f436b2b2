"""Finds each table's references."""

from collections.abc import Iterable

from gdlint.inference.columns import Column, Form
from gdlint.inference.draft import Draft, Reference, Target
from gdlint.inference.grouping import grouped
from gdlint.inference.identity import Identity
from gdlint.inference.keyed import paired
from gdlint.inference.packed import unpacked
from gdlint.inference.quoting import anywhere, member
from gdlint.inference.targets import Targets
from gdlint.inference.words import ID, STEP, is_common
from gdlint.language.message import Message


def link(tables: list[Draft], word_lists: list[Draft]) -> list[Draft]:
    """Fills in the references. Gives the tables, with any that only a reference shows the need for."""
    pairs = {one.fields for table in tables for one in _identities(table) if len(one.fields) == 2}
    for table in tables if pairs else ():
        table.columns += [column for objects in table.objects for column in paired(objects, pairs)]
    _link_all(tables)
    if _adopt_spares(tables):
        _link_all(tables)
    things = {table: thing for table in tables if (thing := _things_of(table))}
    _link_things(tables, things)
    _link_word_lists(tables, word_lists)
    references = [found for table in tables for found in table.references]
    _doubt_partial_tables(references)
    used = {target.table for found in references for target in found.targets}
    return tables + [table for table in (*things.values(), *word_lists) if table in used]


def _identities(table: Draft) -> list[Identity]:
    return [table.identity, *table.spares] if table.identity else []


def _targets(tables: Iterable[Draft]) -> Targets:
    return Targets([Target(table, table.identity) for table in tables if table.identity])


def _link_all(tables: list[Draft]) -> None:
    targets = _targets(tables)
    for table in tables:
        found = [one for column in table.columns if (one := _best_reading(column, table, targets))]
        table.references = _one_a_field(_pooled(table, found, targets))


def _best_reading(column: Column, table: Draft, targets: Targets) -> Reference | None:
    """As it stands, or else as packed text."""
    whole = targets.best(column, table)
    # In a real list, one "a,b" is a slip.
    slips = column.place.form is Form.LISTED
    if column.key or (whole and not whole.doubt and len(whole.unknown) <= slips):
        return whole
    readings = [whole, *(targets.best(pieces, table) for pieces in unpacked(column))]
    return min(filter(None, readings), key=lambda one: (bool(one.doubt), len(one.unknown)), default=None)


def _open_columns(table: Draft) -> list[Column]:
    taken = {steps for found in table.references if not found.doubt for steps in _fields_read(found.column)}
    return [column for column in table.columns if taken.isdisjoint(_fields_read(column)) or column.key]


def _fields_read(column: Column) -> list[str]:
    return [column.place.steps + member(field) for field in column.key] or [column.place.steps]


def _adopt_spares(tables: list[Draft]) -> bool:
    """A table that nothing refers to by its likeliest id takes the one by which something does."""
    used = {
        target.table
        for table in tables
        for one in table.references
        if not one.doubt
        for target in one.targets
    }
    spares = [Target(table, spare) for table in tables if table not in used for spare in table.spares]
    targets, adopted = Targets(spares), False
    for source in tables if spares else ():
        for column in _open_columns(source):
            found = _best_reading(column, source, targets)
            for table, identity in found.targets if found and not found.doubt else ():
                if table not in used:
                    table.identity, adopted = identity, True
                    used.add(table)
    for table in tables:
        if table not in used and (levels := next(filter(_is_by_level, table.spares), None)):
            table.identity, adopted = levels, True
    return adopted


def _is_by_level(identity: Identity) -> bool:
    """Such an id shows repeated and missing levels, which a row's own number does not."""
    return bool(identity.sequence) and ID.ends(identity.fields[0]) and STEP.ends(identity.fields[1])


def _things_of(table: Draft) -> Draft | None:
    """Where there is one row a level, a table of the things that have those levels."""
    if not table.identity or not table.identity.sequence:
        return None
    first = table.identity.fields[0]
    names = [record.get(first) for part in table.parts for record in part.records]
    identity = Identity(table.identity.written[0], names, (first,), merges=True)
    return Draft(table.title, table.parts, identity)


def _link_things(tables: list[Draft], things: dict[Draft, Draft]) -> None:
    targets = _targets(things.values())
    for table in tables if things else ():
        own = [member(field) for field in table.identity.fields] if table.identity else []
        rest = (column for column in _open_columns(table) if column.place.steps not in own)
        found = (_best_reading(column, things.get(table, table), targets) for column in rest)
        table.references = _one_a_field([*table.references, *filter(None, found)])


def _link_word_lists(tables: list[Draft], word_lists: list[Draft]) -> None:
    """A bare list of words may define them, unless it refers itself."""
    referring = {
        (table.files[0], f"${found.column.place.steps}[*]")
        for table in tables
        for found in table.references
        if table.selectors == ["$"]
    }
    targets = _targets(one for one in word_lists if (one.files[0], one.selectors[0]) not in referring)
    for table in [table for table in tables if table.size > 1 and word_lists]:
        found = (targets.best(column, table) for column in _open_columns(table))
        table.references = _one_a_field([*table.references, *(one for one in found if one and not one.doubt)])


def _doubt_partial_tables(references: list[Reference]) -> None:
    """Where field after field names ids that a table lacks, the rest of it is somewhere else."""
    for inbound in grouped(references, lambda found: found.targets[0].table):
        unknown = {value for found in inbound for value in found.unknown}
        is_partial = sum(found.is_patchy for found in inbound) > 1
        if is_partial and len(unknown) > max(10, len(inbound[0].targets[0].identity.numbers) / 10):
            for found in inbound:
                if found.unknown and not found.doubt:
                    found.doubt = Message("the table seems to go on in files that are not here")


def _pooled(table: Draft, references: list[Reference], targets: Targets) -> list[Reference]:
    """A field that is found at several depths is judged as a whole, and written once, as `..field`."""
    by_column: dict[Column, Reference | None] = {found.column: found for found in references}
    inner = list(table.inner)
    for other in inner:
        inner += other.inner
    elsewhere = {_anywhere(column) for other in inner for column in other.columns}
    for columns in grouped(filter(_anywhere, table.columns), _anywhere):
        own = [found for column in columns if (found := by_column.get(column))]
        steps = _anywhere(columns[0])
        if len(own) < 2 or steps in elsewhere or len({found.targets[0] for found in own}) > 1:
            continue
        values = [value for column in columns for value in column.place.values]
        owners = [owner for column in columns for owner in column.place.owners]
        pooled = targets.best(
            Column(columns[0].place._replace(steps=steps, values=values, owners=owners)), table
        )
        for found in own:
            # Where the whole fails, a path that matches well has a meaning of its own.
            if pooled or found.found < 3:
                by_column[found.column] = pooled
    return list(dict.fromkeys(filter(None, by_column.values())))


def _anywhere(column: Column) -> str:
    """The steps to a column's field at any depth, if it has a name of its own."""
    steps, names, mark = column.place.steps, column.place.names, "~" * (column.place.form is Form.KEYS)
    is_own = names and not is_common(names[-1]) and steps.endswith(member(names[-1]) + mark)
    return anywhere(names[-1]) + mark if is_own and not column.key else ""


def _one_a_field(references: list[Reference]) -> list[Reference]:
    """Of several readings of the same values, keeps the surest and the most exact."""
    sure = [found for found in references if not found.doubt]
    taken = {found.column.place.unfiltered for found in sure} - {""}
    wholes = {found for found in sure if found.column.place.form is Form.ANY and not found.targets[1:]}
    holders = {found.column.place.steps.removesuffix(".*") for found in wholes}
    kept = set()
    for found in sorted(references, key=lambda found: (bool(found.doubt), not found.column.key)):
        place = found.column.place
        claims = {place.steps, *_fields_read(found.column)}
        if place.form is Form.ANY:
            is_wanted = found in wholes
        else:
            is_wanted = not (place.names and place.steps.removesuffix(member(place.names[-1])) in holders)
        if is_wanted and taken.isdisjoint(claims):
            kept.add(found)
            taken |= claims
    return [found for found in references if found in kept]
