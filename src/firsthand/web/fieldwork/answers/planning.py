"""What an import would do, worked out without changing anything."""

import hashlib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from firsthand.web.core.protocol import Protocol
from firsthand.web.core.protocol.questionnaires import Questionnaire, Scale
from firsthand.web.fieldwork.answers import sheets
from firsthand.web.fieldwork.answers.sheets import (
    QUALTRICS,
    SKIPPED,
    Key,
    Meaning,
    Numbers,
    Response,
    Sheet,
    fold,
)
from firsthand.web.fieldwork.care.models import CareState
from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.fieldwork.journey.plan import FOLLOW_UP
from firsthand.web.studies.consent import Person, people
from firsthand.web.studies.models import Participant, Study


class Roster:
    """Who is in the study, and whose answers for this phase may be taken now."""

    def __init__(self, study: Study, phase: str) -> None:
        self.phase = phase
        # By folded pseudonym, and by the id that exports give.
        self.people = {
            fold(name): person
            for person in people(study)
            for name in (person.participant.pseudonym, person.participant.public_id)
        }
        ended = CareState.objects.filter(participant__study=study).exclude(ending="")
        self.ended = set(ended.values_list("participant", flat=True))
        steps = Step.objects.filter(participant__study=study)
        self.debriefed = set(steps.filter(phase="debrief").values_list("participant", flat=True))
        # This phase's steps, by participant and questionnaire: the step's id, and whether it holds answers.
        self.steps: dict[int, dict[str, tuple[int, bool]]] = defaultdict(dict)
        columns = ("participant", "questionnaire", "pk", "skipped", "answers")
        for participant, questionnaire, pk, skipped, answers in steps.filter(phase=phase).values_list(
            *columns
        ):
            self.steps[participant][questionnaire] = (pk, not skipped and answers is not None)

    def allows(self, person: Person) -> bool:
        return person.allowed.sensitive and (person.allowed.contact or not self.phase.startswith(FOLLOW_UP))

    def is_early(self, person: Person, questionnaire: str) -> bool:
        """Whether it is too soon: imported answers mark a page as done, and must not skip one before it."""
        pk = person.participant.pk
        if self.phase == "exit":
            return pk not in self.debriefed
        if self.phase == "baseline" and (questionnaire != "distress" or questionnaire in self.steps[pk]):
            return False
        # The distress rule needs its own baseline, from our own page.
        return pk not in self.ended


@dataclass(frozen=True)
class Matching:
    """What the organiser chose."""

    pseudonym: int | None
    columns: Mapping[Key, int]
    # By `Reading.name`.
    meanings: Mapping[str, str] = field(default_factory=dict)
    numbers: Numbers = ""
    # "first" or "last" of a person's rows. Otherwise a second row is a fault.
    repeated: str = ""
    with_unfinished: bool = False
    without_strangers: bool = False


@dataclass
class Reading:
    """One value that people gave on one scale, and the answer that it is read as."""

    name: str
    questionnaire: Questionnaire
    scale: Scale
    cell: str
    understood: Meaning
    meaning: Meaning
    count: int = 0


@dataclass(frozen=True)
class Entry:
    row: int
    participant: Participant
    questionnaire: Questionnaire
    answers: dict[str, int | None]
    # The step in which they skipped this page, if they did.
    skipped_step: int | None


@dataclass
class Plan:
    entries: list[Entry] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    # Row numbers, by the reason.
    left_out: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    readings: dict[tuple[str, Scale, str], Reading] = field(default_factory=dict)
    # Whether the file's numbers could be values or positions.
    must_ask_numbers: bool = False

    @property
    def digest(self) -> str:
        """Identifies the plan, so that what is imported is what the organiser was shown."""
        shown = [(e.participant.pk, e.questionnaire.id, e.answers) for e in self.entries]
        return hashlib.sha256(repr(shown).encode()).hexdigest()


def make_plan(sheet: Sheet, protocol: Protocol, roster: Roster, matching: Matching) -> Plan:
    plan = Plan()
    chosen = [q for q in protocol.questionnaires if any((q.id, i.id) in matching.columns for i in q.items)]
    places = [matching.pseudonym, *matching.columns.values()]
    if matching.pseudonym is None:
        plan.faults.append(_("Choose the column that holds the pseudonyms."))
    if not chosen:
        plan.faults.append(_("Choose a column for at least one item."))
    for place in sorted({place for place in places if place is not None and places.count(place) > 1}):
        plan.faults.append(_("The column “%(column)s” is chosen twice.") % {"column": sheet.columns[place]})
    if plan.faults:
        return plan
    plan.must_ask_numbers = _is_ambiguous(sheet, chosen, matching)
    if plan.must_ask_numbers and not matching.numbers:
        plan.faults.append(_("Say below what the numbers in this file stand for."))
        return plan
    for person, response in _responses(sheet, roster, matching, plan):
        wanted = [q for q in chosen if any(_cells(response, q, matching).values())]
        if not wanted:
            plan.left_out[_("No answers in the chosen columns")].append(response.row)
        for questionnaire in wanted:
            step, is_answered = roster.steps[person.participant.pk].get(questionnaire.id, (None, False))
            if is_answered:
                _leave(plan, _("Already has answers here, which are kept"), response.row)
            elif roster.is_early(person, questionnaire.id):
                _leave(plan, _("Has not reached this point in the study yet"), response.row)
            else:
                answers = _answers(sheet, response, questionnaire, matching, plan)
                if any(answer is not None for answer in answers.values()):
                    plan.entries.append(Entry(response.row, person.participant, questionnaire, answers, step))
    return plan


