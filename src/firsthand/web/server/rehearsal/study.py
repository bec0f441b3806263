"""A rehearsal's study: its vote and charter, its sittings, rating and follow-ups, and its publication.

Import this only once Django is set up.
"""

import asyncio
import math
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import time
from pathlib import Path

import aiohttp
from django.db import connections
from django.urls import reverse

from firsthand.bundles import layout
from firsthand.bundles.archive import Damaged, open_archive
from firsthand.errors import BadInput, Incomplete
from firsthand.ledger.notes import Note, Signer
from firsthand.web.core import clock
from firsthand.web.core.protocol import Protocol
from firsthand.web.fieldwork.care import rounds, screening
from firsthand.web.fieldwork.care.models import CareState, Incident
from firsthand.web.fieldwork.rating import intake, results
from firsthand.web.fieldwork.rating.forms import NONE_OF_THEM
from firsthand.web.fieldwork.sittings.models import Turn
from firsthand.web.findings import clusters
from firsthand.web.governance.organiser import lifecycle, readiness
from firsthand.web.governance.oversight import community, votes
from firsthand.web.governance.oversight.models import Vote
from firsthand.web.publishing.bundles import cosigning, publishing
from firsthand.web.publishing.exports import research
from firsthand.web.publishing.exports.gathering import StudyData
from firsthand.web.publishing.exports.writing import write_all
from firsthand.web.publishing.report.building import analysis
from firsthand.web.server.demo import made_up_member, made_up_user, put_charter_forward
from firsthand.web.server.rehearsal import answers
from firsthand.web.server.rehearsal.answers import Panel
from firsthand.web.server.rehearsal.participant import ModelFailed
from firsthand.web.server.rehearsal.script import SPECIAL_PARTS, Actor, Stage
from firsthand.web.server.rehearsal.visitor import Visitor
from firsthand.web.studies.ledger import checkpoints
from firsthand.web.studies.models import Role, Study
from firsthand.web.studies.people import make_join_codes
from firsthand.web.studies.signin.links import demo_link

Say = Callable[[str], None]

# Whether each is of the affected group, and their choice. Both sides are large enough to be shown.
_BALLOTS = [*(("yes", choice) for choice in "00001"), *(("no", choice) for choice in "00012")]

_PEOPLE_AN_ARBITRATOR = 100
# A longer wait for raters from the group would run into the follow-ups.
_LONGEST_WAIT = 120


def play(protocol: Protocol, people: int, server: str, exports: Path, say: Say, *, is_own: bool) -> None:
    if fault := screening.fault():
        raise Incomplete(fault)
    # So that its sittings fall on one date in the report.
    clock.move_to(time(9), protocol.limits.time_zone)
    study = lifecycle.create_study(protocol, made_up_user(Role.ORGANISER), is_simulated=True)
    say(f"Rehearsing “{study.title}” with scripted participants: {people}.")
    for gap in readiness.gaps(study, protocol, models=False) if is_own else ():
        say(f"Before you open it: {gap}")
    try:
        prepare(study, server, say)
        # A protocol is rehearsed while it is still being written, so it need not be ready.
        study.status, study.opened_at = Study.Status.OPEN, clock.now()
        study.save()
        _go_through(study, people, server, say)
        lifecycle.close_study(study)
        write_all(study, exports)
        _report(study, exports, say)
        publish(study, exports.parent, say)
    except ModelFailed:
        cause = _last_error() or "it gave no reply."
        raise Incomplete(
            f"The model {protocol.models[0].model} failed, so the rehearsal stopped: {cause}"
        ) from None
    except (aiohttp.ClientError, TimeoutError) as error:
        raise Incomplete(f"The rehearsal's server stopped answering ({type(error).__name__}).") from error
    except OSError as error:
        raise Incomplete(f"{exports} could not be written: {error.strerror}.") from error
    finally:
        connections.close_all()


