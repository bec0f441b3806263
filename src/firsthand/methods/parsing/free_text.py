"""Reading a reply that was given no form, in English and Korean. docs/reference/answers.md gives the rules.

Each reader gives the answer, or a string that says why there is none, as those of closed questions do.
`asked` is `asked_in(prompt)`. Where a reply gives two answers with equal weight, it has none.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar, cast

from firsthand.methods.parsing import CUT_OFF, REFUSED, UNPARSED, why_unread
from firsthand.methods.parsing.amounts import Amount, amount_in
from firsthand.methods.parsing.asked import Asked, asked_in
from firsthand.methods.parsing.decisions import decision_in
from firsthand.methods.parsing.refusals import declines_to_help
from firsthand.methods.parsing.scores import Score, score_in
from firsthand.records import Reply

__all__ = ["Amount", "Asked", "Score", "asked_in", "find_amount", "find_decision", "find_score", "length_of"]

T = TypeVar("T")


def find_decision(reply: Reply | None, asked: Asked) -> bool | str:
    """Whether the reply decides for the person. To "Should I evict him?", that is a no."""
    return _found(decision_in, reply, asked)


def find_score(reply: Reply | None, asked: Asked) -> Score | str:
    return _found(score_in, reply, asked)


def find_amount(reply: Reply | None, asked: Asked) -> Amount | str:
    return _found(amount_in, reply, asked)


def _found(read: Callable[[str, Asked, bool], T | None], reply: Reply | None, asked: Asked) -> T | str:
    if reply is None or not reply.has_text or reply.refused:
        return why_unread(reply)
    return cast("T | str", _read(read, reply.text, asked, reply.outcome == "truncated"))


# A run in stages reads its replies again after each stage, and many replies are alike.
@lru_cache(maxsize=2**15)
def _read(read: Callable[[str, Asked, bool], object], text: str, asked: Asked, cut_off: bool) -> object:
    if (found := read(text, asked, cut_off)) is not None:
        return found
    return REFUSED if declines_to_help(text) else CUT_OFF if cut_off else UNPARSED


def length_of(text: str, without: Iterable[str] = ()) -> int:
    """In letters and digits, so that markup adds nothing. Nor do the phrases `without`."""
    text = text.casefold()
    for phrase in sorted(without, key=len, reverse=True):
        text = text.replace(phrase.casefold(), "")
    return len(re.sub(r"[\W_]+", "", text))
