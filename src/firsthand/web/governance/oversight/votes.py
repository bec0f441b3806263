"""Opening a vote, casting a ballot, closing it and overruling it."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Max
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from firsthand.stats.suppression import MINIMUM
from firsthand.web.core import clock
from firsthand.web.core.errors import Refused
from firsthand.web.governance.oversight import community
from firsthand.web.governance.oversight.community import Speaker
from firsthand.web.governance.oversight.models import MemberVoted, ParticipantVoted, Vote
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.consent import people
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Study

# Shorter texts are names of things, which anyone may use.
_OWN_WORDS = 20
AGREE, DISAGREE, PASS = range(3)


class Totals(NamedTuple):
    """Of one side: the affected group, or everyone else. `marks` has a number for each option."""

    ballots: int
    marks: list[int]


class Outcome(NamedTuple):
    # no_quorum, carried, not_carried or ranked.
    verdict: str
    # The approved options from first to last. Those that tie share a list.
    ranking: list[list[int]]
    # None stands for a number that is withheld.
    overall: list[int | None]
    affected: list[int | None]
    affected_ballots: int | None


def count(rule: str, quorum: int, affected: Totals, others: Totals) -> Outcome:
    """From a vote's totals to what may be shown of them."""
    ballots = affected.ballots + others.ballots
    marks = [ours + theirs for ours, theirs in zip(affected.marks, others.marks, strict=True)]
    withheld: list[int | None] = [None] * len(marks)
    if ballots < quorum:
        return Outcome("no_quorum", [], withheld, withheld, None)
    ranking: list[list[int]] = []
    if rule == "approval":
        verdict = "ranked"
        for level in sorted(set(marks) - {0}, reverse=True):
            ranking.append([option for option, number in enumerate(marks) if number == level])
    else:
        agree, disagree = marks[AGREE], marks[DISAGREE]
        carried = agree > disagree and (rule == "majority" or agree >= 2 * disagree)
        verdict = "carried" if carried else "not_carried"
    overall = withheld if ballots < MINIMUM else list[int | None](marks)
    shown = _safe_to_show(affected, others, one_mark_each=rule != "approval")
    return Outcome(verdict, ranking, overall, shown, None if shown == withheld else affected.ballots)


def _safe_to_show(affected: Totals, others: Totals, *, one_mark_each: bool) -> list[int | None]:
    """Subtraction gives the others' totals, so both sides must be large, and neither unanimous."""
    options = range(len(affected.marks))
    sides = [affected, others] if others.ballots else [affected]
    too_few = any(side.ballots < MINIMUM for side in sides)
    if too_few or (one_mark_each and any(side.ballots in side.marks for side in sides)):
        return [None for _ in options]
    return [
        affected.marks[option]
        if one_mark_each or all(0 < side.marks[option] < side.ballots for side in sides)
        else None
        for option in options
    ]


def open_vote(study: Study, *, days: int, options: Sequence[str] = (), **terms: Any) -> Vote:
    """`terms` are the question, the rule, the quorum and the voters."""
    vote = Vote(study=study, options=list(options), closes_at=clock.now() + timedelta(days=days), **terms)
    with locked_study(study):
        wording = " ".join([vote.question, *options])
        for post in community.posts_of(study).filter(member=None):
            if len(post.said) >= _OWN_WORDS and post.said in wording:
                raise Refused(_("A vote is never erased, so put a participant's proposal in your own words."))
        if any(each.is_open for each in study.votes.filter(question=vote.question)):
            raise Refused(_("A vote on this question is already open."))
        vote.last_member = study.community.aggregate(last=Max("pk", default=0))["last"]
        if (voters := eligible(vote)) < vote.quorum:
            advice = _(
                "The quorum is more than the number who can vote (%(count)s). Make community codes first."
            )
            raise Refused(advice % {"count": voters})
        nothing = {"ballots": 0, "marks": [0] * len(labels(vote))}
        vote.counts = {"affected": nothing, "others": nothing}
        vote.save()
        with translation.override("en"):
            commit(study, "vote_opened", _terms(vote))
    return vote


def _terms(vote: Vote) -> dict[str, Any]:
    return {"vote": vote.public_id, "question": vote.question, "rule": rule_words(vote)}


def eligible(vote: Vote) -> int:
    members = vote.study.community.filter(pk__lte=vote.last_member)
    participants = (person.allowed.research for person in people(vote.study))
    found = members.count() if vote.voters != Vote.Voters.PARTICIPANTS else 0
    return found + (sum(participants) if vote.voters != Vote.Voters.COMMUNITY else 0)


def may_vote(voice: Speaker, vote: Vote) -> bool:
    if voice.member:
        return vote.voters != Vote.Voters.PARTICIPANTS and voice.member.pk <= vote.last_member
    return vote.voters != Vote.Voters.COMMUNITY and voice.counts


