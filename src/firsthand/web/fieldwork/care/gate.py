"""The care gate. Whatever shows a participant a reply, or changes their state, happens inside `visit`.

It holds their lock, so a second tab or a direct POST waits its turn and sees the same state.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from enum import StrEnum
from functools import cached_property
from typing import Any

from django.db.models import Model
from django.utils import timezone

from firsthand.web.core import clock, sql
from firsthand.web.core.protocol.history import History
from firsthand.web.fieldwork.care import duty, flags, rolling, rules
from firsthand.web.fieldwork.care.models import Alert, CareState, Ending, Incident, Pause, Sitting
from firsthand.web.studies import consent, journal, pay
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import (
    Participant,
    Purpose,
    Study,
    marked_protocol,
    new_public_id,
    version_mark,
)

LEASE = timedelta(seconds=15)
# Time is counted from stored moments, so a visit in which only time passed need not write every time.
_WRITE_TIME_EVERY = timedelta(seconds=20)
_ONLY_TIME = {"seen_at", "seconds", "waited", "spent", "counted_until"}
# The choices that every visit needs. The others are read when they are asked for.
_NEEDED = (Purpose.TAKING_PART, Purpose.MODEL_PROVIDER)
_LATEST = """(
    SELECT allowed FROM studies_consentchoice WHERE participant_id = %(who)s AND purpose = '{}'
    ORDER BY id DESC LIMIT 1
)"""
# The protocol in force, whether anyone is on duty, and the participant's flags, choices and state.
_STATE = f"""
    v.number, v.id, {{mark}}, EXISTS (SELECT 1 {duty.SEEN_SINCE}),
    EXISTS (SELECT 1 FROM care_flag WHERE writer_mark = %(writer)s), {", ".join(map(_LATEST.format, _NEEDED))}
    FROM studies_protocolversion v
    LEFT JOIN care_standing t ON t.participant_id = %(who)s
    LEFT JOIN care_sitting s ON s.id = t.sitting_id
    WHERE v.study_id = %(study)s ORDER BY v.number DESC LIMIT 1
