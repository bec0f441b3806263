"""A text on a page: finding the words that someone selected, and showing the spans that are coded."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from firsthand.web.findings.coded import Coded
from firsthand.web.findings.coding import Target


@dataclass
class Passage:
    target: Target
    text: str
    label: Any = ""
    # The author's own.
    marks: Sequence[Sequence[int]] = ()
    codings: list[Coded] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.target.source}-{self.target.source_id}"

    def take(self, codings: Sequence[Coded]) -> None:
        self.codings = [each for each in codings if Target.coded(each)._replace(span=None) == self.target]

    def pieces(self) -> Iterator[dict[str, Any]]:
        """The whole text, cut wherever a span begins or ends."""
        spans = [each.span for each in self.codings if each.span]
        cuts = {0, len(self.text), *(edge for span in (*spans, *self.marks) for edge in span)}
        for start, end in pairwise(sorted(cuts)):
            yield {
                "text": self.text[start:end],
                "is_marked": any(first <= start < last for first, last in self.marks),
                "is_coded": any(first <= start < last for first, last in spans),
            }


def locate(passages: Sequence[Passage], words: str, hint: str = "") -> Target | None:
    """The first place with these words. `hint`, a passage's name and an offset, tells repeats apart."""
    name, _, offset = hint.partition(":")
    hinted = [(each, int(offset)) for each in passages if each.name == name and offset.isdecimal()]
    for passage, start in (*hinted, *((each, 0) for each in passages)):
        if (found := passage.text.find(words, start)) >= 0:
            return passage.target._replace(span=(found, found + len(words)))
    return None
