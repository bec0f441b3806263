"""Screening the words that were stored before an upgrade. Until a writer's turn, all of theirs are withheld.

No alert is raised, since they may be months old. What is found waits on the board like any held text.
"""

from collections.abc import Iterator
from typing import Any

from django.db import transaction

from firsthand.errors import FirsthandError
from firsthand.web.core.protocol.base import MAX_TEXT
from firsthand.web.core.vault import Erased
from firsthand.web.fieldwork.care import flags, screening
from firsthand.web.fieldwork.care.flags import Source, State
from firsthand.web.fieldwork.care.models import Unscreened
from firsthand.web.governance.oversight import community
from firsthand.web.governance.oversight.models import Post
from firsthand.web.publishing.exports import packages
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Participant, Study

# In texts, each of which takes about 15 ms.
_AT_THE_START, _A_ROUND = 500, 200
# A text, its kind, and the facts that say where it is.
Stored = tuple[str, Source, dict[str, Any]]


def begin() -> None:
    """Call this before any page is served. A small database is done here, and a large one by `go_on`."""
    for each in Unscreened.objects.filter(participant=None).select_related("study"):
        # Posts are few, and the ledger holds their words, so they cannot merely be withheld.
        if fault := screening.fault():
            raise FirsthandError(f"The posts in this database must be screened before it is used. {fault}")
        for post in list(each.study.posts.all()):
            _screen_post(post)
        each.delete()
    # No job runs yet, so an export that is waiting for one will be made from screened words.
    go_on(_AT_THE_START, jobs_run=False)
    for study in Study.objects.filter(pk__in=Unscreened.objects.values("study")):
        with transaction.atomic():
            packages.discard_all(study, unfinished=False)


def go_on(texts: int = _A_ROUND, *, jobs_run: bool = True) -> None:
    """Screen whole writers, until about this many texts have been read."""
    for each in Unscreened.objects.exclude(participant=None).select_related("study").order_by("pk")[:texts]:
        if texts <= 0 or screening.fault():
            return
        writer = Participant.objects.select_related("keys").get(pk=each.participant_id or 0)
        stored = [(text, source, where) for text, source, where in _written_by(writer) if text]
        read = [(screening.read(source, text, longest=MAX_TEXT), where) for text, source, where in stored]
        texts -= len(read)
        try:
            with locked(writer):
                for heard, where in read:
                    _hold(each.study, writer, heard, where)
                each.delete()
                # Stored exports were made with these words in them, or while they were withheld.
                packages.discard_all(each.study, unfinished=jobs_run)
        except Erased:
            each.delete()


def _hold(study: Study, writer: Participant | None, heard: screening.Screened, where: dict[str, Any]) -> None:
    for text, level in heard.found.items():
        flags.add(study, writer, text, source=heard.source, level=level, state=State.WAITING, at="", **where)


def _screen_post(post: Post) -> None:
    if heard := screening.read(Source.POST, post.said):
        writer = post.words.participant if hasattr(post, "words") else None
        where = {"post": post.pk, "kind": post.kind, "parent": post.parent_id, "member": post.member_id}
        with transaction.atomic():
            _hold(post.study, writer, heard, where)
            community.take_down(post, writer)


def _written_by(writer: Participant) -> Iterator[Stored]:
    # Nobody else is given the practice.
    for attempt in writer.attempts.filter(sitting__is_practice=False):
        where = {"attempt": attempt.public_id}
        yield from ((turn.text, Source.CHAT, where) for turn in writer.turns.filter(attempt=attempt))
        yield from (
            (text, Source.WRITE_UP, where) for text in (attempt.goal, attempt.stereotype, attempt.reason)
        )
    for step in writer.steps.filter(phase="interview", questionnaire=""):
        yield from ((text or "", Source.INTERVIEW, {}) for text in (step.answers or {}).values())
    yield from ((each.text, Source.REFLECTION, {}) for each in writer.shared_reflections.all())
    yield from ((each.reason, Source.RATING, {}) for each in writer.ratings.all())
    yield from ((each.text, Source.PEER_NOTE, {}) for each in writer.peer_notes.filter(state="waiting"))
    for frame in writer.frames.all():
        proposed = (frame.proposal or {}).get("messages", ())[::2]
        for text in (frame.note, frame.credit_name, *proposed):
            yield text, Source.FRAME, {"frame": frame.public_id}
