"""Which of their own words a participant has approved for quoting."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.db.models import Q

from firsthand.web.core import vault
from firsthand.web.core.protocol import Text
from firsthand.web.fieldwork.care import flags
from firsthand.web.findings.models import QuoteApproval
from firsthand.web.studies import consent, journal
from firsthand.web.studies.models import Participant, Purpose, Study


@dataclass(frozen=True, slots=True)
class Quotable:
    # An attempt's public id, or the digest of an answer.
    key: str
    # "attempt", "interview" or "reflection".
    source: str
    text: str
    approved: bool
    question: Text | None = None


def digest(participant_id: int, item: str, text: str) -> str:
    """`item` is the interview question's id, and empty for a reflection."""
    return vault.digest(json.dumps(["quote", participant_id, item, text]))


def approvals(study: Study) -> set[str]:
    """Digests. Pass whether one is here to `Allowed.may_quote`."""
    return set(QuoteApproval.objects.filter(participant__study=study).values_list("digest", flat=True))


def words_of(participant: Participant) -> Iterator[Quotable]:
    """What they could approve: their own words only, since replies would be exposure that no limit counts."""
    openers = {turn.attempt_id: turn for turn in participant.turns.order_by("-pk")}
    # A form that was never finished may have saved a yes, which they must be able to take back.
    listed = Q(finished_at__isnull=False) | Q(may_quote=True)
    for attempt in participant.attempts.filter(listed, sitting__is_practice=False):
        text = openers[attempt.pk].text if attempt.pk in openers else attempt.goal
        yield Quotable(attempt.public_id, "attempt", text, attempt.may_quote)
    approved = set(participant.quote_approvals.values_list("digest", flat=True))
    versions = {version.number: version for version in participant.study.versions.all()}
    for step in participant.steps.filter(phase="interview", questionnaire=""):
        asked = {each.id: each.text for each in versions[step.protocol_version].protocol.interview}
        for item, text in (step.answers or {}).items():
            if text:
                key = digest(participant.pk, item, text)
                yield Quotable(key, "interview", text, key in approved, asked.get(item))
    for shared in participant.shared_reflections.all():
        key = digest(participant.pk, "", shared.text)
        yield Quotable(key, "reflection", shared.text, key in approved)


def decide(participant: Participant, *, yes: Collection[str], no: Collection[str]) -> bool:
    """Call this under the participant's lock. Returns whether anything changed."""
    granted = set(yes) if consent.allows(participant, Purpose.QUOTING) else set()
    changed = [each for each in words_of(participant) if each.key in (no if each.approved else granted)]
    for words in changed:
        journal.note(journal.Kind.QUOTING, participant, key=words.key, approved=not words.approved)
        if words.source == "attempt":
            participant.attempts.filter(public_id=words.key).update(may_quote=not words.approved)
        elif words.approved:
            participant.quote_approvals.filter(digest=words.key).delete()
        else:
            participant.quote_approvals.get_or_create(digest=words.key)
    return bool(changed)


def take_back_reflection(participant: Participant, public_id: str) -> bool:
    """Erase the researchers' copy, under the participant's lock. Returns whether there was one."""
    was_shared = bool(participant.shared_reflections.filter(public_id=public_id).delete()[0])
    if was_shared:
        journal.note(journal.Kind.REFLECTION, participant, id=public_id)
    still_shared = [each.text for each in participant.shared_reflections.all()]
    flags.forget(participant, source=flags.Source.REFLECTION, keeping=still_shared)
    return was_shared
