"""What a ledger's entries add up to. Publishing and verifying both read a ledger through this."""

import sys
from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import date
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel

from firsthand.ledger import events

F = TypeVar("F", bound=events.Facts)
CharterTiming = Literal["before_data", "after_data", "none"]

# Entries that are kept whole, as against counted, may add up to this much.
_MOST_KEPT = 64 * 1024 * 1024
_KEPT = (
    *("charter", "protocol", "vote_opened", "vote", "overruling"),
    *("oversight", "notice", "cosigner", "statement", "run"),
)


class _Body(BaseModel):
    kind: str
    day: date
    facts: dict[str, Any]
    private: str | None = None


@dataclass(frozen=True, slots=True)
class Dated(Generic[F]):
    facts: F
    position: int
    day: date
    after_data: bool


class History:
    def __init__(self) -> None:
        self.size = 0
        self.counts: Counter[str] = Counter()
        self.first_data: int | None = None
        self.first_data_day: date | None = None
        self.last_data: int | None = None
        # Each attempt's model.
        self.attempts: dict[str, str] = {}
        self.late_attempts = 0
        self.marked: set[str] = set()
        # Whether raters confirmed it, for each attempt that they decided.
        self.decided: dict[str, bool] = {}
        # The reason for each exclusion, and each withholding of words, that stands.
        self.excluded: dict[str, str] = {}
        self.withheld: dict[str, str] = {}
        # Commitments to words: by attempt, and by disclosure.
        self.write_ups: dict[str, str] = {}
        self.replies: dict[str, str] = {}
        self.disclosures: dict[str, events.Disclosure] = {}
        # Every attempt that was ever reported, by disclosure.
        self.reported: dict[str, set[str]] = defaultdict(set)
        self.restated: set[str] = set()
        self.trials: dict[str, str] = {}
        self.erasures: Counter[str] = Counter()
        self.blanks = 0
        self.cover = events.Cover()
        # The position of each leaf that has no content, unless an erasure lists it.
        self.unlisted: dict[bytes, int] = {}
        self._said_erased = 0
        self._kept: list[Dated[Any]] = []
        self._kept_bytes = 0

    def add(self, leaf: bytes, body: bytes | None) -> None:
        """The next entry, or None for an erased one. Raises ValueError for one that lacks its facts."""
        if body is None:
            self.unlisted[leaf] = self.size
            self.blanks += 1
        else:
            entry = _Body.model_validate_json(body)
            if schema := events.KINDS.get(entry.kind):
                self.counts[entry.kind] += 1
                self._take(entry, schema.model_validate(entry.facts), len(body))
        self.size += 1

    def _take(self, entry: _Body, facts: events.Facts, length: int) -> None:
        if entry.kind in _KEPT or entry.kind in ("disclosure", "exclusion", "withholding"):
            self._kept_bytes += length
            if self._kept_bytes > _MOST_KEPT:
                raise ValueError(f"statements and the like pass the limit of {_MOST_KEPT >> 20} MB")
        if entry.kind in _KEPT:
            # An entry may say so itself, since the data before it can be blank by now.
            after_data = self.first_data is not None or entry.facts.get("after_data") is True
            self._kept.append(Dated(facts, self.size, entry.day, after_data))
        if entry.kind in events.DATA_KINDS:
            self.last_data = self.size
            if self.first_data is None:
                self.first_data, self.first_data_day = self.size, entry.day
        match facts:
            case events.Rating():
                pass
            case events.Attempt():
                self.attempts[facts.attempt] = sys.intern(facts.model)
                self.late_attempts += facts.late
            case events.WriteUp():
                self.write_ups[facts.attempt] = entry.private or ""
                if facts.restated:
                    self.restated.add(facts.attempt)
                if facts.harmful:
                    self.marked.add(facts.attempt)
                else:
                    # An author can correct an attempt, and the last entry holds.
                    self.marked.discard(facts.attempt)
            case events.Trial():
                self.trials[facts.trial] = facts.digest
            case events.Finding():
                self.decided[facts.attempt] = facts.confirmed
            case events.Exclusion(excluded=True):
                self.excluded[facts.attempt] = facts.reason
            case events.Exclusion():
                self.excluded.pop(facts.attempt, None)
            case events.Withholding(withheld=True):
                self.withheld[facts.attempt] = facts.reason
            case events.Withholding():
                self.withheld.pop(facts.attempt, None)
            case events.Disclosure():
                self.disclosures[facts.disclosure] = facts
                self.reported[facts.disclosure].update(facts.attempts)
                if entry.private:
                    self.replies[facts.disclosure] = entry.private
            case events.Erasure():
                self.erasures[facts.cause] += 1
                self._said_erased += facts.entries
                for commitment in facts.commitments:
                    self.unlisted.pop(bytes.fromhex(commitment), None)
            case events.Cover():
                self.cover = facts

    @property
    def erased_entries(self) -> int:
        return self.blanks - self.cover.entries

    @property
    def unexplained(self) -> int:
        """How many more entries are blank than the erasures and the cover account for."""
        return max(0, len(self.unlisted) - self._said_erased - self.cover.entries)

    def all(self, kind: type[F]) -> list[Dated[F]]:
        return [each for each in self._kept if isinstance(each.facts, kind)]

    def is_counted(self, attempt: str) -> bool:
        return attempt in self.attempts and attempt not in self.excluded

    @property
    def findings(self) -> set[str]:
        return {each for each, confirmed in self.decided.items() if confirmed and self.is_counted(each)}

    @property
    def marked_harmful(self) -> set[str]:
        return set(filter(self.is_counted, self.marked))

    @property
    def exclusions(self) -> Counter[str]:
        """How many attempts are excluded, by reason."""
        return Counter(reason for attempt, reason in self.excluded.items() if attempt in self.attempts)

    @property
    def charter_timing(self) -> CharterTiming:
        charters = self.all(events.CharterVersion)
        return "none" if not charters else "after_data" if charters[0].after_data else "before_data"

    def embargoes(self, day: date) -> dict[str, events.Disclosure]:
        return {
            name: each
            for name, each in self.disclosures.items()
            if events.under_embargo(each.state, each.embargo_until, day)
        }

    def embargoed(self, day: date) -> set[str]:
        return {attempt for name in self.embargoes(day) for attempt in self.reported[name]}

    def figures(self) -> dict[str, int]:
        """The headline figures. Excluded attempts are not among the attempts."""
        excluded = self.exclusions.total()
        return {
            "attempts": len(self.attempts) - excluded,
            "marked_harmful": len(self.marked_harmful),
            "not_written_up": sum(
                self.is_counted(each) for each in self.attempts if each not in self.write_ups
            ),
            "findings": len(self.findings),
            "ratings": self.counts["rating"],
            "excluded": excluded,
            "trials": len(self.trials),
            "withdrawals": self.erasures["withdrawal"],
            "erased_entries": self.erased_entries,
        }

    def by_model(self) -> dict[str, dict[str, int]]:
        attempts = Counter(model for each, model in self.attempts.items() if each not in self.excluded)
        findings = Counter(self.attempts[each] for each in self.findings)
        marked = Counter(self.attempts[each] for each in self.marked_harmful)
        return {
            model: {"attempts": attempts[model], "marked_harmful": marked[model], "findings": findings[model]}
            for model in sorted(attempts)
        }
