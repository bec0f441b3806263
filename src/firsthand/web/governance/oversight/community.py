"""Who has a say, and what they write: proposals, comments and minority statements.

A post in which the crisis screen found something is held, and shown only once a facilitator passes it on.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from firsthand.bundles.account import MODERATION
from firsthand.web.core import vault
from firsthand.web.core.errors import Refused
from firsthand.web.fieldwork.care import flags, gate, screening
from firsthand.web.fieldwork.care.models import Flag
from firsthand.web.governance.oversight.models import Member, Post, PostWords
from firsthand.web.studies import consent, journal
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.ledger.models import Event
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
        person = self.participant
        return person is None or (not person.is_preview and consent.allows(person))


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
    with locked_study(voice.study), locked(voice.participant) if voice.participant else nullcontext():
        if not voice.counts:
            raise Refused(_("You can have a say once you have agreed to take part."))
        yield


def write(
    voice: Speaker, kind: str, text: str, parent: Post | None = None, *, place: Post | None = None
) -> None:
    """For text that the crisis screen or a facilitator has cleared. `place` is where it stood before."""
    with speaking(voice):
        writer = Q(member=voice.member) if voice.member else Q(words__participant=voice.participant)
        earlier = [(post.kind, post.parent_id, post.said) for post in posts_of(voice.study).filter(writer)]
        if (kind, parent and parent.pk, text) in earlier:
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


def hold(voice: Speaker, heard: screening.Screened, kind: str, parent: Post | None) -> None:
    """Keep a flagged post for a facilitator. Call this in place of `write`."""
    member = voice.member.pk if voice.member else None
    where: dict[str, Any] = {"kind": kind, "parent": parent and parent.pk, "member": member}
    with speaking(voice):
        theirs = flags.by_writer(voice.participant.pk if voice.participant else None, member)
        if sum(flag.facts["source"] == flags.Source.POST for flag in theirs) >= MOST_POSTS:
            raise Refused(_("One person can write at most %(count)s times.") % {"count": MOST_POSTS})
        if voice.participant:
            with gate.visit(voice.participant) as visit:
                screening.act(visit, heard, **where)
            return
        for text, level in heard.found.items():
            flags.add(
                voice.study, None, text, source=heard.source, level=level, state=flags.State.WAITING, **where
            )


def take_down(post: Post, writer: Participant | None) -> None:
    """For a stored post whose words a flag now holds. Publishing records the ledger's gap."""
    text = post.said
    PostWords.objects.filter(post=post).delete()
    Post.objects.filter(pk=post.pk).update(text="")
    if post.kind != Post.Kind.MINORITY:
        return
    if writer:
        for opening in writer.openings.filter(kind="statement"):
            if _states(opening.opening, text):
                opening.delete()
    else:
        for event in Event.objects.filter(study=post.study_id, kind="statement").exclude(opening=""):
            if _states(json.loads(event.opening), text):
                Event.objects.filter(pk=event.pk).update(kind="", opening="")


def _states(opening: dict[str, str], text: str) -> bool:
    facts = json.loads(opening["body"])["facts"]
    return bool(facts["role"] == "minority" and facts["text"] == text)


def pass_on(flag: Flag) -> None:
    """Raises Refused if its writer can no longer post."""
    facts, study = flag.facts, flag.study
    voice = Speaker(study, study.community.filter(pk=facts.get("member")).first(), flag.participant)
    parent, place = (study.posts.filter(pk=facts.get(name)).first() for name in ("parent", "post"))
    write(voice, facts["kind"], flag.words, parent, place=place)