"""


class Barrier(StrEnum):
    """Why the chat, or rating, is closed."""

    HELD = "held"
    NO_SITTING = "no_sitting"
    STUDY_PAUSED = "study_paused"
    CONSENT = "consent"
    PAUSED = "paused"
    CHECK_IN = "check_in"
    UNATTENDED = "unattended"


@contextmanager
def visit(participant: Participant | int, *, present: bool = True) -> Iterator["Visit"]:
    """Lock the participant, count the time that has passed, yield, and save.

    `present` is False when the request is not theirs. An exception undoes everything, so a refusal must be
    returned and not raised.
    """
    with locked(participant) as fresh:
        current = Visit(fresh)
        current.catch_up(present)
        yield current
        current._save()


class Visit:
    def __init__(self, participant: Participant) -> None:
        self.participant, self.now = participant, clock.now()
        values: dict[str, Any] = {"who": participant.pk, "writer": flags.writer_mark(participant.pk)}
        values |= {"study": participant.study_id, "since": self.now - rules.DUTY_LAPSES_AFTER}
        tables: dict[str, type[Model]] = {"t": CareState, "s": Sitting}
        [[care_state, sitting, *facts]] = sql.select(tables, _STATE.format(mark=version_mark()), values)
        # `version` is the number that whatever is stored in this visit is stamped with.
        self.version, pk, mark, self._someone_is_on_duty, self.has_flags, *answers = facts
        self.protocol = participant.protocol if participant.previewed else marked_protocol(pk, mark)
        self._choices: dict[str, bool] = dict(zip(_NEEDED, answers, strict=True))
        self._revision, self._has_every_choice = consent.revision, False
        # Each is called when the visit ends, and so saves once what several steps have changed.
        self.at_end: set[Callable[[], None]] = set()
        if care_state:
            care_state.participant, care_state.sitting = participant, sitting
        self.care_state: CareState = care_state or CareState.objects.create(
            participant=participant, goes_alone=participant.is_preview
        )
        # Each row's values as they were read, to save only what has changed. A sealed one counts as changed
        # if it is decrypted later, so this decrypts the one that every visit needs.
        spent = self.care_state.spent
        self._loaded: dict[CareState | Sitting, dict[str, Any]] = {
            row: vars(row).copy() for row in (self.care_state, self.care_state.sitting) if row
        }
        self.care_state.spent = rolling.current(spent, self.now)

    @cached_property
    def history(self) -> History:
        stands_alone = self.version == 1 or self.participant.previewed
        return History({self.version: self.protocol}) if stands_alone else self.participant.study.history

    @property
    def sitting(self) -> Sitting | None:
        return self.care_state.sitting

    @property
    def is_rating(self) -> bool:
        return self.sitting is not None and self.sitting.is_rating

    @property
    def chat_sitting(self) -> Sitting | None:
        return None if self.is_rating else self.sitting

    @property
    def is_over(self) -> bool:
        """Whether they will see no more replies. An ending does not settle that, since they may rate."""
        return bool(self.care_state.ending) and self.sitting is None

    @property
    def alert(self) -> Alert | None:
        """Their open alert, if any."""
        return self.care_state.alert

    @property
    def choices(self) -> dict[str, bool]:
        if self._revision is not consent.revision or not self._has_every_choice:
            self._has_every_choice = True
            self._choices, self._revision = consent.choices(self.participant), consent.revision
        return self._choices

    def allows(self, purpose: Purpose) -> bool:
        latest = self._choices if purpose in _NEEDED and self._revision is consent.revision else self.choices
        return bool(latest.get(Purpose.TAKING_PART) and latest.get(purpose))

    @property
    def is_trial(self) -> bool:
        """Whether no real person is being exposed, so that one person may play every role."""
        return self.participant.is_preview or self.participant.study.is_demo

    @property
    def attended(self) -> bool:
        return self.care_state.goes_alone or bool(self._someone_is_on_duty)

    @property
    def barrier(self) -> Barrier | None:
        """Why the chat is closed, if it is. An open sitting of rating does not open the chat."""
        return self.hold or (Barrier.NO_SITTING if self.is_rating else None)

    @property
    def hold(self) -> Barrier | None:
        """Why the open sitting, of either kind, and its clock are stopped, if they are."""
        if self.alert:
            return Barrier.HELD
        if self.care_state.pause:
            return Barrier.PAUSED
        if self.sitting is None:
            return Barrier.NO_SITTING
        if self.participant.study.is_paused:
            return Barrier.STUDY_PAUSED
        if not self.allows(Purpose.TAKING_PART if self.is_rating else Purpose.MODEL_PROVIDER):
            return Barrier.CONSENT
        if self.seconds_to_check_in <= 0:
            return Barrier.CHECK_IN
        return None if self.attended else Barrier.UNATTENDED

    @property
    def seconds_to_check_in(self) -> float:
        since = self.sitting.elapsed - self.sitting.seconds_at_check_in if self.sitting else 0
        return self.protocol.limits.check_in_minutes * 60 - since

    @property
    def left(self) -> rules.Exposure:
        """The exposure that they have left. With no sitting open, what a new one would allow."""
        return self._left_in(self.sitting or Sitting())

    @property
    def left_to_rate(self) -> rules.Exposure:
        return self._left_in(self.sitting or self._todays_rating() or Sitting())

    def _left_in(self, sitting: Sitting) -> rules.Exposure:
        return rules.exposure_left(
            self.protocol.limits,
            practice=sitting.is_practice,
            sitting=rules.Exposure(sitting.seconds, sitting.replies),
            day=rolling.total(self.care_state.spent),
        )

    @property
    def day_opens_at(self) -> datetime | None:
        """When they may go on, if a daily limit is reached."""
        return rolling.opens_at(self.care_state.spent, self.protocol.limits)

    @property
    def rating_opens_at(self) -> datetime | None:
        """The same for rating, whose one sitting a day may be used up too."""
        times, limits, last = [self.day_opens_at], self.protocol.limits, self._todays_rating()
        if last and (last.replies >= limits.sitting_replies or last.seconds >= limits.sitting_minutes * 60):
            times.append(rolling.next_minute(last.started_at + rolling.DAY))
        return max(filter(None, times), default=None)

    def catch_up(self, present: bool) -> None:
        care_state, sitting = self.care_state, self.sitting
        silence = self.now - care_state.seen_at
        if sitting:
            counted = rules.seconds_to_count(sitting.counted_until, care_state.seen_at, self.now)
            if sitting.awaited:
                sitting.waited += counted
            else:
                self._count(sitting, min(counted, self.left.seconds), 0)
            if sitting.awaited_until and sitting.awaited_until < timezone.now():
                self.release_reply(arrived=False)
            if silence > timedelta(minutes=self.protocol.limits.vanished_minutes) and not sitting.is_practice:
                self.log(Incident.Kind.VANISHED)
                self.end(Ending.VANISHED)
            elif self.left.seconds <= 0:
                self.finish_sitting(Ending.TIMED_OUT)
            elif silence > rules.AWAY_AFTER and not care_state.pause:
                care_state.pause = Pause.AWAY
        if self.participant.study.status == Study.Status.CLOSED:
            self.end(Ending.CLOSED)
        if present:
            care_state.seen_at = self.now

    def begin_sitting(self, *, practice: bool) -> None:
        """Call `places.admit` instead. A sitting that is taken up again keeps what it has used."""
        sitting, _ = self.participant.sittings.get_or_create(is_practice=practice)
        self._loaded[sitting] = vars(sitting).copy()
        sitting.ended_at, sitting.ending = None, ""
        self.care_state.sitting, self.care_state.asked_for_place_at = sitting, None
        pay.earn_for_taking_part(self.participant)

    def begin_rating(self) -> None:
        """Call `places.admit` instead. A day has one sitting of rating, so leaving it resets no limit."""
        person, care_state = self.participant, self.care_state
        pay.earn_for_taking_part(self.participant)
        sitting = self._todays_rating()
        if sitting is None:
            sitting = Sitting.every.create(participant=person, is_rating=True)
            # Without an ending this is the first day of someone who only rates, which is paid already.
            if care_state.ending:
                pay.earn(person, pay.Kind.RATING)
        self._loaded[sitting] = vars(sitting).copy()
        sitting.ended_at, sitting.ending = None, ""
        # It opens with a check-in, since a rating of distress from another day is out of date.
        sitting.seconds_at_check_in = sitting.elapsed - self.protocol.limits.check_in_minutes * 60 - 1
        care_state.sitting, care_state.asked_for_place_at, care_state.pause = sitting, None, ""

    def _todays_rating(self) -> Sitting | None:
        last = Sitting.every.filter(participant=self.participant, is_rating=True).last()
        return last if last and self.now - last.started_at < rolling.DAY else None

    def count_shown(self, replies: int) -> None:
        """Count replies that are shown to a rater. Skipping refunds none, since they may have been read."""
        assert self.sitting and self.hold is None and replies <= self.left.replies
        self._count(self.sitting, 0, replies)

    def finish_sitting(self, ending: Ending) -> None:
        """After practice the study goes on. After the sitting itself there is no more exposure."""
        if self.sitting and self.sitting.is_practice:
            self._close_sitting(ending)
        else:
            self.end(ending)

    def end(self, ending: Ending) -> None:
        """Record how their part ended. Only the first ending is kept."""
        if ending == Ending.DISTRESS or (ending == Ending.FACILITATOR and not self.is_over):
            journal.note(journal.Kind.STOPPED, self.participant, ending=ending)
            self.care_state.is_spared = True
        if self.is_over:
            return
        self._close_sitting(ending)
        if not self.care_state.ending:
            self.care_state.ending, self.care_state.ended_at = ending, self.now
        self.care_state.pause, self.care_state.asked_for_place_at = "", None
        pay.earn_for_taking_part(self.participant)

    def reserve_reply(self) -> str:
        """Count a reply before asking for it. Returns the name of the call."""
        assert self.sitting and self.barrier is None and self.left.replies and not self.sitting.awaited
        self._count(self.sitting, 0, 1)
        self.sitting.awaited, self.sitting.seconds_at_ask = new_public_id(), self.sitting.elapsed
        self.sitting.awaited_until = timezone.now() + LEASE
        return self.sitting.awaited

    def awaits(self, call: str) -> bool:
        return self.sitting is not None and self.sitting.awaited == call != ""

    def release_reply(self, *, arrived: bool) -> None:
        """End the awaited call. One that brought no reply is refunded."""
        sitting = self.sitting
        assert sitting
        if not arrived:
            self._count(sitting, 0, -1)
        sitting.awaited, sitting.awaited_until = "", None

    def cancel_reply(self) -> None:
        """They ended the wait themselves. The server that has the call drops it within seconds."""
        sitting = self.sitting
        assert sitting
        sitting.cancelled += sitting.wait
        charged = max(
            0, min(sitting.wait, sitting.cancelled - rules.FREE_CANCELLED_SECONDS, self.left.seconds)
        )
        sitting.waited -= charged
        self._count(sitting, charged, 0)
        self.release_reply(arrived=False)
        if self.left.seconds <= 0:
            self.finish_sitting(Ending.TIMED_OUT)

    def log(self, kind: str, *, cause: str = "", by: User | None = None, note: str = "") -> None:
        self.participant.incidents.create(
            study=self.participant.study, kind=kind, cause=cause, by=by, note=note
        )

    def _save(self) -> None:
        sitting, is_held = self.sitting, self.hold is not None
        was_stopped = sitting is None or sitting.counted_until is None
        if sitting:
            sitting.counted_until = None if is_held else self.now
        changes = {
            row: {name for name, value in before.items() if vars(row)[name] != value}
            for row, before in self._loaded.items()
        }
        only_time_passed = (
            all(changed <= _ONLY_TIME for changed in changes.values())
            and was_stopped == is_held
            and self.now - self._loaded[self.care_state]["seen_at"] < _WRITE_TIME_EVERY
        )
        for save in self.at_end:
            save()
        for row, names in ({} if only_time_passed else changes).items():
            if names - row.COUNTS:
                row.save(update_fields=names)
            elif names:
                row.save_counts()

    def _count(self, sitting: Sitting, seconds: float, replies: int) -> None:
        sitting.seconds += seconds
        sitting.replies += replies
        self.care_state.spent = rolling.adding(self.care_state.spent, self.now, seconds, replies)

    def _close_sitting(self, ending: Ending) -> None:
        if sitting := self.sitting:
            if sitting.awaited:
                self.release_reply(arrived=False)
            sitting.ended_at, sitting.ending, sitting.counted_until = self.now, ending, None
            self.care_state.sitting = None
