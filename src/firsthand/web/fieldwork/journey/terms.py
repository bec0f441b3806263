"""What a person agreed to, and whether an amendment has changed it since."""

from django.db.models import Max

from firsthand.web.core import sql
from firsthand.web.core.protocol import Protocol
from firsthand.web.studies.models import Participant, ProtocolVersion, Purpose

_AGREED_TO = """
    SELECT COALESCE(
        (SELECT MAX(protocol_version) FROM journey_step
            WHERE participant_id = %(who)s AND phase LIKE 'consent%%'),
        (SELECT MIN(protocol_version) FROM studies_consentchoice
            WHERE participant_id = %(who)s AND purpose = 'taking_part' AND allowed),
        0
    )
"""


def version_agreed_to(participant: Participant) -> int:
    """That of the last consent page that they completed. Changing a choice elsewhere shows them no text."""
    return int(sql.rows(_AGREED_TO, {"who": participant.pk})[0][0])


def was_told_of_rating(participant: Participant) -> bool:
    agreed = participant.study.history.protocols.get(version_agreed_to(participant))
    return agreed is not None and agreed.rating.enabled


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
