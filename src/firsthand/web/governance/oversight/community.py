"""Who has a say, and what they write: proposals, comments and minority statements."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from firsthand.bundles.account import MODERATION
from firsthand.web.core import vault
from firsthand.web.core.errors import Refused
from firsthand.web.governance.oversight.models import Member, Post, PostWords
from firsthand.web.studies import consent, journal
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.locks import locked, locked_study
from firsthand.web.studies.models import Participant, Study
from firsthand.web.studies.people import new_code, normalise_code

MOST_POSTS = 50
PROPOSALS = (Post.Kind.TARGET, Post.Kind.CRITERION)


@dataclass(frozen=True)
class Speaker:
    """The holder of a community code, or else a participant."""

    study: Study
    member: Member | None = None
    participant: Participant | None = None

    @property
    def counts(self) -> bool:
        return self.participant is None or (
            not self.participant.is_preview and consent.allows(self.participant)
        )

    def posts(self) -> QuerySet[Post]:
        everything = posts_of(self.study)
        if self.member:
            return everything.filter(member=self.member)
        return everything.filter(words__participant=self.participant)


def make_codes(study: Study, count: int) -> list[str]:
    """Only digests are kept, so the codes cannot be shown again."""
    codes = [new_code() for _number in range(count)]
    with locked_study(study):
        Member.objects.bulk_create(Member(study=study, digest=_digest(code)) for code in codes)
    return codes


def find_member(code: str) -> Member | None:
    return Member.objects.select_related("study").filter(digest=_digest(code)).first()


def _digest(code: str) -> str:
    return vault.digest(f"community {normalise_code(code)}")


@contextmanager
def speaking(voice: Speaker) -> Iterator[None]:
    """Lock the speaker, so that two tabs, or a post and a withdrawal, take turns."""
    with ExitStack() as locks:
        locks.enter_context(locked_study(voice.study))
        if voice.participant:
            locks.enter_context(locked(voice.participant))
        if not voice.counts:
            raise Refused(_("You can have a say once you have agreed to take part."))
        yield


def write(
    voice: Speaker, kind: str, text: str, parent: Post | None = None, *, place: Post | None = None
) -> None:
    """For text that the crisis screen or a facilitator has cleared. `place` is where it stood before."""
    with speaking(voice):
        earlier = list(voice.posts())
        if any(
            (post.kind, post.parent_id, post.said) == (kind, parent and parent.pk, text) for post in earlier
        ):
            return
        if len(earlier) >= MOST_POSTS:
            raise Refused(_("One person can write at most %(count)s times.") % {"count": MOST_POSTS})
        post = place or Post(study=voice.study, kind=kind, parent=parent, member=voice.member)
        post.text = text if voice.member else ""
        post.save()
        if voice.participant:
            PostWords.objects.create(post=post, participant=voice.participant, text=text)
        if kind == Post.Kind.MINORITY:
            by = _("A community member") if voice.member else ""
            facts = {"role": "minority", "by": by, "text": text}
            commit(voice.study, "statement", facts, participant=voice.participant)


def moderate(post: Post, reason: str, *, hidden: bool) -> None:
    """Hide a proposal or a comment from the community, or show it again. Either goes in the ledger."""
    if post.kind == Post.Kind.MINORITY:
        raise Refused(_("A minority statement cannot be hidden."))
    if not reason.strip():
        raise Refused(_("Give a reason. It will be published."))
    with locked_study(post.study) as study:
        fresh = study.posts.get(pk=post.pk)
        if bool(fresh.hidden_because) != hidden:
            fresh.hidden_because = reason if hidden else ""
            fresh.save(update_fields=["hidden_because"])
            journal.note(journal.Kind.POST, study, id=post.public_id, hidden=hidden)
            commit(study, MODERATION, {"post": post.public_id, "reason": reason, "hidden": hidden})


def posts_of(study: Study) -> QuerySet[Post]:
    return study.posts.select_related("words__participant__keys")


def threads(study: Study) -> list[tuple[Post, list[Post]]]:
    """Each proposal with its comments. An erased proposal is kept only as the head of others' comments."""
    posts = list(posts_of(study))
    comments = defaultdict(list)
    for post in posts:
        if post.parent_id and (post.said or post.hidden_because):
            comments[post.parent_id].append(post)
    return [
        (post, comments[post.pk])
        for post in posts
        if post.kind in PROPOSALS and (post.said or post.hidden_because or comments[post.pk])
    ]


def minority_statements(study: Study) -> list[Post]:
    return [post for post in posts_of(study).filter(kind=Post.Kind.MINORITY) if post.said]
