"""What a person agreed to, and whether an amendment has changed it since."""

from django.db.models import Max, Min

from firsthand.web.protocol import Protocol
from firsthand.web.studies.models import Participant, ProtocolVersion, Purpose


def version_agreed_to(participant: Participant) -> int | None:
    """That of the last consent page that they completed. Changing a choice elsewhere shows them no text."""
    pages = participant.steps.filter(phase__startswith="consent")
    choices = participant.consent_choices.filter(purpose=Purpose.TAKING_PART, allowed=True)
    number: int | None = (
        pages.aggregate(last=Max("protocol_version"))["last"]
        or choices.aggregate(first=Min("protocol_version"))["first"]
    )
    return number


def agreed_to(participant: Participant) -> Protocol | None:
    number = version_agreed_to(participant)
    versions = ProtocolVersion.objects.filter(study=participant.study_id, number=number or 0)
    return next((version.protocol for version in versions), None)
