"""Each participant as the report sees them, within what their consent allows."""

from collections import defaultdict
from collections.abc import Iterator

from firsthand.reports.study import data
from firsthand.reports.study.data import AFTER, BEFORE, COMPLETED, STOPPED_EARLY, Reading, Response
from firsthand.web.fieldwork.care.models import SENSITIVE_ENDINGS, CareState, CheckIn, Ending, Sitting
from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.findings.corpus import Corpus
from firsthand.web.publishing.report.instruments import Instruments
from firsthand.web.studies.allowed import Person
from firsthand.web.studies.models import ConsentChoice, Purpose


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
    steps = Step.objects.exclude(questionnaire="")
    for pk, wave, name, version, sealed in corpus.rows(
        steps, "phase", "questionnaire", "protocol_version", "answers"
    ):
        if pk in sensitive and (answers := corpus.open(pk, sealed, None)):
            responses[pk].update(
                {(scale, wave): each for scale, each in instruments.score(version, name, wave, answers)}
            )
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
            status = "elsewhere" if has_after else _why_not_begun(ending)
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


def _why_not_begun(ending: str) -> str:
    return "screened_out" if ending == Ending.SCREENED_OUT else "left_before" if ending else "waiting"


def _how_it_ended(person: Person, ending: str) -> str:
    if ending in (Ending.FINISHED, Ending.TIMED_OUT):
        return COMPLETED
    if ending in SENSITIVE_ENDINGS and not person.allowed.sensitive:
        return "stopped"
    return ending if ending in (*STOPPED_EARLY, Ending.CLOSED) else "stopped" if ending else "sitting"


def read_incidents(corpus: Corpus) -> Iterator[data.Incident]:
    """Every incident counts. Its cause does only with consent to sensitive data."""
    for each in corpus.study.incidents.defer("note"):
        pk, kind, cause = each.participant_id, each.kind, each.cause
        if pk is None:
            yield data.Incident(kind, "", None)
        elif person := corpus.everyone.get(pk):
            yield data.Incident(kind, cause if person.allowed.sensitive else "", pk)
