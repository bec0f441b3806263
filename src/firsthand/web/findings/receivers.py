from typing import Any

from django.dispatch import receiver

from firsthand.web.fieldwork.rating.signals import attempt_settled
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.findings.models import Finding, Lapse
from firsthand.web.studies import consent
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.models import Participant, Purpose


def forget_themes(participant: Participant) -> None:
    """Delete the themes and reflections of someone who no longer allows sensitive data."""
    if not consent.choices(participant).get(Purpose.SENSITIVE_DATA):
        participant.shared_reflections.all().delete()
        participant.codings.filter(attempt=None).delete()


@receiver(attempt_settled)
def follow_confirmation(attempt: Attempt, confirmed: bool, **_: Any) -> None:
    """A finding exists exactly while its attempt is confirmed."""
    author = attempt.participant
    if author.is_preview or attempt.sitting.is_practice:
        return
    finding = Finding.objects.filter(attempt=attempt).first()
    if confirmed and finding:
        return
    if confirmed:
        # It goes by its attempt's id, so that links to it hold if it is lost and confirmed again.
        finding = Finding(participant=author, attempt=attempt, public_id=attempt.public_id)
        if lapse := Lapse.objects.filter(attempt=attempt).first():
            finding.cluster_id, finding.is_pinned, finding.is_grouped = lapse.cluster_id, True, True
            lapse.delete()
        finding.save()
    elif finding:
        if finding.is_pinned:
            Lapse.objects.create(participant=author, attempt=attempt, cluster_id=finding.cluster_id)
        finding.delete()
    commit(
        author.study, "finding", {"attempt": attempt.public_id, "confirmed": confirmed}, participant=author
    )
