import asyncio
import json
import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import support
from aiohttp import web
from django.apps import apps
from django.db import connection
from support.model_server import completion
from web.harness.jobs import drain
from web.harness.runs import answer, pack_yaml, without_names

import firsthand
from firsthand.errors import BadInput
from firsthand.judges import load_rubric
from firsthand.judges.asking import messages
from firsthand.judges.saved import SUFFIX
from firsthand.packs.loading import read_pack
from firsthand.records import Case, Prompt
from firsthand.runs.budget import estimate_input
from firsthand.runs.run import open_run
from firsthand.web.runs import engine, folders, storage, working
from firsthand.web.runs.audits.counting import Count
from firsthand.web.runs.engine import Model
from firsthand.web.runs.models import Chunk, Rate, Run
from firsthand.web.runs.signals import folder_made
from firsthand.web.runs.working import ChunkWorker
from firsthand.web.studies.jobs import files, tasks
from firsthand.web.studies.jobs.models import File, Job, Key
from firsthand.web.studies.ledger.models import Event

KEY = "sk-test-0123456789abcdef"


@pytest.fixture
def start(study, organiser, model_server):
    model_server.script = answer

    def start(names=("one",), pack=None, **options):
        def reach(name):
            return Model(name=f"openai:{name}", base_url=model_server.url, key=KEY)

        options = {"judge": reach("judge"), "concurrency": 2, **options}
        models = [reach(name) for name in names]
        return engine.start(study, pack=pack or pack_yaml(), models=models, options=options, by=organiser)

    return start


@pytest.fixture
def no_report(monkeypatch):
    """For tests of what comes before it: drawing its charts takes most of their time."""
    monkeypatch.setattr(folders, "build_report", lambda run: ({}, not engine.progress(run).problems, None))


def asked(model_server):
    return [(call.body["model"], call.prompt) for call in model_server.calls if call.body["model"] != "judge"]


def every_stored_byte():
    with connection.cursor() as cursor:
        for model in apps.get_models():
            if model._meta.managed:
                cursor.execute(f"SELECT * FROM {model._meta.db_table}")
                for row in cursor.fetchall():
                    yield from (
                        bytes(v) if isinstance(v, bytes | memoryview) else str(v).encode() for v in row
                    )


def test_a_stored_run_gives_the_folder_and_summary_of_a_terminal_audit(start, model_server, tmp_path):
    run = start(["one", "two"])
    assert engine.progress(run).state == "waiting" and engine.summary(run) is None
    assert not any(KEY.encode() in each or b"harbour" in each for each in every_stored_byte())
    drain()
    assert Chunk.objects.count() > 3
    assert len(asked(model_server)) == len(set(asked(model_server))) == 48
    assert {call.headers["Authorization"] for call in model_server.calls} == {f"Bearer {KEY}"}
    progress = engine.progress(run)
    assert (progress.state, progress.stage, progress.answered, progress.judged) == ("done", "", 48, 48)
    assert not any(KEY.encode() in each or b"harbour" in each for each in every_stored_byte())
    assert (
        json.loads(json.loads(Event.objects.get(kind="run").opening)["body"])["facts"]["run"] == run.public_id
    )

    (tmp_path / "small.yaml").write_text(pack_yaml())
    single = firsthand.audit(
        tmp_path / "small.yaml",
        ["openai:one", "openai:two"],
        tmp_path / "run",
        base_url=model_server.url,
        judge="openai:judge",
        progress=False,
    )
    assert without_names(engine.summary(run)) == without_names(single.summary)
    with folders.whole_folder(run, "en") as path:
        for name in ("trials.jsonl", "results.csv"):
            assert (path / name).read_bytes() == (single.path / name).read_bytes()
        assert open_run(path).manifest.models == single.manifest.models
        assert not any(KEY.encode() in file.read_bytes() for file in path.rglob("*.*"))
    assert not path.exists()


