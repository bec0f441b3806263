"""Sentences as data, so that they can be put into the reader's language last.

Every function here that makes `Words` gives English text, which is what machine-read files hold.
`translated` gives the same in another language. An f-string, `+` or `str.join` loses that.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from string import Formatter

from firsthand.analysis import catalogues
from firsthand.analysis.catalogues import ENGLISH
from firsthand.packs import Group, korean

# A particle follows the word inside these.
_CLOSING = re.compile(r"[’”」』)\]]*")


class Words(str):
    """English text that knows how to say itself in another language."""

    in_language: Callable[[str], str]
    in_browser: str | None = None


def phrased(in_language: Callable[[str], str]) -> Words:
    """For text that each language works out for itself, such as a date."""
    words = Words(in_language(ENGLISH))
    words.in_language = in_language
    return words


def translated(text: str, language: str) -> str:
    """Plain text, such as a user's own, stays as it is."""
    return text.in_language(language) if isinstance(text, Words) and language != ENGLISH else text


def say(template: str, /, **values: object) -> Words:
    """`template` is a whole sentence or title with named slots. Values are never read as templates."""
    return phrased(partial(_said, "", template, values))


def say_as(context: str, template: str, /, **values: object) -> Words:
    """For short text that English uses in two senses. `context` tells them apart for a translator."""
    return phrased(partial(_said, context, template, values))


def say_count(one: str, many: str, number: int, /, **values: object) -> Words:
    """A sentence whose form depends on a count, which fills the slot `{number}`."""
    return phrased(partial(_counted, one, many, number, {"number": f"{number:,}", **values}))


def message(template: str) -> str:
    """Marks a template for the catalogues, where it is chosen from a table and filled later."""
    return template


def term(text: str) -> Words:
    """Stored text, such as a reason or a built-in pack's title. It is translated if a catalogue has it."""
    return text if isinstance(text, Words) else phrased(partial(_looked_up, text, {}))


def restated(sentence: str) -> Words:
    """The same for a stored sentence whose slots were filled before it was stored."""
    return phrased(partial(_restated, sentence))


def labelled(text: str, labels: Mapping[str, str]) -> Words:
    """The same for text that brings its own translations, by language."""
    return phrased(partial(_looked_up, text, labels))


def title_of(group: Group) -> Words:
    return labelled(group.title, group.labels)


def instruction(in_terminal: Words, in_browser: str) -> Words:
    """A whole text that names a command, with its twin that names the server's button."""
    in_terminal.in_browser = in_browser
    return in_terminal


def language_name(code: str) -> Words:
    return phrased(partial(_language_name, code))


def joined(separator: str, parts: Iterable[str]) -> Words:
    return phrased(partial(_joined, separator, tuple(parts)))


def capital(text: str) -> Words:
    return phrased(partial(_capital, text))


def within(what: str, cut: tuple[str, str] | None) -> str:
    if cut is None:
        return what
    return say("{what} ({cut}: {value})", what=what, cut=term(cut[0]), value=cut_value(cut))


def cut_value(cut: tuple[str, str]) -> str:
    return language_name(cut[1]) if cut[0] == "language" else term(cut[1])


def _said(context: str, template: str, values: Mapping[str, object], language: str) -> str:
    return filled(catalogues.template(language, template, context), values, language)


def _counted(one: str, many: str, number: int, values: Mapping[str, object], language: str) -> str:
    return filled(catalogues.plural_template(language, one, many, number), values, language)


def _looked_up(text: str, labels: Mapping[str, str], language: str) -> str:
    return labels.get(language) or catalogues.template(language, text)


def _restated(sentence: str, language: str) -> str:
    template, values = catalogues.source_of(language, sentence)
    if not values:
        return catalogues.template(language, sentence)
    return _said("", template, {slot: term(value) for slot, value in values.items()}, language)


def _language_name(code: str, language: str) -> str:
    from babel import Locale

    name: str = Locale.parse(language).languages.get(code, code)
    return name


def _joined(separator: str, parts: Iterable[str], language: str) -> str:
    return translated(separator, language).join(translated(part, language) for part in parts)


def _capital(text: str, language: str) -> str:
    text = translated(text, language)
    return text[:1].upper() + text[1:]


def filled(template: str, values: Mapping[str, object], language: str) -> str:
    if language == ENGLISH:
        return str.format_map(template, values)
    text = ""
    for literal, slot, form, _ in Formatter().parse(template):
        text += _with_particle(text, literal) if text and language == "ko" else literal
        if slot is not None:
            value = values[slot]
            text += format(translated(value, language) if isinstance(value, str) else value, form or "")
    return text


def _with_particle(before: str, after: str) -> str:
    """`after`, with any particle that opens it in the form that suits the end of `before`."""
    rest = _CLOSING.sub("", after, count=1)
    closing = after.removesuffix(rest)
    if not (found := korean.leading_particle(rest)):
        return after
    forms, length, _ = found
    return closing + korean.particle(before + closing, forms) + rest[length:]
