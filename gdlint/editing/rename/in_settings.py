"""The settings name ids too: a table's roots, the targets of a `map`, the records that an ignore is for."""

import posixpath
from collections.abc import Iterator

from gdlint.core.globs import id_matcher
from gdlint.core.shape import located
from gdlint.documents.edits import Replace, TextEdit
from gdlint.documents.paths import Place
from gdlint.editing.rename.family import Member, loose_key
from gdlint.editing.rename.spelling import as_value, in_the_form_of
from gdlint.language.message import Message, UserError
from gdlint.settings.settings import Settings


def edits_in_settings(settings: Settings, member: Member, new_name: str) -> list[TextEdit]:
    """Returns the edits to the project's own settings, or raises `UserError` if they cannot follow."""
    edits = []
    for place in {*_in_tables(settings, member, new_name), *_in_ignores(settings, member)}:
        document = settings.documents[place.file]
        if document is not settings.document:
            message = Message(
                "{name!r} is named in {file}, which these settings extend",
                name=member.entry.name,
                file=posixpath.basename(place.file),
            )
            raise UserError(message, Message("write that key in the project's own settings first"))
        old = document.written_at(place.path)
        value = as_value(old, in_the_form_of(old, new_name, member.entry), may_change_type=True)
        if edit := document.text_edit(Replace(place.path, value)):
            edits.append(edit)
    return edits


def _in_tables(settings: Settings, member: Member, new_name: str) -> Iterator[Place]:
    """They list an id of several fields by its first."""
    if member.entry.field > 0:
        return
    space, name = member.namespace, member.entry.name
    model = member.entry.occurrence.design.model
    [old], [new] = loose_key(space, name), loose_key(space, new_name)
    # Where each file has ids of its own, one setting speaks for them all.
    siblings = (other for other in model.symbols.namespaces if str(other.noun) == str(space.noun))
    is_shared = any(other is not space and other.find(name) is not None for other in siblings)
    for place in map(settings.place, model.ids_in_settings(space)):
        written = settings.documents[place.file].written_at(place.path)
        [listed] = loose_key(space, written)
        fits = id_matcher([listed])
        if listed == old and not is_shared:
            yield place
        elif fits(old) and not fits(new):
            message = Message(
                "the settings cover {old!r} by {setting} = {written!r}, which would not cover {new!r}",
                old=name,
                setting=".".join(step for step in place.path if isinstance(step, str)),
                written=written,
                new=new_name,
            )
            raise UserError(message, Message("add the new name to that setting first"))


def _in_ignores(settings: Settings, member: Member) -> Iterator[Place]:
    for ignore in settings.ignores:
        if not ignore.ids:
            continue
        covered = [
            found
            for found in member.definitions
            if ignore.covers_record(found.name) and ignore.covers_file(found.place.file)
        ]
        if not covered:
            continue
        ids_path = (*ignore.place.path[: ignore.place.path.index("rule")], "id")
        ids = located(settings.documents[ignore.place.file].written_at(ids_path), ids_path)
        if isinstance(covered[0].name, tuple):
            ids = ids[member.entry.field : member.entry.field + 1]
        for written, path in ids:
            if loose_key(member.namespace, written) == loose_key(member.namespace, member.entry.name):
                yield Place(ignore.place.file, path)
