"""What each app shows on a participant's own page, and puts in their download."""

from collections.abc import Callable
from typing import Any

from firsthand.web.core.scopes import Scope
from firsthand.web.fieldwork.answers import own_page as answers
from firsthand.web.fieldwork.care import own_page as care
from firsthand.web.fieldwork.journey import own_page as journey
from firsthand.web.fieldwork.peers import own_page as peers
from firsthand.web.fieldwork.rating import own_page as rating
from firsthand.web.fieldwork.sittings import drafts
from firsthand.web.fieldwork.sittings import own_page as sittings
from firsthand.web.findings import own_page as findings
from firsthand.web.findings.frames import own_page as frames
from firsthand.web.governance.disclosure import own_page as disclosure
from firsthand.web.governance.oversight import own_page as oversight
from firsthand.web.publishing.bundles import own_page as bundles
from firsthand.web.publishing.exports import own_page as exports
from firsthand.web.studies.access import Request
from firsthand.web.studies.models import Participant

Section = Callable[[Request, Participant], str]

# In the page's order, each with its part of the page and what a visitor must have shown to see it.
SECTIONS: list[tuple[Section, str, Scope]] = [
    (exports.ways_in, "top", Scope.CARD),
    (frames.wording_to_approve, "top", Scope.FIRST_WORDS),
    (frames.what_came_of_it, "work", Scope.FIRST_WORDS),
    (sittings.contributions, "work", Scope.FIRST_WORDS),
    (disclosure.what_became_of_it, "work", Scope.FIRST_WORDS),
    (bundles.receipt, "work", Scope.FIRST_WORDS),
    (findings.untried, "work", Scope.CARD),
    (peers.notes_of_support, "others", Scope.FIRST_WORDS),
    (rating.own_rating, "others", Scope.FIRST_WORDS),
    (oversight.your_say, "others", Scope.CARD),
    (exports.quotes, "readers", Scope.FIRST_WORDS),
    (findings.reflections, "readers", Scope.FIRST_WORDS),
    (care.openings, "readers", Scope.CARD),
    (care.held_words, "readers", Scope.FIRST_WORDS),
]
# Each gives the JSON value under its name.
DOWNLOADS: dict[str, Callable[[Participant], Any]] = {
    "approved_for_quoting": exports.approved_words,
    "answers": journey.answers,
    "attempts": sittings.attempts,
    "notebook": sittings.notebook,
    "drafts": drafts.under_first_words,
    "care": care.care,
    "community": oversight.community,
    "disclosures": disclosure.disclosed,
    "rating": rating.download,
    "findings": findings.download,
    "frames": frames.frames,
    "peer_notes": peers.peer_notes,
    "imported_answers": answers.imported,
}
