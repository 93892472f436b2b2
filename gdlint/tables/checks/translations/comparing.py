"""Compares the placeholders of a file's translations with those of their source."""

from typing import NamedTuple

from gdlint.core.finding import Finding, Related
from gdlint.core.suggestions import change_to
from gdlint.language.message import Message
from gdlint.tables.checks.translations.languages import Language, names_of
from gdlint.tables.checks.translations.placeholders import Placeholder
from gdlint.tables.checks.translations.texts import Texts


class Differences(NamedTuple):
    wrong: list[Finding]
    uneven: list[Finding]


def differences(language: Language, texts: Texts) -> Differences:
    source, found = language.source, Differences([], [])
    if source.style is None:
        return found
    placeholders = texts.placeholders(source.style)
    for index in texts.filled:
        own = placeholders.get(index)
        if own is None:
            if texts.stems[index] in source.stems_with_placeholders:
                _compare(language, texts, index, [], found)
        elif names_of(own) != source.names.get(texts.matched_keys[index]):
            _compare(language, texts, index, own, found)
    return found


def _compare(
    language: Language, texts: Texts, index: int, own: list[Placeholder], found: Differences
) -> None:
    key, forms = texts.keys[index], language.source.forms(texts.stems[index])
    are_comparable = (form.texts.is_comparable(form.position) for form in forms.values())
    if not (forms and texts.is_comparable(index) and all(are_comparable)):
        return
    allowed = {name: written for form in forms.values() for name, written in form.placeholders.items()}
    original = forms.get(texts.matched_keys[index]) or min(
        forms.values(), key=lambda form: len(form.placeholders)
    )
    names = names_of(own)
    added = [placeholder for placeholder in own if placeholder.name not in allowed]
    dropped = [written for name, written in (original.placeholders or allowed).items() if name not in names]
    at = texts.text_place(index)
    subject = Message("the {language} text of {key!r}", language=language.name, key=key)
    related = [Related(original.texts.text_place(original.position), Message("this is the source text"))]
    if added and dropped:
        for placeholder in added:
            written, place = texts.written(index, placeholder), texts.placeholder_place(index, placeholder)
            message = Message(
                "{text} has {written}, where its source has {meant}",
                text=subject,
                written=written,
                meant=dropped,
            )
            help = Message("write the placeholder just as the source does")
            fixes = [change_to(place, meant) for meant in dropped]
            found.wrong.append(
                Finding(place, message, help, related, fixes, subject=(language.name, written))
            )
    elif added:
        extra = list(dict.fromkeys(texts.written(index, placeholder) for placeholder in added))
        message = Message("{text} has {written}, which its source lacks", text=subject, written=extra)
        help = Message("delete it, unless the game supplies it")
        found.uneven.append(Finding(at, message, help, related, subject=(language.name, *extra)))
    elif dropped and original.placeholders and not texts.translation.is_plural(key):
        message = Message("{text} lacks {meant}, which its source has", text=subject, meant=dropped)
        help = Message("add {keys!r}", keys=dropped)
        found.uneven.append(Finding(at, message, help, related, subject=(language.name, *dropped)))
