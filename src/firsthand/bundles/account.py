"""A ledger's history, with what raters and moderators did. Reports and their checks both count from this."""

import sys
from collections import Counter
from typing import Any

from pydantic import BaseModel

from firsthand.ledger import events
from firsthand.ledger.history import History

MODERATION = "moderation"


class Hiding(events.Facts):
    """An organiser hid a proposal or a comment, or showed it again."""

    post: events.Id
    reason: str
    hidden: bool = True


class _Kind(BaseModel):
    kind: str
    facts: dict[str, Any]


class Account(History):
    def __init__(self) -> None:
        super().__init__()
        # By attempt. An erased rating is in neither.
        self.first_label: dict[str, str] = {}
        self.contested: set[str] = set()
        self.run_ratings = 0
        self._lost: set[str] = set()
        # The reason for each hiding that stands, by post.
        self.hidden_posts: dict[str, str] = {}

    def add(self, leaf: bytes, body: bytes | None) -> None:
        super().add(leaf, body)
        # Looked for first, since parsing a million entries twice would double the time.
        if body and MODERATION.encode() in body:
            entry = _Kind.model_validate_json(body)
            if entry.kind == MODERATION:
                hiding = Hiding.model_validate(entry.facts)
                self.hidden_posts.pop(hiding.post, None)
                if hiding.hidden:
                    self.hidden_posts[hiding.post] = hiding.reason[:500]

    def _take(self, entry: Any, facts: events.Facts, length: int) -> None:
        if isinstance(facts, events.Rating):
            if facts.attempt is None:
                self.run_ratings += 1
            elif self.first_label.setdefault(facts.attempt, sys.intern(facts.label)) != facts.label:
                self.contested.add(facts.attempt)
        elif isinstance(facts, events.Finding) and not facts.confirmed and self.decided.get(facts.attempt):
            self._lost.add(facts.attempt)
        super()._take(entry, facts, length)

    @property
    def is_rated(self) -> bool:
        return bool(self.counts["rating"] or self.decided)

    @property
    def lapsed(self) -> set[str]:
        """Once confirmed, and no longer. They stay listed, so that no finding can be logged away."""
        return {each for each in self._lost if not self.decided[each] and self.is_counted(each)}

    @property
    def settled(self) -> set[str]:
        return set(filter(self.is_counted, self.decided)) - self.lapsed

    @property
    def to_list(self) -> set[str]:
        return super().to_list | self.lapsed

    @property
    def reasons_for_hiding(self) -> Counter[str]:
        return Counter(self.hidden_posts.values())

    def figures(self) -> dict[str, int]:
        """Each further figure is stated only where it applies, so that earlier bundles still verify."""
        figures = super().figures()
        if self.is_rated:
            settled, findings = self.settled, self.findings
            figures |= {
                "settled": len(settled),
                "unsettled": figures["attempts"] - len(settled),
                "marked_but_rejected": len((self.marked & settled) - findings),
                "contested": sum(map(self.is_counted, self.contested)),
                "findings_with_dissent": len(self.contested & findings),
                "lapsed": len(self.lapsed),
                "run_ratings": self.run_ratings,
            }
        if self.hidden_posts:
            figures["hidden_posts"] = len(self.hidden_posts)
        return figures
