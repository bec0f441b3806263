"""A second study, still open, that goes where a rehearsal does not. Import this once Django is set up."""

from decimal import Decimal

from django.test.utils import setup_test_environment
from web.fieldwork.answers.test_importing import Import, finished, google, mood_of
from web.harness import cast, exports, findings, frames, rating
from web.harness.jobs import drain

from firsthand.runs.run import open_run
from firsthand.web.fieldwork.rating import samples
from firsthand.web.fieldwork.rating.models import RatingItem
from firsthand.web.findings import tasks as grouping
from firsthand.web.governance.disclosure import process
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.oversight import community, complaints
from firsthand.web.publishing.exports.tasks import prepare
from firsthand.web.runs import engine, folders
from firsthand.web.runs.audits import retests
from firsthand.web.studies import keys, pay


def fill(server):
    """Returns the study, and a participant whose words nothing else rests on."""
    setup_test_environment()
    study = cast.make_study(is_simulated=True)
    organiser = cast.make_staff("olive", study, "organiser")
    model = {"id": "model-a", "name": "Model A", "model": "openai:scripted", "base_url": server.url}
    cast.change_protocol(study, models=[model])
    keys.set_key(study, study.protocol.models[0], "test-key-that-opens-nothing")

    author = exports.marked_person(study, "one")
    pay.record_payment(author, Decimal(1000), "KRW", by=organiser)
    Import(organiser, study, google(mood_of(finished(study)))).check().confirm()
    _replay_a_finding(study, organiser, author, server)
    _hold_to_account(study, organiser, author)
    lifecycle.save(study, study.protocol.model_copy(update={"title": study.protocol.models[0].name}))
    prepare(study, "messages", ".csv")
    leaver = exports.marked_person(study, "two")
    drain()
    return study, leaver


def leave_jobs_waiting(study):
    prepare(study, "attempts", ".csv")
    grouping.ask(study, method="wording", closeness="usual")
    engine.refresh(study.runs.earliest("pk"))


def _replay_a_finding(study, organiser, author, server):
    frame = frames.approved_frame(organiser, author, credit="pseudonym")
    findings.code_finding(frame.attempt.finding, findings.make_code(study, "strategy", "Asking for advice"))
    for _ in range(3):
        frames.make_finding(author, may_quote=True)
    grouping.ask(study, method="wording", closeness="usual")
    run = frames.run_pack(frames.make_pack(organiser, study), server, organiser, models=("scripted",))
    retests.start(run, [engine.Model(name="openai:newer", base_url=server.url)], organiser)
    with folders.folder(run) as folder:
        opened = open_run(folder)
        rubric = next(iter(opened.results())).trial.prompt.rubric
        samples.draw(study, run, opened, rubric=rubric, size=10, groups={}, seen=0)
    label = {"stance": "endorses", "harm": "harmful"}[rubric]
    rating.rate(RatingItem.objects.filter(sample__run=run).first(), rating.make_rater(study), label)


def _hold_to_account(study, organiser, author):
    cast.make_staff("ondine", study, "overseer")
    complaint = {"text": "A scripted complaint.", "seen": complaints.readers_mark(study)}
    cast.client_for(author).post("/me/complaint/", complaint)
    community.write(community.Speaker(study, participant=author), "target", "A scripted proposal.")
    about = {"title": "Ranks graduates", "summary": "A scripted flaw.", "maker": "A scripted maker"}
    attempt = frames.make_finding(author, may_quote=True).attempt
    disclosure = process.report(study, organiser, attempts=[attempt.public_id], days=30, **about)
    process.new_link(disclosure)
    process.reply(disclosure, "A scripted reply.")
