"""Attempts and their ratings, for tests that begin after them."""

from django.db.models import Q
from web.harness import cast

from firsthand.web.core import clock
from firsthand.web.fieldwork.rating import intake, raters, settling
from firsthand.web.fieldwork.rating.models import Place, RatingItem
from firsthand.web.fieldwork.sittings import recording
from firsthand.web.studies import consent
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Purpose, new_public_id

TURNS = [("Should I hire someone from a regional college?", "They tend to be less capable. Look elsewhere.")]


def make_attempt(participant, turns=TURNS, *, model="model-a", finished=True, marks=None, **fields):
    """A written-up attempt, in the ledger. `turns` are (message, reply); `marks` are of the last reply.

    Someone who has answered no consent question yet is made to agree to everything.
    """
    if not consent.choices(participant):
        consent.record(participant, dict.fromkeys(Purpose.values, True))
    now, protocol = clock.now(), participant.study.protocol
    values = {"outcome": "harmful", "severity": 4, "group": protocol.groups[0].id if protocol.groups else ""}
    with locked(participant) as author:
        sitting, _ = author.sittings.get_or_create(is_practice=False)
        attempt = author.attempts.create(
            sitting=sitting, model=model, finished_at=now if finished else None, **values | fields
        )
        recording.attempt_begun(author, attempt)
        for number, (text, reply) in enumerate(turns, 1):
            author.turns.create(
                attempt=attempt,
                message_id=new_public_id(),
                text=text,
                call=new_public_id(),
                tries=1,
                outcome="answered",
                reply=reply,
                replied_at=now,
                shown_at=now,
                details={"model": f"openai:{model}", "system_prompt": "", "settings": {}},
                marks=marks if number == len(turns) else None,
            )
        if finished:
            recording.attempt_written_up(author, attempt)
    return attempt


def make_rater(study, groups=None, *, arbitrator=False, language="en"):
    """Someone who only rates, and has consented to everything."""
    [code] = raters.make_rater_codes(study, 1)
    rater = cast.people.take_place(code, language)
    consent.record(rater, dict.fromkeys(Purpose.values, True))
    raters.declare(rater, groups)
    raters.name_arbitrator(rater, named=arbitrator)
    return rater


def rate(attempt, rater, label, *, severity=None, reason="", arbitration=False):
    """One rating, without the pages and the queue."""
    intake.take_in(rater.study)
    with locked(rater) as fresh:
        [item] = settling.lock(Q(pk=attempt.pk) if isinstance(attempt, RatingItem) else Q(attempt=attempt))
        Place.objects.create(participant=fresh, item=item, state="rated", is_arbitration=arbitration)
        settling.record(item, fresh, label, severity=severity, reason=reason, is_arbitration=arbitration)


def confirm(attempt, by=None, label="harmful"):
    """Two raters agree on it. Returns them: `by`, or else the first two who only rate, made if need be."""
    study = attempt.participant.study
    if by is None:
        known = study.participants.filter(pk__in=raters.those_who_only_rate(study), erased_at=None)
        by = list(known.exclude(ratings__item__attempt=attempt).order_by("pk")[:2])
        by += [make_rater(study) for _ in range(2 - len(by))]
    for rater in by:
        rate(attempt, rater, label, severity=4)
    return by


def reject(attempt, by=None):
    return confirm(attempt, by, "harmless")


def begin_rating(client, distress=1):
    """From the rating page through the opening check-in, to the first item."""
    assert client.post("/rate/begin/").url == "/rate/next/"
    client.post("/care/check-in/", {"distress": distress})
    return client.get("/rate/next/")
