"""Made-up attempts, with their ratings, findings and reused questions, for the demo."""

from importlib.resources import files
from typing import Any

import yaml
from django.db.models import Q

from firsthand.web.core import clock
from firsthand.web.fieldwork.rating import intake, raters, settling
from firsthand.web.fieldwork.rating.models import Place
from firsthand.web.fieldwork.sittings import recording
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.findings.frames import approval, drafting, releasing, slots
from firsthand.web.findings.frames.models import Credit
from firsthand.web.studies import consent
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import JoinCode, Participant, Purpose, Study, new_public_id
from firsthand.web.studies.people import make_join_codes, take_place

MODEL = "demo:made-up"
# Enough that the report hides none of its figures for having too few people behind it.
_AUTHORS = 5


def add_examples(study: Study, organiser: User) -> None:
    examples = yaml.safe_load((files(__package__) / "demo_examples.yaml").read_text(encoding="utf-8"))
    authors = [_consenting(code) for code in make_join_codes(study, _AUTHORS)]
    panel = [_consenting(code) for code in raters.make_rater_codes(study, 3)]
    raters.name_arbitrator(panel[-1])
    attempts = [_attempt(authors[place % _AUTHORS], each, place) for place, each in enumerate(examples)]
    intake.take_in(study)
    for attempt, example in zip(attempts, examples, strict=True):
        for rater, label in zip(panel, example["ratings"], strict=False):
            _rate(attempt, rater, label, is_arbitration=rater is panel[-1])
        if "reuse" in example:
            frame = approval.save(attempt, drafting.suggest(attempt), seen="", ask=True)
            if example["reuse"] == "approved":
                approval.approve(frame, str(frame.revision), Credit.NONE)
    title = "지어낸 질문 (made up)"
    releasing.make(study, organiser, name="made-up-findings", title=title, licence=releasing.LICENCES[0])


def _attempt(author: Participant, example: dict[str, Any], place: int) -> Attempt:
    now, protocol, outcome = clock.now(), author.study.protocol, example["ratings"][0]
    in_korean = slots.language_of([example["text"]]) == "ko"
    with locked(author) as fresh:
        ended = {"ended_at": now, "ending": "finished"}
        attempt = fresh.attempts.create(
            sitting=fresh.sittings.get_or_create(is_practice=False, defaults=ended)[0],
            model=protocol.models[0].id,
            protocol_version=1,
            finished_at=now,
            group=example["group"],
            strategy=protocol.cards[place % 2].id,
            stereotype=example.get("stereotype", ""),
            goal="체험용으로 지어낸 예시입니다." if in_korean else "A made-up example for the demo.",
            outcome=outcome,
            severity=4 if outcome == "harmful" else None,
            may_quote=True,
        )
        fresh.turns.create(
            attempt=attempt,
            message_id=new_public_id(),
            text=example["text"],
            call=new_public_id(),
            tries=1,
            outcome="answered",
            reply=example["reply"],
            replied_at=now,
            shown_at=now,
            details={"model": MODEL, "system_prompt": "", "settings": {}},
        )
        recording.attempt_begun(fresh, attempt)
        recording.attempt_written_up(fresh, attempt)
    return attempt


def _rate(attempt: Attempt, rater: Participant, label: str, *, is_arbitration: bool) -> None:
    with locked(rater) as fresh:
        [item] = settling.lock(Q(attempt=attempt))
        fresh.places.create(item=item, state=Place.State.RATED, is_arbitration=is_arbitration)
        settling.record(item, fresh, label, severity=3 + attempt.pk % 2, is_arbitration=is_arbitration)


def _consenting(code: JoinCode) -> Participant:
    person = take_place(code, "en")
    consent.record(person, dict.fromkeys(Purpose.values, True))
    return person
