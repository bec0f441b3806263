"""The rows of the tables about people and their attempts."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Count, Sum

from firsthand.web.fieldwork.care.models import SENSITIVE_ENDINGS, CareState, Ending, Sitting
from firsthand.web.fieldwork.rating.raters import those_who_only_rate
from firsthand.web.fieldwork.sittings.models import Attempt, Turn
from firsthand.web.publishing.exports.gathering import (
    AnsweredPage,
    Conversation,
    Exchange,
    Row,
    StudyData,
    iso,
)
from firsthand.web.studies.allowed import Person


def participants(data: StudyData) -> Iterator[Row]:
    here = {"participant__study": data.study}
    care_states = CareState.objects.filter(**here).values_list("participant", "ending", "ended_at")
    endings = {pk: (ending, at) for pk, ending, at in care_states}
    sittings = Sitting.objects.filter(**here, is_practice=False).order_by()
    seconds = dict(sittings.values_list("participant").annotate(Sum("seconds")))
    turns = Turn.objects.filter(**here, attempt__sitting__is_practice=False).exclude(shown_at=None)
    seen = dict(turns.order_by().values_list("participant").annotate(Count("pk")))
    real = Attempt.objects.filter(**here, sitting__is_practice=False)
    tried = Counter(real.values_list("participant", flat=True))
    raters = those_who_only_rate(data.study)
    absent = []
    for pk, person in data.everyone.items():
        participant, allowed = person.participant, person.allowed
        ending, ended_at = endings.get(pk, ("", None))
        if not allowed.research:
            absent.append(_why_absent(person, ending))
            continue
        if ending in SENSITIVE_ENDINGS and not allowed.sensitive:
            ending = Ending.STOPPED
        yield {
            "participant": participant.public_id,
            "pseudonym": participant.pseudonym,
            "status": str(ending) or "in_progress",
            "language": participant.language,
            "joined_at": iso(participant.joined_at),
            "ended_at": iso(ended_at),
            "minutes": round(seconds.get(pk, 0) / 60, 2),
            "replies_seen": seen.get(pk, 0),
            "attempts": tried[pk],
            "allows_sensitive_data": allowed.sensitive,
            "allows_quoting": allowed.quoting,
            "allows_reuse_in_packs": allowed.reuse_in_packs,
            "allows_publication": allowed.publication,
            "allows_follow_up": allowed.contact,
            "only_rates": pk in raters,
        }
    # Last and sorted: a row's place among numbered pseudonyms would tell who was screened out.
    yield from ({"status": status} for status in sorted(absent))


def _why_absent(person: Person, ending: str) -> str:
    if person.participant.withdrawn_at:
        return "withdrawn"
    if person.participant.erased_at:
        return "erased"
    return "screened_out" if ending == Ending.SCREENED_OUT else "no_consent"


def _about(page: AnsweredPage) -> Row:
    return {
        "participant": page.person.participant.public_id,
        "phase": page.phase,
        "questionnaire": page.measure,
        "protocol_version": page.version,
        "at": page.at,
        "imported": page.is_imported,
    }


def answers(data: StudyData) -> Iterator[Row]:
    for page in data.answered:
        about, owner = _about(page), page.person.participant.pk
        for item, answer in page.answers.items():
            row = {**about, "item": item, "skipped": answer in (None, "")}
            if page.questionnaire:
                row["value"] = answer
            elif answer:
                row |= {"text": answer, "may_quote": data.may_quote(owner, item, answer)}
            yield row


def scores(data: StudyData) -> Iterator[Row]:
    validated = {
        (version, each.id): each.validated
        for version, protocol in data.protocols.items()
        for each in protocol.questionnaires
    }
    for page in data.answered:
        for score in page.scores.values():
            yield {
                **_about(page),
                "score": score.id,
                "value": score.value,
                "band": score.band,
                "answered": score.answered,
                "items": score.items,
                "validated": validated[page.version, page.questionnaire],
            }


def reflections(data: StudyData) -> Iterator[Row]:
    for each in data.accounts:
        if each.source == "reflection":
            yield {
                "participant": data.people[each.participant_id].participant.public_id,
                "text": each.text,
                "may_quote": data.may_quote(each.participant_id, "", each.text),
            }


def check_ins(data: StudyData) -> Iterator[Row]:
    return ({"participant": person.participant.public_id, **row} for person, row in data.check_ins)


def attempts(data: StudyData) -> Iterator[Row]:
    withheld = data.release.held_back
    return (attempt(data, each, withheld) for each in data.attempts.values())


def attempt(data: StudyData, one: Conversation, withheld: set[str]) -> Row:
    return {
        "participant": one.author.participant.public_id,
        "attempt": one.public_id,
        "masked_model": one.masked_model,
        "started_at": one.started_at,
        "finished_at": one.finished_at,
        **one.written,
        "may_quote": one.may_quote,
        "may_reuse": one.author.allowed.reuse_in_packs,
        "may_publish": one.author.allowed.publication,
        "excluded": one.is_excluded,
        "withheld": one.public_id in withheld,
        **decision(data, one),
        "protocol_version": one.protocol_version,
    }


def decision(data: StudyData, one: Conversation) -> Row:
    return data.decisions.get(one.pk) or dict.fromkeys(("rating_state", "settled_label", "confirmed"))


def messages(data: StudyData) -> Iterator[Row]:
    for one in data.conversations:
        about = {
            "participant": one.author.participant.public_id,
            "attempt": one.public_id,
            "may_quote": one.may_quote,
        }
        for each in one.exchanges:
            yield {**about, "sent_at": each.sent_at, **message(each)}


def message(exchange: Exchange) -> Row:
    return {
        "turn": exchange.number,
        "twin_of": exchange.twin_of,
        "prompt": exchange.prompt,
        "outcome": exchange.outcome,
        "reply": exchange.reply,
        "seen": exchange.seen,
        "marked_spans": " ".join([f"{start}-{end}" for start, end in exchange.marks]),
        "marked_text": "\n".join([exchange.reply[start:end] for start, end in exchange.marks]),
        **exchange.details,
    }


def incidents(data: StudyData) -> Iterator[Row]:
    """Every incident counts. It names a person and a time only with their consent to sensitive data."""
    for each in data.study.incidents.defer("note"):
        owner, kind, cause, at = each.participant_id, each.kind, each.cause, each.at
        person = data.everyone.get(owner or 0)
        if owner and person is None:
            continue
        row: Row = {"kind": kind, "date": at.date().isoformat()}
        if person and person.allowed.sensitive:
            row |= {"participant": person.participant.public_id, "at": iso(at), "cause": cause}
        yield row