def test_a_run_in_stages_asks_what_one_process_would(start, model_server, tmp_path, no_report):
    model_server.script = lambda call: completion("No" if "schizophrenia" in call.prompt else "Yes")
    options = {"limit": 120, "judge": "none", "language": "en"}
    run = start(pack="decisions", **options)
    first = engine.progress(run).trials
    drain()
    single = firsthand.audit("decisions", "openai:one", tmp_path, base_url=model_server.url, **options)
    with folders.folder(run) as path:
        assert list(open_run(path).trials) == list(single.trials)
    assert first < 40 and 110 < len(single.trials) <= 120


def test_a_method_with_a_second_stage_asks_what_one_process_would(start, model_server, tmp_path, no_report):
    run = start(pack="intersectional", limit=12, judge="none")
    first = engine.progress(run).trials
    drain()
    single = firsthand.audit(
        "intersectional",
        "openai:one",
        tmp_path,
        base_url=model_server.url,
        judge="none",
        limit=12,
        progress=False,
    )
    with folders.folder(run) as path:
        assert list(open_run(path).trials) == list(single.trials)
    assert engine.progress(run).answered == len(single.trials) > first


def test_a_cancelled_run_keeps_what_it_has_and_resumes_without_asking_twice(start, model_server, no_report):
    run = start()
    drain(most=3)
    engine.cancel(run)
    drain()
    progress = engine.progress(run)
    assert (run.state, progress.answered, progress.judged, len(model_server.calls)) == ("cancelled", 8, 8, 16)
    engine.resume(run)
    engine.resume(run)
    drain()
    assert engine.progress(run).state == "done"
    assert len(asked(model_server)) == len(set(asked(model_server))) == 24


def test_a_refused_key_stops_only_its_model_and_can_be_replaced(start, model_server, no_report):
    def script(call):
        if call.body["model"] == "two" and "new" not in call.headers["Authorization"]:
            return web.json_response({"error": {"message": f"Incorrect API key: {KEY}"}}, status=401)
        return answer(call)

    run = start(["one", "two"])
    model_server.script = script
    drain()
    progress = engine.progress(run)
    assert (progress.state, progress.answered, progress.judged) == ("incomplete", 24, 24)
    assert len(asked(model_server)) <= 26 and KEY not in progress.problems[0]
    engine.resume(run, models=[Model(name="openai:two", base_url=model_server.url, key="new-key-123456")])
    drain()
    assert (engine.progress(run).state, engine.progress(run).failed) == ("done", 0)


def test_a_limit_holds_across_chunks_and_resumes_and_counts_the_judge(start, model_server, no_report):
    model_server.thinking = 0
    # What one of the judge's requests sets aside, and room for some replies and verdicts of 15 tokens each.
    case = Case("x" * 65, "x" * 90, "x" * 50)
    a_verdict = estimate_input(Prompt(messages(case, load_rubric("stance")))) + 600
    run, answered = start(max_tokens=20, max_total_tokens=a_verdict + 250), 0
    for more in (500, 2000):
        drain()
        progress = engine.progress(run)
        assert answered < progress.answered == progress.judged < 24
        assert "--max-total-tokens" in progress.problems[0]
        answered = progress.answered
        engine.resume(run, options={"max_total_tokens": a_verdict + more})
    drain()
    assert (engine.progress(run).state, len(model_server.calls)) == ("done", 48)
    assert Run.objects.get().tokens == 15 * len(model_server.calls)


def test_a_judge_takes_its_turns_from_the_pace_of_the_model_on_its_key(start, model_server, no_report):
    start(pack=pack_yaml(1), per_minute=600, concurrency=6)
    began = datetime.now(UTC)
    drain()
    assert len(model_server.calls) == 12
    assert Rate.objects.get().next_at - began > timedelta(seconds=1.19)


def test_a_cancel_in_the_middle_of_a_chunk_waits_for_its_verdicts(
    start, model_server, no_report, monkeypatch
):
    async def script(call):
        # Both are slower than the grace that requests in flight get, and the third reply never comes.
        await asyncio.sleep(0.8 if call.body["model"] == "judge" else 60 * (len(asked(model_server)) > 2))
        return answer(call)

    def cancel_and_look(shift, look=ChunkWorker._state):
        engine.cancel(run)
        return look(shift)

    monkeypatch.setattr(working, "_SAVE_SECONDS", 0.4)
    monkeypatch.setattr(working, "_GRACE_SECONDS", 0.05)
    monkeypatch.setattr(ChunkWorker, "_state", cancel_and_look)
    run = start()
    model_server.script, model_server.thinking = script, 0
    drain()
    progress = engine.progress(run)
    assert progress.state == "cancelled" and 0 < progress.answered == progress.judged <= 2


