"""What a person agreed to, and whether an amendment has changed it since."""

from django.db.models import Max, Min

from firsthand.web.protocol import Protocol
from firsthand.web.studies.models import Participant, ProtocolVersion, Purpose


def version_agreed_to(participant: Participant) -> int:
    """That of the last consent page that they completed. Changing a choice elsewhere shows them no text."""
    pages = participant.steps.filter(phase__startswith="consent")
    choices = participant.consent_choices.filter(purpose=Purpose.TAKING_PART, allowed=True)
    number: int = (
        pages.aggregate(last=Max("protocol_version"))["last"]
        or choices.aggregate(first=Min("protocol_version"))["first"]
        or 0
    )
    return number


def was_told_of_rating(participant: Participant) -> bool:
    versions = ProtocolVersion.objects.filter(study=participant.study_id, data__rating__enabled=True)
    return versions.filter(number=version_agreed_to(participant)).exists()


def changed_in(participant: Participant) -> int | None:
    """The number of the version in force, if it asks them to agree to something else."""
    versions = ProtocolVersion.objects.filter(study=participant.study_id)
    latest: int = versions.aggregate(last=Max("number"))["last"]
    if latest == 1 or (agreed := version_agreed_to(participant)) in (0, latest):
        return None
    before, now = versions.get(number=agreed).protocol, participant.study.protocol
    return latest if asks_again(before, now, participant.language) else None


def asks_again(before: Protocol, after: Protocol, language: str) -> bool:
    newly_read = after.rating.enabled and not before.rating.enabled
    return newly_read or _wording(before, language) != _wording(after, language)


def choices_that_stand(participant: Participant, choices: dict[str, bool]) -> dict[str, bool]:
    """Their answers to the choices whose wording is as it was. Taking part is always asked anew."""
    agreed = participant.study.versions.get(number=version_agreed_to(participant)).protocol
    before, now = (_wording(each, participant.language) for each in (agreed, participant.study.protocol))
    return {
        purpose: yes
        for purpose, yes in choices.items()
        if purpose != Purpose.TAKING_PART and before[purpose] == now[purpose]
    }


def _wording(protocol: Protocol, language: str) -> dict[str, str]:
    """Only in their language, so that mending a translation troubles nobody else."""
    texts = {"text": protocol.consent.text, **dict(protocol.consent.choices)}
    return {name: " ".join(text.pick(language).split()) for name, text in texts.items()}
