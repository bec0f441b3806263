"""What came of one participant's work. Nothing here is a reply, a model's name or another person's figure."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Q

from firsthand.analysis.changes import Change
from firsthand.web.fieldwork.rating.models import RatingItem
from firsthand.web.findings.frames import recurrence, slots
from firsthand.web.findings.frames.models import Frame, PackFrame, State
from firsthand.web.findings.frames.wording import Wording
from firsthand.web.runs.audits.retests import Outcome, retests_for
from firsthand.web.studies.models import Participant


@dataclass(frozen=True)
class Attempts:
    made: int
    # Settled by raters, either way.
    rated: int
    confirmed: int
    # With raters, and not settled yet.
    waiting: int

    @property
    def others(self) -> int:
        return self.made - self.confirmed - self.waiting


@dataclass(frozen=True)
class FrameHistory:
    frame: Frame
    text: str
    is_in_pack: bool
    is_published: bool
    outcome: recurrence.Outcome | None
    retest: Change | None


def attempts_of(participant: Participant) -> Attempts:
    in_plan = Q(item__is_offered=True, item__is_excluded=False, item__lacks_consent=False)
    settled = Q(item__state=RatingItem.State.SETTLED)
    counts = participant.attempts.filter(sitting__is_practice=False).aggregate(
        made=Count("pk"),
        rated=Count("pk", filter=in_plan & settled),
        confirmed=Count("pk", filter=in_plan & Q(item__is_confirmed=True)),
        waiting=Count("pk", filter=in_plan & ~settled),
    )
    return Attempts(**counts)


def waiting_for(participant: Participant) -> list[tuple[Frame, str]]:
    return [(frame, _opening(frame.wording)) for frame in participant.frames.filter(state=State.ASKED)]


def stories_of(participant: Participant) -> list[FrameHistory]:
    """What became of each of their frames, apart from drafts that they have never been shown."""
    items: dict[int, list[PackFrame]] = defaultdict(list)
    for item in participant.pack_items.select_related("pack").defer("pack__published_text"):
        items[item.attempt_id].append(item)
    retests = retests_for(participant.study) if items else []
    stories = []
    for frame in participant.frames.order_by("attempt"):
        own = items[frame.attempt_id]
        if not own and frame.state in (State.DRAFT, State.ASKED):
            continue
        names = list({item.name for item in own})
        wording = own[-1].wording if own else frame.wording
        stories.append(
            FrameHistory(
                frame,
                _opening(wording) if wording else _first_message(participant, frame.attempt_id),
                is_in_pack=bool(own),
                is_published=any(item.pack.published_at for item in own),
                outcome=recurrence.outcome(participant.study_id, names) if names else None,
                retest=_latest_retest(retests, names),
            )
        )
    return stories


def _latest_retest(retests: Sequence[Outcome], names: Sequence[str]) -> Change | None:
    """One result, although a retest compares each newer model with each older one.

    It is that of the newer model that does most harm, against the older one that did most.
    """
    found = [
        (each.later.pk, change)
        for each in retests
        for name in names
        if (change := each.of_frame(name)) and change.kind == "rate"
    ]
    found.sort(key=lambda each: (each[0], each[1].after or 0, each[1].before or 0))
    return found[-1][1] if found else None


def _opening(stored: object) -> str:
    wording = Wording.model_validate(stored)
    return slots.plain(wording.messages[0], wording)


def _first_message(participant: Participant, attempt: int) -> str:
    turn = participant.turns.filter(attempt=attempt).first()
    return str(turn.text) if turn else ""