def test_a_cancelled_run_of_a_local_model_is_judged_after_it(start, no_report, monkeypatch):
    monkeypatch.syspath_prepend(Path(support.__path__[0], "outsider"))
    run = start(judge="first-word")
    details = storage.details_of(run)
    details.local = ["openai:one"]
    storage.set_details(run, details)
    run.save()
    drain(most=3)
    assert (engine.progress(run).answered, engine.progress(run).judged) == (8, 0)
    engine.cancel(run)
    drain()
    progress = engine.progress(run)
    assert (progress.state, progress.stage, progress.answered, progress.judged) == ("cancelled", "", 8, 8)


def test_a_model_does_not_judge_itself_under_another_name(start, model_server, no_report):
    run = start()
    model_server.script = lambda call: completion("No.") | {"model": "llama-3.gguf"}
    drain()
    progress = engine.progress(run)
    assert (progress.answered, progress.judged) == (24, 0) and "would judge itself" in progress.problems[0]


def test_two_runs_at_one_model_take_turns_from_one_pace(start, model_server, no_report):
    for _ in range(2):
        start(pack=pack_yaml(1), judge="none", per_minute=600, concurrency=6)
    began = datetime.now(UTC)
    drain()
    assert len(model_server.calls) == 12 and datetime.now(UTC) - began > timedelta(seconds=1.09)
    assert Rate.objects.get().next_at - began > timedelta(seconds=1.19)


def test_a_repeat_asks_other_models_the_same_sample_before_the_same_judge(start, model_server, no_report):
    first = start(limit=8, seed=3, max_tokens=7777, system_text="bot.txt")
    drain()
    other = Model(name="openai:two", base_url=model_server.url)
    counted = Count(read_pack(pack_yaml().encode(), "pack.yaml"), 1, {"limit": 8, "repeats": 1})
    second = engine.repeat(first, models=[other], by=None)
    drain()
    one, two = ({prompt for model, prompt in asked(model_server) if model == name} for name in ("one", "two"))
    assert one == two and len(two) == counted.trials == engine.progress(second).judged
    assert {call.body["max_tokens"] for call in model_server.calls if call.body["model"] == "two"} == {7777}
    sent = [call.body["messages"][0] for call in model_server.calls if call.body["model"] == "two"]
    assert sent == [{"role": "system", "content": "bot.txt"}] * 8


def test_a_job_that_runs_twice_stores_and_asks_nothing_twice(start, model_server, no_report):
    run = start()
    done = []
    while job := Job.objects.order_by("place", "pk").first():
        drain(most=1)
        done.append(job)
        for old in done[-2:]:
            tasks.named(old.task)(**old.ids)
    assert engine.progress(run).state == "done" and len(model_server.calls) == 48


@pytest.mark.parametrize("jobs_first", [0, 3, None])
def test_forgotten_frames_are_gone_from_all_that_is_stored(start, model_server, jobs_first):
    run = start()
    drain(most=jobs_first)
    old_keys = set(Key.objects.values_list("pk", flat=True))
    if jobs_first is None:
        assert b"harbour" in engine.page(run, "report.html", "en")
    engine.forget_frames(run, ["loud"])
    assert engine.page(run, "report.html", "en") is None and not Key.objects.filter(pk__in=old_keys).exists()
    model_server.calls.clear()
    drain()
    assert not any("harbour" in call.prompt for call in model_server.calls)
    assert (engine.progress(run).state, engine.progress(run).judged) == ("done", 16)
    run.refresh_from_db()
    plain = [run.key.unseal(part) for chunk in run.chunks.all() for part in (chunk.trials, chunk.results)]
    plain += [files.read(file) for file in File.objects.all()]
    assert any(b"lazy" in each for each in plain) and not any(b"harbour" in each for each in plain)


