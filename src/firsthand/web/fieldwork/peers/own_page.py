"""What this app adds to a participant's own page and download."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

from firsthand.web.fieldwork.peers import notes
from firsthand.web.fieldwork.peers.models import State
from firsthand.web.studies import consent
from firsthand.web.studies.models import Participant


def notes_of_support(request: HttpRequest, participant: Participant) -> str:
    if not consent.ever_consented(participant):
        return ""
    receives = notes.setting_of(participant).receives
    context = {"receives": receives, "latest": notes.received(participant)[:2] if receives else []}
    return render_to_string("peers/section.html", context, request)


def peer_notes(participant: Participant) -> dict[str, Any]:
    setting = notes.setting_of(participant)
    delivered = participant.peer_notes_received.filter(state=State.DELIVERED)
    reports = {report.note_id: report for report in participant.peer_reports.all()}
    return {
        "receives": setting.receives,
        "sending_stopped": setting.is_stopped,
        "sent": [
            {"at": note.sent_at, "text": note.text, "state": note.state, "reason": note.reason or None}
            for note in participant.peer_notes.all()
        ],
        "received": [
            {
                "at": note.decided_at,
                "from": note.participant.pseudonym,
                "text": note.text,
                "your_report": reports[note.pk].text if note.pk in reports else None,
            }
            for note in delivered.select_related("participant__keys")
        ],
    }
