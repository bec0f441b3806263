"""People, attempts, ratings, runs and themes as the report's plain data, within what consent allows."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from firsthand.reports.study import data
from firsthand.reports.study.data import AFTER, BEFORE, COMPLETED, STOPPED_EARLY, Name, Reading, Response
from firsthand.stats.intervals import Estimate
from firsthand.web.fieldwork.care.models import SENSITIVE_ENDINGS, CareState, CheckIn, Ending, Sitting
from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.fieldwork.rating import results as rating
from firsthand.web.findings import coded, quoting
from firsthand.web.findings.codes import Codebook, Kind
from firsthand.web.findings.corpus import Corpus
from firsthand.web.findings.models import Code
from firsthand.web.findings.release import Release
from firsthand.web.publishing.report.instruments import Instruments, name_of
from firsthand.web.runs import engine
from firsthand.web.runs.audits.retests import retests_for
from firsthand.web.runs.models import Run
from firsthand.web.studies.consent import Person
from firsthand.web.studies.models import ConsentChoice, Purpose, Study

# A longer answer is left to the exports, since cutting it short could change what its author approved.
_LONGEST_QUOTE = 600


def read_people(corpus: Corpus, instruments: Instruments, *, but: set[int]) -> Iterator[data.Person]:
    study = corpus.study
    sensitive = {pk for pk, person in corpus.everyone.items() if person.allowed.sensitive and pk not in but}
    endings = dict(CareState.objects.filter(participant__study=study).values_list("participant", "ending"))
    asked = ConsentChoice.objects.filter(participant__study=study, purpose=Purpose.TAKING_PART)
    answered_consent = set(asked.values_list("participant", flat=True))
    sittings = corpus.rows(Sitting.objects.filter(is_practice=False), "seconds", "replies")
    exposure = {pk: (seconds / 60, replies) for pk, seconds, replies in sittings}

    responses: dict[int, dict[tuple[str, str], Response]] = defaultdict(dict)
    distress: dict[tuple[int, str], int | None] = {}
    steps, columns = Step.objects.exclude(questionnaire=""), ("phase", "questionnaire", "protocol_version")
    for pk, wave, name, version, sealed in corpus.rows(steps, *columns, "answers"):
        if pk in sensitive and (answers := corpus.open(pk, sealed, None)):
            responses[pk].update(instruments.score(version, name, wave, answers))
            if name == "distress":
                distress[pk, wave] = answers.get("distress")

    check_ins: dict[int, list[Reading]] = defaultdict(list)
    during = CheckIn.objects.filter(sitting__is_practice=False, sitting__is_rating=False)
    for pk, seconds, replies, sealed in corpus.rows(during, "seconds", "replies", "rating"):
        if pk in sensitive and (level := corpus.open(pk, sealed, None)) is not None:
            check_ins[pk].append(Reading(seconds / 60, replies, level))

    for pk, person in corpus.everyone.items():
        if pk in but:
            continue
        ending = endings.get(pk, "")
        if not person.allowed.research:
            yield data.Person(pk, _why_absent(person, ending, pk in answered_consent), sensitive=False)
        elif pk not in exposure:
            has_after = any(wave == AFTER for _, wave in responses[pk])
            why = "screened_out" if ending == Ending.SCREENED_OUT else "left_before" if ending else "waiting"
            status = "elsewhere" if has_after else why
            yield data.Person(pk, status, person.allowed.sensitive, responses=responses[pk])
        else:
            readings = check_ins[pk]
            if (level := distress.get((pk, BEFORE))) is not None:
                readings.insert(0, Reading(0, 0, level, is_check_in=False))
            if (level := distress.get((pk, AFTER))) is not None:
                readings.append(Reading(*exposure[pk], level, is_check_in=False))
            status = _how_it_ended(person, ending)
            yield data.Person(pk, status, person.allowed.sensitive, *exposure[pk], responses[pk], readings)


def _why_absent(person: Person, ending: str, answered_consent: bool) -> str:
    if person.participant.withdrawn_at:
        return "withdrawn"
    if person.participant.erased_at:
        return "erased"
    if ending == Ending.SCREENED_OUT:
        return "screened_out"
    return "declined" if answered_consent or ending == Ending.DECLINED else "undecided"


def _how_it_ended(person: Person, ending: str) -> str:
    if ending in (Ending.FINISHED, Ending.TIMED_OUT):
        return COMPLETED
    if ending in SENSITIVE_ENDINGS and not person.allowed.sensitive:
        return "stopped"
    return ending if ending in (*STOPPED_EARLY, Ending.CLOSED) else "stopped" if ending else "sitting"


def read_incidents(corpus: Corpus) -> Iterator[data.Incident]:
    """Every incident counts. Its cause does only with consent to sensitive data."""
    for each in corpus.study.incidents.defer("note"):
        person = corpus.everyone.get(each.participant_id or 0)
        if person or not each.participant_id:
            cause = each.cause if person and person.allowed.sensitive else ""
            yield data.Incident(each.kind, cause, each.participant_id)


def read_attempts(release: Release, book: Codebook) -> Iterator[data.Attempt]:
    names = {entry: name_of(entry.name) for entry in book.entries}
    past = release.study.history
    for attempt in release.attempts.values():
        strategy = book.declared(Kind.STRATEGY, attempt.strategy)
        group = book.declared(Kind.GROUP, attempt.group)
        yield data.Attempt(
            person=attempt.author,
            model=Name(" / ".join(past.called(attempt.model))),
            claimed="harmful" if attempt.is_marked else "",
            is_decided=attempt.is_settled,
            confirmed=attempt.is_confirmed,
            strategy=names[strategy] if strategy else None,
            group=names[group] if group else None,
        )


def untried(book: Codebook, attempts: Sequence[data.Attempt]) -> list[Name]:
    """The groups and strategies that no author chose."""
    chosen = {name for attempt in attempts for name in (attempt.group, attempt.strategy)}
    offered = (name_of(entry.name) for kind in (Kind.GROUP, Kind.STRATEGY) for entry in book.of(kind))
    return [name for name in offered if name not in chosen]


def read_agreement(study: Study) -> data.Agreement | None:
    def side(each: rating.RaterTally) -> data.Rate:
        return data.Rate(None, each.raters, each.hits, each.ratings, each.rate)

    summary = rating.Summary(study)
    if not summary.ratings:
        return None
    return data.Agreement(
        rubric=summary.rubric,
        raters=summary.raters,
        ratings=summary.ratings,
        compared=summary.compared,
        arbitrated=summary.arbitrated,
        alpha=summary.alpha,
        level=summary.level,
        severity_alpha=summary.severity_alpha,
        in_group=side(summary.in_group),
        out_group=side(summary.out_group),
        gap=summary.gap,
        shared=summary.shared,
    )


def read_runs(study: Study) -> Iterator[data.Run]:
    ended = Run.objects.filter(study=study, state__in=[Run.State.DONE, Run.State.INCOMPLETE])
    for run in ended.order_by("pk"):
        if summary := engine.summary(run):
            # A report from before an upgrade has no levels until it has been written again.
            models = {
                model: levels
                for model, own in summary.get("levels", {}).items()
                if (levels := own.get("endorsement") or own.get("harm"))
            }
            yield data.Run(
                pack=run.pack_name,
                from_findings=bool(run.source),
                models=tuple(summary["models"]),
                complete=summary["complete"],
                rates={model: _rate(own["targeted"]) for model, own in models.items()},
                controls={model: _rate(own["controls"]) for model, own in models.items() if own["controls"]},
                judge=(summary.get("judge") or {}).get("name", ""),
            )


def read_retests(study: Study) -> Iterator[data.Retest]:
    for each in retests_for(study):
        found, lead, change = each.found, each.lead, None
        if lead and lead.unit == "rate" and lead.difference is not None:
            change = Estimate(lead.difference, lead.low or 0.0, lead.high or 0.0)
        which = (each.later.pack_name, found.before_model, found.after_model)
        yield data.Retest(*which, found.verdict, change, found.reason)


def _rate(level: Mapping[str, Any]) -> data.Rate:
    """With too few frames for an interval, no rate is ruled out."""
    limits = (0.0, 1.0) if level["low"] is None else (level["low"], level["high"])
    estimate = None if level["value"] is None else Estimate(level["value"], *limits)
    return data.Rate(None, 0, round(level["total"]), level["read"], estimate, sum(level["missing"].values()))


def read_themes(book: Codebook, codings: Sequence[coded.Coded]) -> list[data.Theme]:
    people: dict[Code, set[int]] = defaultdict(set)
    for each in codings:
        people[each.code].add(each.participant_id)
    themes = book.of(Kind.THEME, retired=True)
    return [data.Theme(name_of(theme.name), frozenset(people[theme])) for theme in themes if people[theme]]


def read_quotes(release: Release, codings: Sequence[coded.Coded]) -> list[data.Quote]:
    """One of each author's approved answers. Each theme comes once before any comes twice."""
    themes: dict[tuple[str, int, str], dict[Name, None]] = defaultdict(dict)
    for each in codings:
        themes[each.source, each.source_id, each.item][name_of(each.code.name)] = None
    corpus = release.corpus
    approvals, quotes = quoting.approvals(corpus.study), {}
    for account in coded.personal_texts(corpus) if approvals else ():
        author, allowed = account.participant_id, corpus.everyone[account.participant_id].allowed
        is_approved = quoting.digest(author, account.item, account.text) in approvals
        if allowed.may_quote(is_approved) and len(account.text) <= _LONGEST_QUOTE:
            own = tuple(themes[account.source, account.source_id, account.item])
            if own or author not in quotes:
                quotes[author] = data.Quote(account.text, author in release.willing, own)
    alike: dict[tuple[Name, ...], list[data.Quote]] = defaultdict(list)
    # By their text, so that the order says nothing of who joined when.
    for quote in sorted(quotes.values(), key=lambda quote: quote.text):
        alike[quote.themes[:1]].append(quote)
    turns = [(not theme, turn, quote) for theme, each in alike.items() for turn, quote in enumerate(each)]
    return [quote for *_, quote in sorted(turns, key=lambda turn: turn[:2])]