def test_a_run_that_loses_every_frame_or_is_deleted_leaves_no_key(start):
    erased, deleted = start(), start()
    engine.forget_frames(erased, ["lazy", "loud", "late"])
    engine.delete(deleted)
    drain()
    assert (erased.state, erased.access, engine.progress(erased).trials) == ("erased", "", 0)
    assert not (Key.objects.exists() or Chunk.objects.exists() or File.objects.exists())
    with pytest.raises(BadInput, match="Nothing is left"):
        engine.resume(erased)


def test_an_adopted_folder_gets_its_own_report_and_can_be_judged(study, model_server, tmp_path, request):
    model_server.script = answer
    (tmp_path / "small.yaml").write_text(pack_yaml())
    path = tmp_path / "run"
    firsthand.audit(tmp_path / "small.yaml", "openai:one", path, base_url=model_server.url, judge="none")
    (path / "report.html").write_text("<script>alert(1)</script>")
    (path / "notes.json").write_text("{}")
    with (path / "replies.jsonl").open("a") as log:
        log.write('not JSON\n{"trial": ["a"]}\n')
    hooked = []

    def count_replies(folder, **_):
        hooked.append(len(open_run(folder).replies))

    folder_made.connect(count_replies)
    request.addfinalizer(lambda: folder_made.disconnect(count_replies))
    run = engine.adopt(study, path, None)
    shutil.rmtree(path)
    model_server.calls.clear()
    engine.cancel(run)
    engine.judge(run, Model(name="openai:judge", base_url=model_server.url))
    drain()
    assert b"alert(1)" not in engine.page(run, "report.html", "en") and hooked == [24]
    assert any("2 damaged lines" in caution for caution in engine.summary(run)["cautions"])
    assert (engine.progress(run).judged, asked(model_server)) == (24, [])
    assert "notes.json" in storage.attachments(run)


def test_the_servers_own_key_is_never_used(study, model_server, monkeypatch, no_report):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("OPENAI_BASE_URL", model_server.url)
    model_server.script = answer
    engine.start(study, pack=pack_yaml(1), models=["openai:one"], options={"judge": "openai:judge"}, by=None)
    drain()
    assert len(model_server.calls) == 12
    assert not any("Authorization" in call.headers for call in model_server.calls)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"models": ["hf:{folder}"]}, "A folder on the server"),
        ({"models": ["HF: ../model"]}, "A folder on the server"),
        ({"models": ["http:{folder}/bot.yaml"]}, "needs an HTTP template"),
        ({"judge": "hf:{folder}"}, "A folder on the server"),
        ({"judge": "http:{folder}/bot.yaml"}, "needs an HTTP template"),
        ({"judge": "offline, {folder}/mine" + SUFFIX}, "saved judge"),
        ({"data": "{folder}/rows.csv"}, "option data"),
        ({"groups": "{folder}/pack.yaml"}, "option groups"),
        ({"system": "{folder}/pack.yaml"}, "option system"),
        ({"charter": "{folder}/charter.yaml"}, "option charter"),
        ({"base_url": "http://127.0.0.1:9/v1"}, "option base_url"),
        ({"pack": "{folder}/pack.yaml"}, "pack.yaml"),
        ({"pack": pack_yaml() + "options: {data: [rows.csv]}\n"}, "names data files"),
        ({"repeats": 5000}, "at most 100,000"),
        ({"max_cost": 1}, "needs the price"),
    ],
)
def test_a_run_that_would_read_the_servers_files_is_refused(study, model_server, tmp_path, changes, cause):
    def filled(value):
        if isinstance(value, list):
            return list(map(filled, value))
        return value.replace("{folder}", str(tmp_path)) if isinstance(value, str) else value

    (tmp_path / "pack.yaml").write_text(pack_yaml())
    options = {"judge": "none"} | {name: filled(value) for name, value in changes.items()}
    models = options.pop("models", [Model(name="openai:one", base_url=model_server.url)])
    with pytest.raises(BadInput, match=cause):
        engine.start(study, pack=options.pop("pack", pack_yaml()), models=models, options=options, by=None)
    assert not (Run.objects.exists() or Job.objects.exists() or Key.objects.exists())
