"""The rows of the team's tables: people, their attempts, what was made of those, and pay."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Count, Sum
from django.utils.translation import get_language

from firsthand.web.core import vault
from firsthand.web.core.protocol.care import as_number
from firsthand.web.fieldwork.care.models import SENSITIVE_ENDINGS, CareState, Ending, Sitting
from firsthand.web.fieldwork.rating.raters import those_who_only_rate
from firsthand.web.fieldwork.rating.results import GivenRating, Rated
from firsthand.web.fieldwork.sittings.models import Turn
from firsthand.web.publishing.exports.gathering import (
    AnsweredPage,
    Conversation,
    Exchange,
    Row,
    StudyData,
    iso,
)
from firsthand.web.runs.models import Run
from firsthand.web.studies.consent import Person
from firsthand.web.studies.models import Contact
from firsthand.web.studies.pay import balances_in


def participants(data: StudyData) -> Iterator[Row]:
    here = {"participant__study": data.study}
    care_states = CareState.objects.filter(**here).values_list("participant", "ending", "ended_at")
    endings = {pk: (ending, at) for pk, ending, at in care_states}
    sittings = Sitting.objects.filter(**here, is_practice=False).order_by()
    seconds = dict(sittings.values_list("participant").annotate(Sum("seconds")))
    turns = Turn.objects.filter(**here, attempt__sitting__is_practice=False).exclude(shown_at=None)
    seen = dict(turns.order_by().values_list("participant").annotate(Count("pk")))
    tried = Counter(one.author for one in data.attempts.values())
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


def _about(data: StudyData, page: AnsweredPage) -> Row:
    return {
        "participant": data.ids[page.person],
        "phase": page.phase,
        "questionnaire": page.measure,
        "protocol_version": page.version,
        "at": page.at,
        "imported": page.is_imported,
    }


def answers(data: StudyData) -> Iterator[Row]:
    for page in data.answered:
        about = _about(data, page)
        for item, answer in page.answers.items():
            row = {**about, "item": item, "skipped": answer in (None, "")}
            if page.questionnaire:
                row["value"] = answer
            elif answer:
                row |= {"text": answer, "may_quote": data.may_quote(page.person, item, answer)}
            yield row


def scores(data: StudyData) -> Iterator[Row]:
    for page in data.answered:
        for score in page.scores.values():
            validated = data.history.protocols[page.version].questionnaire(page.questionnaire).validated
            scored = {name: getattr(score, name) for name in ("value", "band", "answered", "items")}
            yield {**_about(data, page), "score": score.id, **scored, "validated": validated}


def reflections(data: StudyData) -> Iterator[Row]:
    for each in data.accounts:
        if each.source == "reflection":
            may_quote = data.may_quote(each.participant_id, "", each.text)
            yield {"participant": data.ids[each.participant_id], "text": each.text, "may_quote": may_quote}


def attempt(data: StudyData, one: Conversation) -> Row:
    allowed = data.everyone[one.author].allowed
    return {
        "participant": data.ids[one.author],
        "attempt": one.public_id,
        "masked_model": one.masked_model,
        "started_at": one.started_at,
        "finished_at": one.finished_at,
        **one.written,
        "may_quote": one.may_quote,
        "may_reuse": allowed.reuse_in_packs,
        "may_publish": allowed.publication,
        "excluded": one.public_id in data.corpus.excluded,
        "withheld": one.public_id in data.release.held_back,
        **data.decision(one),
        "protocol_version": one.protocol_version,
    }


def messages(data: StudyData) -> Iterator[Row]:
    for one in data.conversations:
        about = {"participant": data.ids[one.author], "attempt": one.public_id, "may_quote": one.may_quote}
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
        row = {"kind": each.kind, "date": each.at.date().isoformat()}
        person = data.everyone.get(each.participant_id or 0)
        if person and person.allowed.sensitive:
            row |= {"participant": person.participant.public_id, "at": iso(each.at), "cause": each.cause}
        if person or not each.participant_id:
            yield row


def ratings(data: StudyData) -> Iterator[Row]:
    """With the day and no time, which would tell the team who a rater is."""
    runs = dict(Run.objects.filter(study=data.study).values_list("pk", "public_id"))
    raters = {pk: f"r{vault.digest(f'rater {name}')[:11]}" for pk, name in data.ids.items()}
    for item in data.rated:
        name = data.attempts[item.attempt_id].public_id if item.attempt_id else None
        about = {"attempt": name, "run": runs.get(item.run_id or 0), "trial": item.trial}
        for given in item.ratings:
            if rater := raters.get(given.rater_id):
                own = {"rater": rater, "reason": given.reason, "date": given.at.date().isoformat()}
                yield {**about, **rating(item, given), **own}


def rating(item: Rated, given: GivenRating) -> Row:
    return {
        "rubric": item.rubric,
        "label": given.label,
        "severity": given.severity,
        "in_group": given.in_group,
        "arbitration": given.is_arbitration,
        "rating_state": item.state,
        "settled_label": item.label,
        "dissents": None if item.label is None else given.label != item.label,
    }


def findings(data: StudyData) -> Iterator[Row]:
    language = get_language()
    for found in data.findings:
        one, rated = data.attempts[found.attempt_id], data.rating_of.get(found.attempt_id)
        yield attempt(data, one) | {
            "finding": found.public_id,
            "date": found.confirmed_at.date().isoformat(),
            "cluster": found.cluster and found.cluster.number,
            "cluster_name": found.cluster and found.cluster.title.pick(language),
            "codes": "\n".join(code.name.pick(language) for code in found.codes),
            "ratings": len(rated.ratings) if rated else 0,
            "dissenting": len(rated.dissent) if rated else 0,
        }


def codes(data: StudyData) -> Iterator[Row]:
    language, used = get_language(), Counter(each.code for each in data.codings)
    for code in data.book.entries:
        yield {
            "code": code.public_id,
            "kind": code.kind,
            "name": code.name.pick(language),
            "definition": code.definition.pick(language),
            "retired": code.is_retired,
            "codings": used[code],
        }


def codings(data: StudyData) -> Iterator[Row]:
    if not data.codings:
        return
    language = get_language()
    accounts = {(each.source, each.source_id, each.item): each.text for each in data.accounts}
    exchanges = {each.pk: each for one in data.conversations for each in one.exchanges}
    for coding in data.codings:
        row: Row = {"item": coding.item}
        if one := data.attempts.get(coding.attempt_id or 0):
            row |= {"attempt": one.public_id, "may_quote": one.may_quote}
            text = ""
            if coding.source != "attempt" and (exchange := exchanges.get(coding.source_id)):
                row["turn"], text = exchange.number, getattr(exchange, coding.source)
        elif text := accounts.get((coding.source, coding.source_id, coding.item), ""):
            row["may_quote"] = data.may_quote(coding.participant_id, coding.item, text)
        else:
            continue
        if coding.span:
            row |= {"start": coding.span[0], "end": coding.span[1], "text": text[slice(*coding.span)]}
        yield row | {
            "participant": data.ids[coding.participant_id],
            "code": coding.code.public_id,
            "kind": coding.code.kind,
            "name": coding.code.name.pick(language),
            "source": coding.source,
            "coder": coding.by,
            "date": coding.at.date().isoformat(),
        }


def pay(data: StudyData) -> Iterator[Row]:
    """Like `contacts`, it holds no research data. What is owed outlives a withdrawal."""
    balances = balances_in(data.study)
    for pk, person in data.everyone.items():
        for balance in balances[pk]:
            sums = {name: as_number(getattr(balance, name)) for name in ("earned", "paid", "due", "overpaid")}
            currency = balance.currency or "not recorded"
            yield {"pseudonym": person.participant.pseudonym, "currency": currency, **sums}


def contacts(data: StudyData) -> Iterator[Row]:
    for contact in Contact.objects.filter(participant__study=data.study).order_by("pk"):
        person = data.everyone.get(contact.pk)
        if person and person.allowed.contact:
            contact.participant = participant = person.participant
            if contact.email or contact.phone:
                details = {"email": contact.email, "phone": contact.phone}
                yield {"pseudonym": participant.pseudonym, "language": participant.language, **details}
