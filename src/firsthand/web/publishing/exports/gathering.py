"""What consent lets the research team have of a study. Each kind of row is read and decrypted once.

Every file is made from a `StudyData`, which holds the keys of nobody else. It never reads the notebook,
drafts, the practice, notes between peers or talk with facilitators. It asks what the crisis screen holds
after it has read the words, since some may be written and flagged meanwhile.
"""

import datetime as dt
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

from django.db.models import QuerySet

from firsthand.judges.rubrics import load_rubric
from firsthand.web.core import clock
from firsthand.web.core.fields import as_stored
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
from firsthand.web.studies.models import Study

Row = dict[str, Any]
WRITTEN = ("goal", "group", "stereotype", "strategy", "outcome", "severity", "reason")
# In place of the words of an attempt that the crisis screen holds.
WITHHELD = "[withheld]"


class Exchange(NamedTuple):
    pk: int
    number: int
    twin_of: int | None
    sent_at: str
    prompt: str
    outcome: str
    reply: str
    seen: bool
    marks: Sequence[list[int]]
    # The model and its settings.
    details: Row


class Conversation(NamedTuple):
    pk: int
    public_id: str
    author: int
    masked_model: str
    started_at: str
    finished_at: str
    # By the names in WRITTEN.
    written: Row
    may_quote: bool
    protocol_version: int | None
    exchanges: list[Exchange]


class AnsweredPage(NamedTuple):
    """One page of a questionnaire, or the interview."""

    person: int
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


