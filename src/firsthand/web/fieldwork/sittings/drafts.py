"""Drafts save themselves to the server, sealed like everything else that a participant writes."""

from collections.abc import Iterable
from typing import cast

from firsthand.web.core import sql, vault
from firsthand.web.core.forms import clean_text
from firsthand.web.core.scopes import FIRST
from firsthand.web.fieldwork.sittings.models import Draft
from firsthand.web.studies import consent
from firsthand.web.studies.access import Request
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Participant

CHAT = "chat"
NOTEBOOK = "notebook"
# Far above any limit on what can be sent, so that a refused text is still kept whole.
LONGEST = 100_000
# The key under which a draft notes who typed it. It is absent under the words chosen on joining.
_WRITER = " writer"
_NAMED = "WHERE participant_id = %s AND name = %s"


def save(participant: Participant, name: str, request: Request, fields: Iterable[str]) -> None:
    """Hold the participant's lock."""
    draft = _find(participant, name) or Draft(participant=participant, name=name)
    posted = request.POST
    draft.values = {field: clean_text(str(posted[field]))[:LONGEST] for field in fields if field in posted}
    if writer := _writer(request):
        draft.values[_WRITER] = writer
    draft.save()


def save_if_allowed(participant: Participant, name: str, request: Request, fields: Iterable[str]) -> None:
    """Takes their lock, and keeps nothing of someone who has not consented."""
    with locked(participant) as fresh:
        if consent.allows(fresh):
            save(fresh, name, request, fields)


def _find(participant: Participant, name: str) -> Draft | None:
    for (draft,) in sql.select({"d": Draft}, f"FROM sittings_draft d {_NAMED}", [participant.pk, name]):
        draft.participant = participant
        return cast(Draft, draft)
    return None


def _writer(request: Request) -> str:
    """Who may read the draft again: the same private words or, without any, the same sign-in."""
    if request.words == FIRST:
        return ""
    return str(request.words or vault.digest(request.session.session_key or ""))


def read(participant: Participant, name: str, request: Request) -> dict[str, str]:
    draft = _find(participant, name)
    values = dict(draft.values or {}) if draft else {}
    return values if values.pop(_WRITER, "") == _writer(request) else {}


def under_first_words(participant: Participant) -> dict[str, dict[str, str]]:
    return {each.name: each.values for each in participant.drafts.all() if _WRITER not in (each.values or ())}


def discard(participant: Participant, name: str) -> None:
    sql.execute(f"DELETE FROM sittings_draft {_NAMED}", [participant.pk, name])
