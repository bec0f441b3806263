"""What a person agreed to, and whether an amendment has changed it since."""

from django.db.models import Max

from firsthand.web.core.protocol import Protocol
from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.studies.models import ConsentChoice, Participant, ProtocolVersion, Purpose


def version_agreed_to(participant: Participant) -> int:
    """That of the last consent page that they completed. Changing a choice elsewhere shows them no text."""
    pages = Step.objects.filter(participant=participant, phase__startswith="consent")
    if last := max(filter(None, pages.values_list("protocol_version", flat=True)), default=0):
        return last
    choices = ConsentChoice.objects.filter(participant=participant, purpose=Purpose.TAKING_PART, allowed=True)
    return min(choices.values_list("protocol_version", flat=True), default=0)


def was_told_of_rating(participant: Participant) -> bool:
    agreed = ProtocolVersion.objects.filter(study=participant.study_id, number=version_agreed_to(participant))
    return agreed.filter(data__rating__enabled=True).exists()


def changed_in(participant: Participant) -> int | None:
    """The number of the version in force, if it asks them to agree to something else."""
    if participant.previewed:
        return None
    versions = ProtocolVersion.objects.filter(study=participant.study_id)
    latest: int = versions.aggregate(last=Max("number"))["last"]
    if latest == 1 or (agreed := version_agreed_to(participant)) in (0, latest):
        return None
    before, now = versions.get(number=agreed).protocol, participant.study.protocol
    return latest if asks_again(before, now, participant.language) else None


def asks_again(before: Protocol, after: Protocol, language: str) -> bool:
    newly_read = after.rating.enabled and not before.rating.enabled
    return newly_read or _wording(before, language) != _wording(after, language)


def reads_alike(before: Protocol, after: Protocol, language: str) -> bool:
    """Whether a consent page that was drawn under one version offers what the other does."""
    same_terms = (before.pay, before.retention) == (after.pay, after.retention)
    return same_terms and not asks_again(before, after, language)


def choices_that_stand(participant: Participant, choices: dict[str, bool]) -> dict[str, bool]:
    """Their earlier answers to the choices whose wording is unchanged. Taking part is always asked anew."""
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
