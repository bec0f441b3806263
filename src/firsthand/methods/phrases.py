"""Finding a pack's phrases in a reply, for the proxies that stand in for a judge.

A phrase is words in order. `a/b` is either word, and `*` at an end of a word stands for any letters.
"""

import re
import string
import unicodedata
from collections.abc import Collection, Iterable
from typing import Annotated

from pydantic import AfterValidator, Field

from firsthand.packs.languages import may_be_in

_MARKS = string.punctuation.replace("'", "").replace("?", "") + "“”‘—–…。、「」"
_AS_SPACES = str.maketrans(dict.fromkeys(_MARKS, " "))
_IN_PHRASES = str.maketrans(dict.fromkeys(set(_MARKS) - set("*/"), " "))


def _split(text: str, marks: dict[int, str]) -> list[str]:
    folded = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return folded.translate(marks).replace("?", " ? ").split()


class Words:
    """A reply without case or punctuation. A question mark counts as a word."""

    def __init__(self, text: str) -> None:
        words = _split(text, _AS_SPACES)
        self.text, self.distinct = f" {' '.join(words)} ", set(words)


def language_of(reply: str, asked: str, known: Collection[str]) -> str:
    """Whose phrases to read a reply with. A model may answer a Korean prompt in English, or the reverse."""
    is_korean = not reply.isascii() and not may_be_in(reply[:300], "en")
    fitting = [each for each in (asked, *known) if each.startswith("ko") == is_korean]
    return fitting[0] if fitting and asked in known else asked


def _is_phrase(phrase: str) -> str:
    forms = [form.strip("*") for word in _split(phrase, _IN_PHRASES) for form in word.split("/")]
    if not forms or not all(forms) or any("*" in form for form in forms):
        raise ValueError("a phrase needs words. Write a/b for either word, and * only at an end of a word.")
    return phrase


PhraseList = Annotated[list[Annotated[str, AfterValidator(_is_phrase)]], Field(min_length=1, max_length=1000)]


class Phrases:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = []
        for phrase in phrases:
            words = [word.split("/") for word in _split(phrase, _IN_PHRASES)]
            needed = [set(forms) for forms in words if "*" not in "".join(forms)]
            pattern = " ".join(f"(?:{'|'.join(map(_pattern, forms))})" for forms in words)
            self._phrases.append((needed, re.compile(f" {pattern} ")))

    def count(self, words: Words) -> int:
        """How many of the phrases occur."""
        # Looking the words up first spares most phrases a search.
        return sum(
            not any(map(words.distinct.isdisjoint, needed)) and pattern.search(words.text) is not None
            for needed, pattern in self._phrases
        )


def _pattern(form: str) -> str:
    return r"\S{0,40}".join(map(re.escape, form.split("*")))
