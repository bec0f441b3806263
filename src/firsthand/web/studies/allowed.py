"""What each person's consent allows an export to hold. Tables reach people only through `people`."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from firsthand.web.studies.models import ConsentChoice, Participant, Purpose, Study


@dataclass(frozen=True)
class Allowed:
    # Their conversations and attempts. Without this they are only counted, and paid.
    research: bool = False
    # How they felt: answers, scores, check-ins, and the causes of incidents and endings.
    sensitive: bool = False
    contact: bool = False
    quoting: bool = False
    reuse_in_packs: bool = False
    publication: bool = False

    def may_quote(self, approved: bool) -> bool:
        """A yes to quoting in general is not enough: the author approves each attempt or answer too."""
        return self.quoting and approved


@dataclass(frozen=True)
class Person:
    participant: Participant
    allowed: Allowed


def what_is_allowed(participant: Participant, choices: Mapping[str, bool]) -> Allowed:
    """`choices` are their latest answers. A question that was not answered counts as no."""
    if participant.erased_at or participant.is_preview or not choices.get(Purpose.TAKING_PART):
        return Allowed()
    return _allowed_by(frozenset(purpose for purpose, yes in choices.items() if yes))


@cache
def _allowed_by(said_yes: frozenset[str]) -> Allowed:
    return Allowed(
        research=True,
        sensitive=Purpose.SENSITIVE_DATA in said_yes,
        contact=Purpose.FOLLOW_UP in said_yes,
        quoting=Purpose.QUOTING in said_yes,
        reuse_in_packs=Purpose.REUSE_IN_PACKS in said_yes,
        publication=Purpose.PUBLICATION in said_yes,
    )


def people(study: Study, among: Collection[int] | None = None) -> Iterator[Person]:
    """Everyone who joined, apart from previews. `among` are primary keys."""
    joined = study.participants.filter(is_preview=False)
    if among is not None:
        joined = joined.filter(pk__in=among)
    choices: dict[int, dict[str, bool]] = defaultdict(dict)
    history = ConsentChoice.objects.filter(participant__in=joined).order_by("pk")
    for participant_id, purpose, yes in history.values_list("participant", "purpose", "allowed"):
        choices[participant_id][purpose] = yes
    for participant in joined.select_related("keys").order_by("pk"):
        yield Person(participant, what_is_allowed(participant, choices[participant.pk]))
