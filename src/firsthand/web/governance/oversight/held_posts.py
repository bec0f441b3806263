"""Posts in which the crisis screen found something. They are shown only once a facilitator passes them on."""

import json
from typing import Any

from django.utils.translation import gettext as _

from firsthand.web.core.errors import Refused
from firsthand.web.fieldwork.care import flags, gate, screening
from firsthand.web.fieldwork.care.models import Flag
from firsthand.web.governance.oversight import community
from firsthand.web.governance.oversight.community import Speaker
from firsthand.web.governance.oversight.models import Post, PostWords
from firsthand.web.studies.ledger.models import Event
from firsthand.web.studies.models import Participant


def hold(voice: Speaker, heard: screening.Screened, kind: str, parent: Post | None) -> None:
    """Keep a flagged post for a facilitator. Call this in place of `community.write`."""
    member = voice.member.pk if voice.member else None
    where: dict[str, Any] = {"kind": kind, "parent": parent and parent.pk, "member": member}
    with community.speaking(voice):
        theirs = flags.by_writer(voice.participant.pk if voice.participant else None, member)
        if sum(flag.facts["source"] == flags.Source.POST for flag in theirs) >= community.MOST_POSTS:
            raise Refused(
                _("One person can write at most %(count)s times.") % {"count": community.MOST_POSTS}
            )
        if voice.participant:
            with gate.visit(voice.participant) as visit:
                screening.act(visit, heard, **where)
            return
        for text, level in heard.found.items():
            flags.add(
                voice.study, None, text, source=heard.source, level=level, state=flags.State.WAITING, **where
            )


def take_down(post: Post, writer: Participant | None) -> None:
    """For one that is stored already, whose words a flag now holds. Publishing records the ledger's gap."""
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


def release(flag: Flag) -> None:
    """Raises Refused if its writer can no longer post."""
    facts, study = flag.facts, flag.study
    voice = Speaker(study, study.community.filter(pk=facts.get("member")).first(), flag.participant)
    parent, place = (study.posts.filter(pk=facts.get(name)).first() for name in ("parent", "post"))
    community.write(voice, facts["kind"], flag.words, parent, place=place)
