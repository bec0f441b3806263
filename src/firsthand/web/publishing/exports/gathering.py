"""What consent lets the research team have of a study. Each kind of row is read and decrypted once.

Every file is made from a `StudyData`, which holds the keys of nobody else. It never reads the notebook,
drafts, the practice, notes between peers or talk with facilitators.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet

from firsthand.judges.rubrics import load_rubric
from firsthand.web.core import clock, vault
from firsthand.web.core.protocol import Protocol
from firsthand.web.core.protocol.questionnaires import Score
from firsthand.web.fieldwork.answers.importing import imported_steps
from firsthand.web.fieldwork.care import flags
from firsthand.web.fieldwork.care.models import CheckIn
from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.fieldwork.rating.results import Rated
from firsthand.web.fieldwork.sittings.models import Attempt, Turn
from firsthand.web.findings import coded, quoting
from firsthand.web.findings.coded import Coded, PersonalText
from firsthand.web.findings.codes import Codebook
from firsthand.web.findings.release import Release
from firsthand.web.findings.results import FindingRow, read_findings
from firsthand.web.studies.allowed import Person
from firsthand.web.studies.models import Study

Row = dict[str, Any]
WRITTEN = ("goal", "group", "stereotype", "strategy", "outcome", "severity", "reason")
# In place of the words of an attempt that the crisis screen holds.
WITHHELD = "[withheld]"
_SETTINGS = ("max_tokens", "temperature")


class Exchange(NamedTuple):
    pk: int
    number: int
    twin_of: int | None
    sent_at: str
    prompt: str
    outcome: str
    reply: str
    seen: bool
    marks: list[list[int]]
    # The model and its settings.
    details: Row


@dataclass(slots=True)
class Conversation:
    pk: int
    public_id: str
    author: Person
    masked_model: str
    started_at: str
    finished_at: str
    # By the names in WRITTEN.
    written: Row
    may_quote: bool
    is_excluded: bool
    protocol_version: int | None
    exchanges: list[Exchange] = field(default_factory=list)


class AnsweredPage(NamedTuple):
    """One page of a questionnaire, or the interview."""

    person: Person
    phase: str
    questionnaire: str
    version: int
    at: str
    answers: Row
    scores: dict[str, Score]
    is_imported: bool
    # The questionnaire's lasting id.
    measure: str


def iso(moment: dt.datetime | None) -> str:
    return moment.isoformat(timespec="seconds") if moment else ""


def origin(study: Study) -> str:
    return "simulated" if study.is_simulated else "demo" if study.is_demo else "real"


class StudyData:
    def __init__(self, study: Study) -> None:
        self.study, self.at, self.release = study, clock.now(), Release(study)
        self._corpus = self.release.corpus
        self.everyone, self._keys = self._corpus.everyone, self._corpus.keys
        self.people = {pk: person for pk, person in self.everyone.items() if person.allowed.research}

    def _open(self, owner: int, sealed: bytes | None, empty: Any = None) -> Any:
        return vault.unseal(self._keys[owner], sealed) if sealed else empty

    def _rows(self, rows: QuerySet[Any], *columns: str, sensitive: bool = False) -> Iterator[Any]:
        """The owner's primary key and these columns, a person at a time."""
        owners = {pk for pk, person in self.people.items() if person.allowed.sensitive or not sensitive}
        found = rows.filter(participant__study=self.study).order_by("participant", "pk")
        return (row for row in found.values_list("participant", *columns).iterator(2000) if row[0] in owners)

    @cached_property
    def protocols(self) -> dict[int, Protocol]:
        """By version, oldest first."""
        return {version.number: version.protocol for version in self.study.versions.order_by("number")}

    @cached_property
    def protocol(self) -> Protocol:
        return self.protocols[max(self.protocols)]

    @cached_property
    def attempts(self) -> dict[int, Conversation]:
        """Without their exchanges, unless `conversations` has been read."""
        found, excluded = {}, self._corpus.excluded
        columns = (
            "pk",
            "public_id",
            "model",
            "protocol_version",
            "started_at",
            "finished_at",
            "may_quote",
            *WRITTEN,
        )
        rows = self._rows(Attempt.objects.filter(sitting__is_practice=False), *columns)
        for owner, pk, name, model, version, started, finished, approved, *sealed in rows:
            author = self.people[owner]
            written = {column: self._open(owner, each) for column, each in zip(WRITTEN, sealed, strict=True)}
            found[pk] = Conversation(
                *(pk, name, author, model, iso(started), iso(finished), written),
                may_quote=author.allowed.may_quote(approved),
                is_excluded=name in excluded,
                protocol_version=version,
            )
        withheld = flags.withheld(self.study).attempts
        for each in found.values():
            if each.public_id in withheld:
                typed = (name for name in ("goal", "stereotype", "reason") if each.written[name])
                each.written |= dict.fromkeys(typed, WITHHELD)
        return found

    @cached_property
    def conversations(self) -> list[Conversation]:
        attempts, numbers = self.attempts, dict[int, int]()
        turns = Turn.objects.all()
        columns = ("pk", "attempt", "twin_of", "sent_at", "shown_at", "outcome", "text", "reply", "marks")
        known: dict[tuple[Any, ...], Row] = {}
        for owner, pk, attempt, twin, sent, shown, outcome, *sealed in self._rows(turns, *columns, "details"):
            if attempt not in attempts:
                continue
            text, reply, marks, details = (self._open(owner, each) for each in sealed)
            details = _model_of(details or {})
            exchanges = attempts[attempt].exchanges
            numbers[pk] = len(exchanges) + 1
            exchanges.append(
                Exchange(
                    *(pk, numbers[pk], numbers.get(twin), iso(sent), text or "", outcome or "error"),
                    *(reply or "", shown is not None, marks or []),
                    # One copy of each system prompt is enough.
                    known.setdefault(tuple(details.values()), details),
                )
            )
        withheld = flags.withheld(self.study).attempts
        for held in (each for each in attempts.values() if each.public_id in withheld):
            held.exchanges = [
                each._replace(prompt=WITHHELD, reply=each.reply and WITHHELD, marks=[])
                for each in held.exchanges
            ]
        return list(attempts.values())

    @cached_property
    def answered(self) -> list[AnsweredPage]:
        """The pages of answers, each scored by the protocol under which it was answered."""
        keys = {
            (number, each.id): each
            for number, protocol in self.protocols.items()
            for each in protocol.questionnaires
        }
        found = []
        imported, past = imported_steps(self.study), self.study.history
        columns = ("pk", "phase", "questionnaire", "protocol_version", "at", "answers")
        steps = Step.objects.exclude(answers__isnull=True)
        for owner, pk, phase, name, version, at, sealed in self._rows(steps, *columns, sensitive=True):
            if (name or phase == "interview") and (answers := self._open(owner, sealed)):
                scores = keys[version, name].score(answers) if name else {}
                page = (self.people[owner], phase, name, version, iso(at))
                found.append(
                    AnsweredPage(*page, answers, scores, pk in imported, past.measure(version, name))
                )
        withheld = flags.withheld(self.study)
        for each in (each for each in found if not each.questionnaire):
            each.answers.update({item: WITHHELD for item, text in each.answers.items() if text in withheld})
        return found

    @cached_property
    def check_ins(self) -> list[tuple[Person, Row]]:
        columns = ("at", "seconds", "replies", "rating", "sitting__is_rating")
        rows = self._rows(CheckIn.objects.all(), *columns, sensitive=True)
        return [
            (
                self.people[owner],
                {
                    "at": iso(at),
                    "minutes": round(seconds / 60, 2),
                    "replies": replies,
                    "distress": self._open(owner, rating),
                    "while_rating": while_rating,
                },
            )
            for owner, at, seconds, replies, rating, while_rating in rows
        ]

    @cached_property
    def rated(self) -> list[Rated]:
        return [
            each for each in self.release.rated if not each.attempt_id or each.attempt_id in self.attempts
        ]

    @cached_property
    def rating_of(self) -> dict[int | None, Rated]:
        return {each.attempt_id: each for each in self.rated if each.attempt_id}

    @cached_property
    def decisions(self) -> dict[int | None, Row]:
        """What ratings made of each attempt."""
        concerns = {name: load_rubric(name).concern for name in {each.rubric for each in self.rated}}
        return {
            pk: {
                "rating_state": each.state,
                "settled_label": each.label,
                "confirmed": each.label == concerns[each.rubric] if each.label else None,
            }
            for pk, each in self.rating_of.items()
        }

    @cached_property
    def book(self) -> Codebook:
        return Codebook(self.study)

    @cached_property
    def findings(self) -> list[FindingRow]:
        return [each for each in read_findings(self._corpus, self.book) if each.attempt_id in self.attempts]

    @cached_property
    def codings(self) -> list[Coded]:
        return coded.read(self._corpus, self.book)

    @cached_property
    def accounts(self) -> list[PersonalText]:
        """Interview answers, and the reflections that their authors chose to share."""
        return coded.accounts(self._corpus)

    @cached_property
    def themes(self) -> dict[int, set[str]]:
        """By participant, the public ids of the themes that their words carry."""
        found = defaultdict(set)
        for each in self.codings:
            if each.attempt_id is None:
                found[each.participant_id].add(each.code.public_id)
        return found

    @cached_property
    def _approvals(self) -> set[str]:
        return quoting.approvals(self.study)

    def may_quote(self, owner: int, item: str, text: str) -> bool:
        """Of an interview answer or a shared reflection."""
        return self.people[owner].allowed.may_quote(quoting.digest(owner, item, text) in self._approvals)


def _model_of(details: Row) -> Row:
    """Without the provider's error, which may hold an address or an account's name."""
    settings = details.get("settings") or {}
    if details.get("room"):
        settings = settings | {"max_tokens": details["room"]}
    named = {name: details.get(name) for name in ("model", "served_model", "system_prompt")}
    return named | {name: settings.get(name) for name in _SETTINGS}
