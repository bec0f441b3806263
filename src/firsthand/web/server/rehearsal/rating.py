"""A rehearsal's rating: those who finished rate the attempts, and the last of them arbitrate."""

import asyncio
import math
from collections.abc import Callable, Sequence

from django.urls import reverse

from firsthand.web.core import clock
from firsthand.web.fieldwork.rating import intake, results
from firsthand.web.fieldwork.rating.forms import NONE_OF_THEM
from firsthand.web.findings import grouping
from firsthand.web.server.demo import made_up_user
from firsthand.web.server.rehearsal.cases import Panel
from firsthand.web.server.rehearsal.script import SPECIAL_PARTS, Actor, Stage
from firsthand.web.server.rehearsal.visitor import Visitor
from firsthand.web.studies.models import Role, Study
from firsthand.web.studies.signin.links import demo_link

_PEOPLE_AN_ARBITRATOR = 100
# A longer wait for raters from the group would run into the follow-ups.
_LONGEST_WAIT = 120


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
    found = results.summary(study)
    if found.confirmed:
        grouping.regroup(study, afresh=False)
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
        await organiser.submit((await organiser.open(link)).form(action=link))
        page = await organiser.open(reverse("rating:raters", args=[stage.study_id]))
        for person in arbitrators:
            await organiser.submit(page.form("name"), {"name": person})
