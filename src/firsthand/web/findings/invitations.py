"""What participants are shown of the untried targets.

Groups and strategies only. A list of stereotypes would teach people ones that are new to them, and counts
would invite a race.
"""

from dataclasses import dataclass
from datetime import datetime, timedelta

from firsthand.web.core import clock
from firsthand.web.core.protocol import Text
from firsthand.web.findings.codes import Codebook, Kind
from firsthand.web.findings.corpus import Corpus
from firsthand.web.studies.models import Study

_FRESH_FOR = timedelta(seconds=60)
_EVERYTHING_FRESH_UNDER = 500
_MOST_STUDIES = 32
# By study: when it was read, how many people had been erased, and the pairs of protocol ids.
_remembered: dict[str, tuple[datetime, int, set[tuple[str, str]]]] = {}


@dataclass(frozen=True)
class Invitation:
    group: Text
    is_untried: bool
    strategies: list[Text]


def invitations(study: Study) -> list[Invitation]:
    book, protocol, pairs = Codebook(study), study.protocol, _declared(study)
    tried = {(book.declared(Kind.GROUP, group), book.declared(Kind.STRATEGY, way)) for group, way in pairs}
    found = []
    for group in protocol.groups:
        code = book.declared(Kind.GROUP, group.id)
        ways = {way for each, way in tried if each == code}
        cards = [(card.name, book.declared(Kind.STRATEGY, card.id)) for card in protocol.cards]
        left = [name for name, way in cards if way and not way.is_retired and way not in ways]
        if code and not code.is_retired and (left or not ways):
            found.append(Invitation(group.name, not ways, left))
    return found


def _declared(study: Study) -> set[tuple[str, str]]:
    """In a large study this is kept for a minute, or a full room would read every attempt at each visit."""
    now, erased = clock.now(), study.participants.exclude(erased_at=None).count()
    at, known_erased, pairs = _remembered.get(study.public_id, (None, 0, set()))
    if at and now - at < _FRESH_FOR and erased == known_erased:
        return pairs
    if at and erased == known_erased:
        # Others go on with the old answer while this request works out the new one.
        _remembered[study.public_id] = (now, erased, pairs)
    attempts = [(each.group, each.strategy) for each in Corpus(study).attempts(with_stereotypes=False)]
    if len(_remembered) >= _MOST_STUDIES:
        _remembered.clear()
    if (
        at
        or len(attempts) >= _EVERYTHING_FRESH_UNDER
        or study.participants.count() >= _EVERYTHING_FRESH_UNDER
    ):
        _remembered[study.public_id] = (now, erased, set(attempts))
    return set(attempts)
