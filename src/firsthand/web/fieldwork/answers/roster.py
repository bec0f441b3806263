"""Who is in the study, and whose answers may be taken now."""

from collections import defaultdict
from dataclasses import dataclass

from firsthand.web.fieldwork.answers.sheets import fold
from firsthand.web.fieldwork.care.models import CareState
from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.fieldwork.journey.plan import FOLLOW_UP
from firsthand.web.studies.allowed import Person, people
from firsthand.web.studies.models import Study


@dataclass(frozen=True)
class Roster:
    # By folded pseudonym, and by the id that exports give.
    people: dict[str, Person]
    ended: set[int]
    debriefed: set[int]
    # This phase's steps, by participant and questionnaire: the step's id, and whether it holds answers.
    steps: dict[int, dict[str, tuple[int, bool]]]
    phase: str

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


def read_roster(study: Study, phase: str) -> Roster:
    everyone = list(people(study))
    steps = Step.objects.filter(participant__study=study)
    ended = CareState.objects.filter(participant__study=study).exclude(ending="")
    own: dict[int, dict[str, tuple[int, bool]]] = defaultdict(dict)
    found = steps.filter(phase=phase).values_list("participant", "questionnaire", "pk", "skipped", "answers")
    for participant, questionnaire, pk, skipped, answers in found:
        own[participant][questionnaire] = (pk, not skipped and answers is not None)
    return Roster(
        {fold(name): p for p in everyone for name in (p.participant.pseudonym, p.participant.public_id)},
        set(ended.values_list("participant", flat=True)),
        set(steps.filter(phase="debrief").values_list("participant", flat=True)),
        own,
        phase,
    )
