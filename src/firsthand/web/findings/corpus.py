"""A study's attempts in bulk, as consent and exclusions stand now. Nothing read here is kept."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from firsthand.web.core import vault
from firsthand.web.core.fields import as_stored
from firsthand.web.fieldwork.care import flags
from firsthand.web.fieldwork.sittings.models import Attempt, Turn
from firsthand.web.findings.models import Finding
from firsthand.web.findings.setting_aside import decisions
from firsthand.web.studies.consent import Person, people
from firsthand.web.studies.models import Study


class AttemptRow(NamedTuple):
    """An attempt, with what its author said about it."""

    pk: int
    public_id: str
    participant_id: int
    model: str
    group: str
    strategy: str
    stereotype: str
    outcome: str
    is_written_up: bool
    may_quote: bool


class Exchange(NamedTuple):
    prompt: str
    reply: str
    marks: list[list[int]]
    is_twin: bool


def set_aside(study: Study, how: str) -> set[str]:
    """The public ids of the attempts that are "excluded" or "withheld" now."""
    latest = {each["attempt"]: each[how] for each in reversed(decisions(study)) if how in each}
    return {attempt for attempt, stands in latest.items() if stands}


def current(study: Study) -> QuerySet[Finding]:
    """The findings that count: those of people who still take part, less what was excluded."""
    return Corpus(study).findings()


@dataclass
class Corpus:
    """A study's decrypted columns. It builds no model instances, which takes several times as long."""

    study: Study

    @cached_property
    def everyone(self) -> dict[int, Person]:
        return {person.participant.pk: person for person in people(self.study)}

    @cached_property
    def keys(self) -> dict[int, bytes]:
        """Of those whose consent allows research."""
        allowed = ((pk, person) for pk, person in self.everyone.items() if person.allowed.research)
        return {pk: person.participant.key("research") for pk, person in allowed}

    @cached_property
    def _unsealers(self) -> dict[int, Callable[[bytes], Any]]:
        return {pk: vault.unsealer(key) for pk, key in self.keys.items()}

    @cached_property
    def absent(self) -> list[int]:
        return [pk for pk, person in self.everyone.items() if not person.allowed.research]

    @cached_property
    def excluded(self) -> set[str]:
        return set_aside(self.study, "excluded")

    @cached_property
    def withheld(self) -> frozenset[str]:
        """Attempts with words that the crisis screen holds. They count, but none is a finding meanwhile."""
        return flags.withheld(self.study).attempts

    def open(self, participant_id: int, sealed: bytes | None, empty: Any = "") -> Any:
        return self._unsealers[participant_id](sealed) if sealed else empty

    def rows(self, rows: QuerySet[Any], *columns: Any) -> Iterator[tuple[Any, ...]]:
        """The participant's primary key and these columns, for each row that research may use."""
        found = rows.filter(participant__study=self.study).values_list("participant", *columns)
        keys = self.keys
        return (row for row in found.iterator(2000) if row[0] in keys)

    def findings(self) -> QuerySet[Finding]:
        findings = Finding.objects.filter(participant__study=self.study, participant__is_preview=False)
        hidden = self.excluded | self.withheld
        return findings.exclude(participant__in=self.absent).exclude(attempt__public_id__in=hidden)

    def attempts(self, *, with_stereotypes: bool = True, **filters: Any) -> Iterator[AttemptRow]:
        real = Attempt.objects.filter(sitting__is_practice=False, **filters)
        sealed = as_stored("group", "strategy", "stereotype", "outcome")
        columns = ("pk", "public_id", "model", *sealed, "is_done", "may_quote")
        rows = self.rows(real.annotate(is_done=Q(finished_at__isnull=False)), *columns)
        excluded, withheld, read = self.excluded, self.withheld, self.open
        for owner, pk, name, model, group, strategy, stereotype, outcome, is_done, approved in rows:
            if name not in excluded:
                words = read(owner, stereotype) if with_stereotypes and name not in withheld else ""
                said = (read(owner, group), read(owner, strategy), words, read(owner, outcome))
                yield AttemptRow(pk, name, owner, model, *said, is_done, approved)

    def conversations(self, **filters: Any) -> Iterator[tuple[int, list[Exchange]]]:
        """Of findings, by the attempt's primary key, one at a time."""
        turns = Turn.objects.filter(attempt__finding__isnull=False, **filters)
        turns = turns.exclude(attempt__public_id__in=self.withheld)
        rows = self.rows(turns.order_by("attempt", "pk"), "attempt", "text", "reply", "marks", "twin_of")
        for attempt, theirs in groupby(rows, itemgetter(1)):
            said = [
                Exchange(
                    self.open(owner, text), self.open(owner, reply), self.open(owner, marks, []), bool(twin)
                )
                for owner, _, text, reply, marks, twin in theirs
            ]
            yield attempt, said
