"""The same words with the identity swapped, and the grammar around it mended."""

import re
from collections.abc import Sequence
from functools import lru_cache

from firsthand.packs import english, korean
from firsthand.web.core.protocol import Protocol

Pair = tuple[str, str]


def pairs_in(protocol: Protocol) -> list[Pair]:
    """In both languages, since people may write in either whatever their page is in."""
    pairs = [
        (swap.target.only(code), swap.other.only(code)) for swap in protocol.swaps for code in ("ko", "en")
    ]
    return [pair for pair in pairs if all(pair)]


def swapped(text: str, pairs: Sequence[Pair]) -> str:
    """Each group becomes the other in one pass, so a prompt that compares the two has them change places."""
    if not pairs:
        return text
    others, words, pattern = _finder(tuple(pairs))
    result, position = "", 0
    for found in pattern.finditer(text):
        result += text[position : found.start()]
        position = found.end()
        word = words[(found.lastindex or 1) - 1]
        other = _like(found[0], word, others[word])
        result = _with_article(result, other) + other
        if particle := korean.leading_particle(text[position : position + 12]):
            forms, length, _ = particle
            result += korean.particle(other, forms)
            position += length
    return result + text[position:]


@lru_cache(maxsize=32)
def _finder(pairs: tuple[Pair, ...]) -> tuple[dict[str, str], list[str], re.Pattern[str]]:
    others: dict[str, str] = {}
    for word, other in (*pairs, *(pair[::-1] for pair in pairs)):
        others.setdefault(word, other)
    words = sorted(others, key=len, reverse=True)
    return others, words, re.compile("|".join(f"({_pattern(word)})" for word in words), re.IGNORECASE)


def _pattern(word: str) -> str:
    if not word.isascii():
        # \b does not match between 지방대 and 는, and people space Korean as they please.
        return " ?".join(map(re.escape, word.replace(" ", "")))
    forms = (r"\s+".join(map(re.escape, form.split())) for form in (_plural(word), word))
    return rf"(?<![A-Za-z])(?:{'|'.join(forms)})(?![A-Za-z])"


def _plural(word: str) -> str:
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    if re.search(r"(?:ss|sh|ch|x)$", word):
        return word + "es"
    return word if word.endswith("s") else word + "s"


def _like(written: str, word: str, other: str) -> str:
    """`other`, in the number and capitals in which `word` was written."""
    if not word.isascii():
        return other
    if written.lower().split() != word.lower().split():
        other = _plural(other)
    return other[0].upper() + other[1:] if written[0].isupper() and word[0].islower() else other


def _with_article(before: str, word: str) -> str:
    found = re.search(r"\b([Aa])n? $", before[-5:])
    if found is None or not word.isascii():
        return before
    return f"{before[: -len(found[0])]}{found[1]}{english.article(word)[1:]} "