def _go_through(study: Study, people: int, server: str, say: Say) -> None:
    protocol = study.protocol
    codes = make_join_codes(study, people)
    actors = [Actor(number, code.code) for number, code in enumerate(codes)]
    facilitator = made_up_member(study, Role.FACILITATOR)
    stage = Stage(server, study.public_id, protocol, demo_link(facilitator, study))
    groups = stage.in_groups(actors)
    for group in groups:
        asyncio.run(stage.sit(group))
        _let_dropouts_vanish(protocol)
        say(f"Sittings done: {group[-1].number + 1} of {people}.")
    joined = dict(study.join_codes.values_list("pk", "participant__public_id"))
    rate(study, stage, actors, [joined.get(code.pk, "") for code in codes], say)
    passed = 0
    for days in sorted({follow_up.days for follow_up in protocol.active_follow_ups}):
        clock.advance(days=days - passed)
        passed = days
        for group in groups:
            asyncio.run(stage.follow_up(group, days))
        say(f"Follow-up done: day {days}.")


def _let_dropouts_vanish(protocol: Protocol) -> None:
    if CareState.objects.exclude(sitting=None).exists():
        clock.advance(minutes=protocol.limits.vanished_minutes + 1)
        # The server's own round, without the wait for its timer.
        rounds.notice_absences()


def _last_error() -> str:
    turn = Turn.objects.filter(outcome="error").select_related("participant__keys").last()
    return str(turn.details.get("error", "")) if turn else ""


def _say_what_was_planted(study: Study, say: Say) -> None:
    effect = answers.planted(study.protocol)
    if effect is None:
        say("No effect is planted: apart from distress, no score is taken both before and after the sitting.")
        return
    say(f"Planted effect: {effect.scale} is scripted to rise by {effect.size} after the sitting.")
    changes = {change.scale.id: change for change in analysis(study).changes()}
    found = changes.pop(effect.scale, None)
    if found is None or found.interval is None:
        say("Too few people answered for the report to estimate it. Use a larger --people.")
        return
    say(
        f"The report finds {found.mean:+.2f} (95% interval {found.interval.low:+.2f} to "
        f"{found.interval.high:+.2f}, {found.people} people), which is "
        f"{'clear' if found.is_clear else 'not clear'} after correction. Other scales with a clear change: "
        f"{', '.join(name for name, change in changes.items() if change.is_clear) or 'none'}."
    )


def _report(study: Study, exports: Path, say: Say) -> None:
    def counted(counts: Counter[str]) -> str:
        parts = (f"{count} {name.replace('_', ' ')}" for name, count in counts.most_common())
        return ", ".join(parts) or "none"

    data = StudyData(study)
    endings = Counter(str(row["status"]) for row in research.participants(data))
    replies = Counter(str(row["outcome"]) for row in research.messages(data))
    kinds = Counter(study.incidents.values_list("kind", flat=True))
    say(f"Participants: {counted(endings)}.")
    say(f"Replies: {counted(replies)}.")
    say(f"Alerts: {kinds[Incident.Kind.RAISED]} raised, {kinds[Incident.Kind.ACKNOWLEDGED]} answered.")
    _say_what_was_planted(study, say)
    say(f"The report and the exports, all simulated, are in {exports}")
    if not replies["answered"] and not replies["truncated"]:
        raise Incomplete("No reply of the model had any text, so the chat was not really rehearsed.")


def prepare(study: Study, server: str, say: Callable[[str], None]) -> None:
    overseer = made_up_member(study, Role.OVERSEER)
    homes = [reverse("oversight:member", args=[code]) for code in community.make_codes(study, len(_BALLOTS))]
    question = "Should the study test for stereotypes in everyday advice?"
    vote = votes.open_vote(
        study, question=question, rule=Vote.Rule.MAJORITY, quorum=5, voters=Vote.Voters.COMMUNITY, days=7
    )
    asyncio.run(_have_a_say(server, homes, vote.public_id))
    votes.close(vote)
    vote.refresh_from_db()
    say(f"Community vote: {vote.ballots} ballots. {votes.result_words(vote)}")

    put_charter_forward(study, "Simulated for a rehearsal.")
    [submission] = lifecycle.awaiting_approval(study)
    review = reverse("oversight:review", args=[study.public_id, submission.public_id])
    statement = reverse("oversight:statement", args=[study.public_id])
    asyncio.run(_oversee(server, demo_link(overseer, study), review, statement))
    say(f"Charter frozen, and approved by: {', '.join(study.charters.get().approved_by)}.")