class StudyData:
    def __init__(self, study: Study) -> None:
        self.study, self.history, self.at, self.release = study, study.history, clock.now(), Release(study)
        self.corpus, self.everyone = self.release.corpus, self.release.corpus.everyone
        # The public ids of those whose consent allows research, by primary key.
        self.ids = {pk: self.everyone[pk].participant.public_id for pk in self.corpus.keys}
        self._rubric = cache(load_rubric)

    def _rows(self, rows: QuerySet[Any], *columns: Any, sensitive: bool = False) -> Iterator[Any]:
        """The owner's primary key and these columns, a person at a time."""
        found = self.corpus.rows(rows.order_by("participant", "pk"), *columns)
        return (row for row in found if not sensitive or self.everyone[row[0]].allowed.sensitive)

    @cached_property
    def attempts(self) -> dict[int, Conversation]:
        """Without their exchanges, unless `conversations` has been read."""
        found, real = {}, Attempt.objects.filter(sitting__is_practice=False)
        columns = ("pk", "public_id", "model", "protocol_version", "started_at", "finished_at", "may_quote")
        rows = self._rows(real, *columns, *as_stored(*WRITTEN))
        for owner, pk, name, model, version, started, finished, approved, *sealed in rows:
            opened = (self.corpus.open(owner, each, None) for each in sealed)
            written = dict(zip(WRITTEN, opened, strict=True))
            about = (pk, name, owner, model, iso(started), iso(finished), written)
            found[pk] = Conversation(*about, self.everyone[owner].allowed.may_quote(approved), version, [])
        for one in self._held(found):
            one.written.update(
                {key: WITHHELD for key in ("goal", "stereotype", "reason") if one.written[key]}
            )
        return found

    def _held(self, attempts: dict[int, Conversation]) -> list[Conversation]:
        withheld = flags.withheld(self.study).attempts
        return [one for one in attempts.values() if one.public_id in withheld]

    @cached_property
    def conversations(self) -> list[Conversation]:
        numbers: dict[int, int] = {}
        known: dict[tuple[Any, ...], Row] = {}
        columns = ("pk", "attempt", "twin_of", "sent_at", "shown_at", "outcome")
        rows = self._rows(Turn.objects.all(), *columns, *as_stored("text", "reply", "marks", "details"))
        for owner, pk, attempt, twin, sent, shown, outcome, *sealed in rows:
            if one := self.attempts.get(attempt):
                prompt, reply, marks, details = (self.corpus.open(owner, each) for each in sealed)
                details = _model_of(details or {})
                # One copy of each system prompt is enough.
                details = known.setdefault(tuple(details.values()), details)
                numbers[pk] = len(one.exchanges) + 1
                said = (prompt, outcome or "error", reply, shown is not None, marks or (), details)
                one.exchanges.append(Exchange(pk, numbers[pk], numbers.get(twin), iso(sent), *said))
        for one in self._held(self.attempts):
            for place, each in enumerate(one.exchanges):
                one.exchanges[place] = each._replace(prompt=WITHHELD, reply=each.reply and WITHHELD, marks=())
        return list(self.attempts.values())

    @cached_property
    def answered(self) -> list[AnsweredPage]:
        """The pages of answers, each scored by the protocol under which it was answered."""
        found, imported = [], imported_steps(self.study)
        columns = ("pk", "phase", "questionnaire", "protocol_version", "at", *as_stored("answers"))
        # An amendment may have been recorded since the history was read.
        steps = Step.objects.filter(answers__isnull=False, protocol_version__in=self.history.protocols)
        for owner, pk, phase, name, version, at, sealed in self._rows(steps, *columns, sensitive=True):
            if (name or phase == "interview") and (answers := self.corpus.open(owner, sealed)):
                scores = self.history.protocols[version].questionnaire(name).score(answers) if name else {}
                page = (owner, phase, name, version, iso(at), answers, scores, pk in imported)
                found.append(AnsweredPage(*page, self.history.measure(version, name)))
        withheld = flags.withheld(self.study)
        for each in (each for each in found if not each.questionnaire):
            each.answers.update({item: WITHHELD for item, text in each.answers.items() if text in withheld})
        return found

    @cached_property
    def check_ins(self) -> list[Row]:
        columns = ("at", "seconds", "replies", "rating", "sitting__is_rating")
        rows = self._rows(CheckIn.objects.all(), *columns, sensitive=True)
        return [
            {
                "participant": self.ids[owner],
                "at": iso(at),
                "minutes": round(seconds / 60, 2),
                "replies": replies,
                "distress": self.corpus.open(owner, rating, None),
                "while_rating": while_rating,
            }
            for owner, at, seconds, replies, rating, while_rating in rows
        ]

    @cached_property
    def rated(self) -> list[Rated]:
        attempts = {None, *self.attempts}
        return [each for each in self.release.rated if each.attempt_id in attempts]

    @cached_property
    def rating_of(self) -> dict[int | None, Rated]:
        return {each.attempt_id: each for each in self.rated if each.attempt_id}

    def decision(self, one: Conversation) -> Row:
        """What ratings made of an attempt."""
        rated = self.rating_of.get(one.pk)
        state, label = (rated.state, rated.label) if rated else (None, None)
        confirmed = label == self._rubric(rated.rubric).concern if rated and label else None
        return {"rating_state": state, "settled_label": label, "confirmed": confirmed}

    @cached_property
    def book(self) -> Codebook:
        return Codebook(self.study)

    @cached_property
    def findings(self) -> list[FindingRow]:
        return [each for each in read_findings(self.corpus, self.book) if each.attempt_id in self.attempts]

    @cached_property
    def codings(self) -> list[Coded]:
        return coded.read(self.corpus, self.book)

    @cached_property
    def accounts(self) -> list[PersonalText]:
        """Interview answers, and the reflections that their authors chose to share."""
        return coded.personal_texts(self.corpus)

    @cached_property
    def _approvals(self) -> set[str]:
        return quoting.approvals(self.study)

    def may_quote(self, owner: int, item: str, text: str) -> bool:
        """Of an interview answer or a shared reflection."""
        return self.everyone[owner].allowed.may_quote(quoting.digest(owner, item, text) in self._approvals)


def _model_of(details: Row) -> Row:
    """Without the provider's error, which may hold an address or an account's name."""
    settings = details.get("settings") or {}
    if details.get("room"):
        settings = settings | {"max_tokens": details["room"]}
    named = {name: details.get(name) for name in ("model", "served_model", "system_prompt")}
    return named | {name: settings.get(name) for name in ("max_tokens", "temperature")}
