"""What this app adds to a participant's own page and download."""

from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string

from firsthand.web.core.scopes import FIRST
from firsthand.web.fieldwork.journey import progress
from firsthand.web.findings import coded
from firsthand.web.findings.codes import Codebook
from firsthand.web.findings.corpus import Corpus
from firsthand.web.findings.coverage import invitations
from firsthand.web.studies import consent
from firsthand.web.studies.models import Participant, Study


def untried(request: HttpRequest, participant: Participant) -> str:
    is_closed = participant.study.status == Study.Status.CLOSED
    if is_closed or not consent.allows(participant) or progress.only_rates(participant):
        return ""
    return render_to_string("findings/own_untried.html", {"rows": invitations(participant.study)}, request)


def reflections(request: HttpRequest, participant: Participant) -> str:
    if not participant.notebook.filter(words=FIRST).exists():
        return ""
    context = {"count": participant.shared_reflections.count()}
    return render_to_string("findings/own_reflections.html", context, request)


def download(participant: Participant) -> dict[str, Any]:
    study, language = participant.study, participant.language
    attempts = dict(participant.attempts.values_list("pk", "public_id"))
    has_codings = participant.codings.exists()
    codings = coded.read(Corpus(study), Codebook(study), participant=participant) if has_codings else []
    return {
        "confirmed": [
            {"attempt": attempts[each.attempt_id], "at": each.confirmed_at}
            for each in participant.findings.all()
        ],
        "codes": [
            {
                "code": each.code.name.pick(language),
                "on": each.source,
                "attempt": attempts.get(each.attempt_id or 0),
                "question": each.item or None,
                "span": each.span,
            }
            for each in codings
        ],
        "shared_reflections": [
            {"at": each.at, "text": each.text} for each in participant.shared_reflections.all()
        ],
    }
