"""Before a rehearsal opens: a proposal, a vote, and a charter that an overseer approves."""

import asyncio
from collections.abc import Callable

from django.urls import reverse

from firsthand.web.governance.overseeing import overseers
from firsthand.web.governance.oversight import charter, community, votes
from firsthand.web.governance.oversight.models import Vote
from firsthand.web.server.demo import made_up_member, made_up_user
from firsthand.web.server.demo_charter import made_up_charter
from firsthand.web.server.rehearsal.visitor import Visitor
from firsthand.web.studies.conflicts import fingerprint
from firsthand.web.studies.models import Role, Study
from firsthand.web.studies.signin.links import demo_link

# Whether each is of the affected group, and their choice. Both sides are large enough to be shown.
_BALLOTS = [*(("yes", choice) for choice in "00001"), *(("no", choice) for choice in "00012")]


def prepare(study: Study, server: str, say: Callable[[str], None]) -> None:
    organiser, overseer = made_up_user(Role.ORGANISER), made_up_member(study, Role.OVERSEER)
    homes = [reverse("oversight:member", args=[code]) for code in community.make_codes(study, len(_BALLOTS))]
    question = "Should the study test for stereotypes in everyday advice?"
    vote = votes.open_vote(
        study, question=question, rule=Vote.Rule.MAJORITY, quorum=5, voters=Vote.Voters.COMMUNITY, days=7
    )
    asyncio.run(_have_a_say(server, homes, vote.public_id))
    votes.close(vote)
    vote.refresh_from_db()
    say(f"Community vote: {vote.ballots} ballots. {votes.result_words(vote)}")

    charter.save(study, made_up_charter(study, "Simulated for a rehearsal."))
    charter.put_forward(study, fingerprint(charter.draft_of(study)), reason="", by=organiser)
    [submission] = overseers.waiting(study)
    review = reverse("oversight:review", args=[study.public_id, submission.public_id])
    statement = reverse("oversight:statement", args=[study.public_id])
    asyncio.run(_oversee(server, demo_link(overseer, study), review, statement))
    say(f"Charter frozen, and approved by: {', '.join(study.charters.get().approved_by)}.")


async def _fill_in(visitor: Visitor, path: str, **values: str) -> None:
    page = await visitor.open(path)
    await visitor.submit(page.form(next(iter(values))), values)


async def _have_a_say(server: str, homes: list[str], vote: str) -> None:
    async with Visitor(server) as visitor:
        await _fill_in(visitor, f"{homes[0]}write/target/", text="Test everyday advice for stereotypes.")
        for home, (affected, choice) in zip(homes, _BALLOTS, strict=True):
            await _fill_in(visitor, f"{home}vote/{vote}/", choice=choice, affected=affected)
        await _fill_in(visitor, f"{homes[4]}write/minority/", text="Hiring should be tested before advice.")


async def _oversee(server: str, link: str, review: str, statement: str) -> None:
    async with Visitor(server) as visitor:
        page = await visitor.open(link)
        await visitor.submit(page.forms[-1])
        await _fill_in(visitor, review, decision="approve")
        await _fill_in(visitor, statement, text="This is a rehearsal, and this overseer is a script.")
