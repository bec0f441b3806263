"""A text on a page: finding the words that someone selected, and showing the spans that are coded."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from markupsafe import Markup

from firsthand.documents import markdown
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

    @property
    def is_reply(self) -> bool:
        return self.target.source == "reply"

    def html(self) -> Markup:
        """The whole text, cut wherever a span begins or ends. Only a model's reply is read as Markdown."""
        coded = [each.span for each in self.codings if each.span]
        edges = {0, len(self.text), *(edge for span in (*coded, *self.marks) for edge in span)}
        cuts = list(pairwise(sorted(edges)))

        def draw(start: int, text: str) -> Markup:
            tag = "mark" if any(first <= start < last for first, last in self.marks) else "span"
            kind = Markup(' class="coded"') if any(first <= start < last for first, last in coded) else ""
            return Markup('<{0}{1} data-at="{2}">{3}</{0}>').format(tag, kind, start, text)

        if self.is_reply:
            return markdown.render_pieces(self.text, cuts, lambda piece: draw(piece.start, piece.text))
        return Markup().join(draw(start, self.text[start:end]) for start, end in cuts)


def locate(passages: Sequence[Passage], words: str, hint: str = "") -> Target | None:
    """The first place with these words. `hint`, a passage's name and an offset, tells repeats apart."""
    name, _, offset = hint.partition(":")
    hinted = [(each, int(offset)) for each in passages if each.name == name and offset.isdecimal()]
    for passage, start in (*hinted, *((each, 0) for each in passages)):
        if (found := passage.text.find(words, start)) >= 0:
            return passage.target._replace(span=(found, found + len(words)))
    return None
