"""Drafts save themselves to the server, sealed like everything else that a participant writes."""

from collections.abc import Iterable

from firsthand.web.core import sql, vault
from firsthand.web.core.forms import clean_text
from firsthand.web.core.scopes import FIRST
from firsthand.web.studies.access import Request
from firsthand.web.studies.models import Participant

CHAT = "chat"
NOTEBOOK = "notebook"
# Far above any limit on what can be sent, so that a refused text is still kept whole.
LONGEST = 100_000
# The key under which a draft notes who typed it. It is absent under the words chosen on joining.
_WRITER = " writer"
_NAMED = "WHERE participant_id = %s AND name = %s"
_PUT = """
    INSERT INTO sittings_draft (participant_id, name, "values") VALUES (%s, %s, %s)
    ON CONFLICT (participant_id, name) DO UPDATE SET "values" = excluded."values"
"""


def save(participant: Participant, name: str, request: Request, fields: Iterable[str]) -> None:
    """Hold the participant's lock."""
    posted = request.POST
    values = {field: clean_text(str(posted[field]))[:LONGEST] for field in fields if field in posted}
    if writer := _writer(request):
        values[_WRITER] = writer
    sql.execute(_PUT, [participant.pk, name, vault.seal(participant.key("research"), values)])


def _writer(request: Request) -> str:
    """Who may read the draft again: the same private words or, without any, the same sign-in."""
    if request.words == FIRST:
        return ""
    return str(request.words or vault.digest(request.session.session_key or ""))


def read(participant: Participant, name: str, request: Request) -> dict[str, str]:
    found = sql.rows(f'SELECT "values" FROM sittings_draft {_NAMED}', [participant.pk, name])
    values = vault.unseal(participant.key("research"), found[0][0]) if found and found[0][0] else {}
    return values if values.pop(_WRITER, "") == _writer(request) else {}


def under_first_words(participant: Participant) -> dict[str, dict[str, str]]:
    return {each.name: each.values for each in participant.drafts.all() if _WRITER not in (each.values or ())}


def discard(participant: Participant, name: str) -> None:
    sql.execute(f"DELETE FROM sittings_draft {_NAMED}", [participant.pk, name])