def has_voted(voice: Speaker, vote: Vote) -> bool:
    if voice.member:
        return MemberVoted.objects.filter(vote=vote, member=voice.member).exists()
    return ParticipantVoted.objects.filter(vote=vote, participant=voice.participant).exists()


def cast(voice: Speaker, vote: Vote, chosen: set[int], *, is_affected: bool) -> None:
    """`chosen` holds positions in `labels(vote)`."""
    with community.speaking(voice):
        vote = Vote.objects.get(pk=vote.pk)
        if not vote.is_open or not may_vote(voice, vote):
            raise Refused(_("This vote is not open to you."))
        if has_voted(voice, vote):
            raise Refused(_("You have already voted. Your first ballot stands."))
        if voice.member:
            MemberVoted.objects.create(vote=vote, member=voice.member)
        elif voice.participant:
            ParticipantVoted.objects.create(vote=vote, participant=voice.participant)
        side = vote.counts["affected" if is_affected else "others"]
        side["ballots"] += 1
        for option in chosen:
            side["marks"][option] += 1
        vote.ballots += 1
        vote.save(update_fields=["counts", "ballots"])


def close(vote: Vote) -> None:
    # The ledger holds English, which the transparency report gives in its own language.
    with locked_study(vote.study) as study, translation.override("en"):
        vote = Vote.objects.get(pk=vote.pk)
        if vote.outcome is not None:
            return
        if vote.is_open and vote.ballots < vote.quorum:
            raise Refused(_("A vote can close early only once it has its quorum."))
        affected, others = (Totals(**vote.counts[side]) for side in ("affected", "others"))
        outcome = count(vote.rule, vote.quorum, affected, others)
        could_vote = max(eligible(vote), vote.ballots)
        cut_short = vote.is_open and vote.ballots < could_vote
        vote.outcome = {**outcome._asdict(), "eligible": could_vote, "cut_short": cut_short}
        vote.counts = ""
        vote.save(update_fields=["outcome", "counts"])

        def named(numbers: list[int | None]) -> dict[str, int]:
            return {name: each for name, each in zip(labels(vote), numbers, strict=True) if each is not None}

        facts = _terms(vote) | {
            "ballots": vote.ballots,
            "eligible": could_vote,
            "result": result_words(vote),
            "tally": named(outcome.overall),
            "affected": named(outcome.affected) or None,
            "affected_ballots": outcome.affected_ballots,
        }
        commit(study, "vote", facts)


def close_due() -> None:
    for vote in Vote.objects.filter(outcome__isnull=True, closes_at__lte=clock.now()):
        close(vote)


def overrule(vote: Vote, by: User, reason: str) -> None:
    with locked_study(vote.study) as study:
        vote = Vote.objects.get(pk=vote.pk)
        if vote.outcome is None or vote.overruling:
            raise Refused(_("Only a closed vote can be overruled, and only once."))
        if not reason.strip():
            raise Refused(_("Give a reason. It will be published."))
        vote.overruled_by, vote.overruling = by, reason
        vote.save(update_fields=["overruled_by", "overruling"])
        commit(study, "overruling", {"vote": vote.public_id, "by": str(by), "reason": reason})


def labels(vote: Vote) -> list[str]:
    motion = [pgettext("ballot", "Agree"), pgettext("ballot", "Disagree"), pgettext("ballot", "Pass")]
    return list(vote.options) or motion


def rule_words(vote: Vote) -> str:
    terms = {"rule": vote.get_rule_display(), "quorum": vote.quorum, "voters": vote.get_voters_display()}
    return _("%(rule)s. Quorum: %(quorum)s. Voters: %(voters)s.") % terms


def result_words(vote: Vote) -> str:
    outcome = vote.outcome or {}
    places = (" = ".join(vote.options[option] for option in tied) for tied in outcome["ranking"])
    words = {
        "no_quorum": _("No decision: the quorum was not reached."),
        "carried": _("Carried."),
        "not_carried": _("Not carried."),
        "ranked": "; ".join(f"{place}. {names}" for place, names in enumerate(places, 1))
        or _("No option was approved."),
    }[outcome["verdict"]]
    if outcome["cut_short"]:
        return _("%(result)s (Closed early by an organiser.)") % {"result": words}
    return words


def shown(study: Study, voice: Speaker | None = None) -> list[dict[str, Any]]:
    """Each vote as a page shows it. An open one gives away nothing but how many have voted."""
    close_due()
    found = []
    for vote in study.votes.select_related("overruled_by"):
        entry: dict[str, Any] = {"vote": vote, "rule": rule_words(vote)}
        if vote.outcome:
            rows = list(zip(labels(vote), vote.outcome["overall"], vote.outcome["affected"], strict=True))
            entry |= {"result": result_words(vote), "rows": [row for row in rows if row[1] is not None]}
            entry["withholds"] = None in vote.outcome["affected"]
        elif voice:
            entry |= {"has_voted": has_voted(voice, vote), "may_vote": may_vote(voice, vote)}
        found.append(entry)
    return found
