"""A rehearsal's study, from opening to export. Import this only once Django is set up."""

import asyncio
from collections import Counter
from collections.abc import Callable
from datetime import time
from pathlib import Path

import aiohttp
from django.db import connections

from firsthand.errors import Incomplete
from firsthand.web.core import clock
from firsthand.web.core.protocol import Protocol
from firsthand.web.fieldwork.care import rounds, screening
from firsthand.web.fieldwork.care.models import CareState, Incident
from firsthand.web.fieldwork.sittings.models import Turn
from firsthand.web.governance.organiser import lifecycle, readiness
from firsthand.web.publishing.exports import research
from firsthand.web.publishing.exports.gathering import StudyData
from firsthand.web.publishing.exports.writing import write_all
from firsthand.web.publishing.report.building import analysis
from firsthand.web.server.demo import made_up_member, made_up_user
from firsthand.web.server.rehearsal import governance, publication, rating, scores
from firsthand.web.server.rehearsal.participant import ModelFailed
from firsthand.web.server.rehearsal.script import Actor, Stage
from firsthand.web.studies.models import Role, Study
from firsthand.web.studies.people import make_join_codes
from firsthand.web.studies.signin.links import demo_link

Say = Callable[[str], None]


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
        governance.prepare(study, server, say)
        # A protocol is rehearsed while it is still being written, so it need not be ready.
        study.status, study.opened_at = Study.Status.OPEN, clock.now()
        study.save()
        _go_through(study, people, server, say)
        lifecycle.close_study(study)
        write_all(study, exports)
        _report(study, exports, say)
        publication.publish(study, exports.parent, say)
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
    stage = Stage(
        server, study.public_id, protocol, demo_link(made_up_member(study, Role.FACILITATOR), study)
    )
    groups = stage.in_groups(actors)
    for group in groups:
        asyncio.run(stage.sit(group))
        _let_dropouts_vanish(protocol)
        say(f"Sittings done: {group[-1].number + 1} of {people}.")
    joined = dict(study.join_codes.values_list("pk", "participant__public_id"))
    rating.rate(study, stage, actors, [joined.get(code.pk, "") for code in codes], say)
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
    effect = scores.planted(study.protocol)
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
        return (
            ", ".join(f"{count} {name.replace('_', ' ')}" for name, count in counts.most_common()) or "none"
        )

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
