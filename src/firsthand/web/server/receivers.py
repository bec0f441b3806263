"""Every step of an erasure, and every step that follows a change of consent, in the order they are taken."""

from typing import Any

from django.dispatch import receiver

from firsthand.web.fieldwork.answers import importing
from firsthand.web.fieldwork.care import alerts, flags
from firsthand.web.fieldwork.journey import progress
from firsthand.web.fieldwork.peers import notes
from firsthand.web.fieldwork.rating import receivers as rating
from firsthand.web.fieldwork.sittings import recording
from firsthand.web.findings import clusters, codes
from firsthand.web.findings import receivers as findings
from firsthand.web.findings.frames import tasks as frames
from firsthand.web.governance.oversight import complaints
from firsthand.web.publishing.exports import receivers as exports
from firsthand.web.studies import signals


@receiver(signals.erasure_steps)
def erasure_steps(**_: Any) -> list[signals.Step]:
    return [
        exports.delete_stored_exports,
        recording.erase_entries,
        alerts.on_erasure,
        flags.on_erasure,
        complaints.erase_closed,
        rating.take_back_ratings,
        codes.forget_words,
        clusters.drop_theirs,
        frames.on_erasure,
        notes.erase_received,
        importing.discard_all,
    ]


@receiver(signals.consent_steps)
def consent_steps(**_: Any) -> list[signals.Step]:
    return [
        exports.follow_consent,
        progress.apply_choices,
        flags.on_consent,
        rating.follow_consent,
        findings.forget_themes,
        frames.on_consent,
    ]