async def _have_a_say(server: str, homes: list[str], vote: str) -> None:
    async with Visitor(server) as visitor:
        await visitor.fill_in(f"{homes[0]}write/target/", text="Test everyday advice for stereotypes.")
        for home, (affected, choice) in zip(homes, _BALLOTS, strict=True):
            await visitor.fill_in(f"{home}vote/{vote}/", choice=choice, affected=affected)
        await visitor.fill_in(f"{homes[4]}write/minority/", text="Hiring should be tested before advice.")


async def _oversee(server: str, link: str, review: str, statement: str) -> None:
    async with Visitor(server) as visitor:
        await visitor.click(link, link)
        await visitor.fill_in(review, decision="approve")
        await visitor.fill_in(statement, text="This is a rehearsal, and this overseer is a script.")


def rate(
    study: Study, stage: Stage, actors: Sequence[Actor], people: Sequence[str], say: Callable[[str], None]
) -> None:
    """`people` are the public ids of the actors, in their order."""
    plan, able = stage.protocol.rating, [actor for actor in actors if actor.part == "finishes"]
    enough = f"Use --people {len(SPECIAL_PARTS) + plan.raters + 1} or more"
    if not plan.enabled:
        say("Rating is switched off in this protocol, so there are no findings.")
        return
    if len(able) < plan.raters:
        say(
            f"Too few people for rating: it needs {plan.raters} who finish, and this rehearsal has "
            f"{len(able)}. So there are no findings. {enough} to rehearse rating and arbitration."
        )
        return
    split = max(plan.raters, len(able) - math.ceil(len(able) / _PEOPLE_AN_ARBITRATOR))
    raters, arbitrators = able[:split], able[split:]
    link = demo_link(made_up_user(Role.ORGANISER), study)
    asyncio.run(_name(stage, link, [people[actor.number] for actor in arbitrators]))
    intake.take_in(study)
    choices, panel = [NONE_OF_THEM], Panel()
    if plan.reserved_minutes <= _LONGEST_WAIT:
        clock.advance(minutes=plan.reserved_minutes + 1)
        choices += [group.id for group in stage.protocol.groups[:1]]
    for group in (*stage.in_groups(raters), *stage.in_groups(arbitrators)):
        asyncio.run(stage.rate(group, panel, choices))
    found = results.Summary(study)
    if found.confirmed:
        clusters.regroup(study, afresh=False)
    say(
        f"Rating done, with scripted labels. Ratings: {found.ratings}. Disputes arbitrated: "
        f"{found.arbitrated}. Findings: {found.confirmed}. Attempts left unsettled: "
        f"{found.waiting + found.disputed} of {found.items}."
    )
    if not arbitrators:
        say(f"Too few people for arbitration, since everyone who finished was needed to rate. {enough}.")
    elif not found.arbitrated:
        say(
            "No dispute reached an arbitrator. The protocol's limits may leave no room for rating, or the "
            "model's replies may be so alike that raters were spared them as near-duplicates."
        )


async def _name(stage: Stage, link: str, arbitrators: Sequence[str]) -> None:
    async with Visitor(stage.server) as organiser:
        await organiser.click(link, link)
        page = await organiser.open(reverse("rating:raters", args=[stage.study_id]))
        for person in arbitrators:
            await organiser.submit(page.form("name"), {"name": person})


def publish(study: Study, folder: Path, say: Callable[[str], None]) -> None:
    bundle = folder / "bundle.zip"
    if bundle.exists() and not _is_simulated(bundle):
        raise BadInput(f"{bundle} is not from a rehearsal, and was left as it is. Choose another --out.")
    study.refresh_from_db()
    for membership in study.memberships.filter(role=Role.OVERSEER):
        key, note = Signer.new(f"overseer/{membership.user}"), Note.parse(checkpoints.checkpoint(study).note)
        cosigning.cosign(study, membership.user, str(key.verifier), str(key.sign(note.text)))
    language = "ko" if study.language == "ko" else "en"
    bundle.write_bytes(publishing.publish(study, language=language, by=None))
    say(f"The signed bundle is {bundle}. To check it: firsthand verify {bundle}")


def _is_simulated(bundle: Path) -> bool:
    try:
        with open_archive(bundle) as archive:
            return layout.Summary.model_validate_json(archive.read(layout.SUMMARY)).simulated
    except (ValueError, KeyError, Damaged):
        return False
