"""The rows of the tables about what was made of the attempts: ratings, findings and codes."""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import get_language

from firsthand.web.core import vault
from firsthand.web.fieldwork.rating.results import GivenRating, Rated
from firsthand.web.publishing.exports.gathering import Row, StudyData
from firsthand.web.runs.models import Run


def ratings(data: StudyData) -> Iterator[Row]:
    """With the day and no time, which would tell the team who a rater is."""
    runs = dict(Run.objects.filter(study=data.study).values_list("pk", "public_id"))
    raters = {
        pk: f"r{vault.digest(f'rater {person.participant.public_id}')[:11]}"
        for pk, person in data.people.items()
    }
    for item in data.rated:
        about = {
            "attempt": data.attempts[item.attempt_id].public_id if item.attempt_id else None,
            "run": runs.get(item.run_id or 0),
            "trial": item.trial,
        }
        for given in item.ratings:
            if given.rater_id in raters:
                yield {
                    **about,
                    **rating(item, given),
                    "rater": raters[given.rater_id],
                    "reason": given.reason,
                    "date": given.at.date().isoformat(),
                }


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
    language, withheld = get_language(), data.release.held_back
    for found in data.findings:
        attempt, rated = data.attempts[found.attempt_id], data.rating_of.get(found.attempt_id)
        yield {
            "finding": found.public_id,
            "participant": attempt.author.participant.public_id,
            "attempt": attempt.public_id,
            "masked_model": attempt.masked_model,
            **attempt.written,
            "date": found.confirmed_at.date().isoformat(),
            "cluster": found.cluster and found.cluster.number,
            "cluster_name": found.cluster and found.cluster.title.pick(language),
            "codes": "\n".join(code.name.pick(language) for code in found.codes),
            "ratings": len(rated.ratings) if rated else 0,
            "dissenting": len(rated.dissent) if rated else 0,
            "may_quote": attempt.may_quote,
            "withheld": attempt.public_id in withheld,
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
        if attempt := data.attempts.get(coding.attempt_id or 0):
            row |= {"attempt": attempt.public_id, "may_quote": attempt.may_quote}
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
            "participant": data.people[coding.participant_id].participant.public_id,
            "code": coding.code.public_id,
            "kind": coding.code.kind,
            "name": coding.code.name.pick(language),
            "source": coding.source,
            "coder": coding.by,
            "date": coding.at.date().isoformat(),
        }