def _leave(plan: Plan, reason: str, row: int) -> None:
    if plan.left_out[reason][-1:] != [row]:
        plan.left_out[reason].append(row)


def _cells(response: Response, questionnaire: Questionnaire, matching: Matching) -> dict[str, str]:
    places = {item.id: matching.columns.get((questionnaire.id, item.id)) for item in questionnaire.items}
    return {item: "" if place is None else response.cells[place] for item, place in places.items()}


def _is_ambiguous(sheet: Sheet, chosen: list[Questionnaire], matching: Matching) -> bool:
    return sheet.tool == QUALTRICS and any(
        sheets.number_in(response.cells[place]) is not None
        for questionnaire in chosen
        for item in questionnaire.items
        if not sheets.counts_from_one(questionnaire.scale_of(item))
        and (place := matching.columns.get((questionnaire.id, item.id))) is not None
        for response in sheet.responses
    )


def _responses(sheet: Sheet, roster: Roster, matching: Matching, plan: Plan) -> list[tuple[Person, Response]]:
    """One row for each person whose answers may be kept."""
    found: dict[int, tuple[Person, Response]] = {}
    for response in sheet.responses:
        written = response.cells[matching.pseudonym or 0]
        person, row = roster.people.get(fold(written)), response.row
        if response.is_trial:
            plan.left_out[_("A preview, a test or spam")].append(row)
        elif not response.is_finished and not matching.with_unfinished:
            plan.left_out[_("Not finished")].append(row)
        elif person is None and matching.without_strangers:
            plan.left_out[_("Not a participant's pseudonym")].append(row)
        elif person is None:
            fault = _("Row %(row)s: no participant has the pseudonym “%(text)s”.")
            fault = fault if written else _("Row %(row)s: the pseudonym is empty.")
            plan.faults.append(fault % {"row": row, "text": written[:40]})
        elif not roster.allows(person):
            plan.left_out[_("Their consent does not allow it")].append(row)
        elif (pk := person.participant.pk) not in found:
            found[pk] = person, response
        elif matching.repeated:
            dropped = response
            if matching.repeated == "last":
                dropped, found[pk] = found[pk][1], (person, response)
            plan.left_out[_("Another row of the same person is used")].append(dropped.row)
        else:
            plan.faults.append(
                _("Rows %(first)s and %(row)s: both are from %(name)s. Choose below which to use.")
                % {"first": found[pk][1].row, "row": row, "name": person.participant.pseudonym}
            )
    return sorted(found.values(), key=lambda pair: pair[1].row)


def _answers(
    sheet: Sheet, response: Response, questionnaire: Questionnaire, matching: Matching, plan: Plan
) -> dict[str, int | None]:
    cells = _cells(response, questionnaire, matching)
    answers: dict[str, int | None] = dict.fromkeys(cells)
    for item in questionnaire.items:
        if not (cell := cells[item.id]):
            continue
        key = (questionnaire.id, questionnaire.scale_of(item), cell)
        if (reading := plan.readings.get(key)) is None:
            numbers = matching.numbers if plan.must_ask_numbers else "values"
            reading = plan.readings[key] = _reading(questionnaire, key[1], cell, numbers, matching)
            if reading.meaning is None:
                column = sheet.columns[matching.columns[questionnaire.id, item.id]]
                plan.faults.append(
                    _("Row %(row)s, column “%(column)s”: “%(text)s” is not an answer on this scale.")
                    % {"row": response.row, "column": column, "text": cell[:60]}
                )
        reading.count += 1
        answers[item.id] = reading.meaning if isinstance(reading.meaning, int) else None
    return answers


def _reading(
    questionnaire: Questionnaire, scale: Scale, cell: str, numbers: Numbers, matching: Matching
) -> Reading:
    name = "meaning_" + hashlib.sha256(ascii((questionnaire.id, scale, cell)).encode()).hexdigest()[:16]
    understood = sheets.meaning_of(cell, scale, numbers)
    options: dict[str, Meaning] = {SKIPPED: SKIPPED, **{str(value): value for value in scale.values}}
    return Reading(
        name, questionnaire, scale, cell, understood, options.get(matching.meanings.get(name, ""), understood)
    )
