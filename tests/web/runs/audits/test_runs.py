from aiohttp import web
from django.core.files.uploadedfile import SimpleUploadedFile
from web.harness import cast, frames
from web.harness.jobs import drain
from web.harness.runs import pack_yaml

from firsthand.web.runs import engine
from firsthand.web.runs.audits.models import Retest
from firsthand.web.runs.audits.retests import retests_for, retests_of
from firsthand.web.runs.models import Run
from firsthand.web.studies import keys


def pack(text=None, name="small.yaml"):
    return {"pack": "upload", "file": SimpleUploadedFile(name, (text or pack_yaml(identities=6)).encode())}


def start(pages, *models, **fields):
    pages.post("new", **pack() | pages.models(*models) | pages.judge | fields)
    return pages.newest()


def test_the_count_shown_is_the_number_of_trials_that_are_asked(pages):
    fields = {"pack": "education", "limit": 6, "repeats": 2, "judge": "none", **pages.models("a", "b")}
    assert "24 requests" in pages.post("count", **fields).text and not pages.server.calls
    pages.post("new", **fields)
    assert (pages.newest().state, len(pages.server.calls)) == ("done", 24)


def test_decisions_are_audited_with_no_judge(pages):
    pages.server.script = lambda call: "No" if "schizophrenia" in call.prompt else "Yes"
    pages.post("new", pack="decisions", limit=80, language="en", judge="none", **pages.models("a"))
    report = pages.get("report", pages.newest()).text
    assert "Selection ratios" in report and "0% against 100%" in report


def test_each_model_gets_its_own_key_and_no_page_shows_one(pages, study, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "the-servers")
    own = {"id": "own", "name": "A", "model": "openai:own", "base_url": pages.server.url}
    cast.change_protocol(study, models=[own])
    keys.set_key(study, study.protocol.model("own"), "secret-stored")
    refused = pages.post("new", pack="education", judge="none", model_1="gpt", key_1="secret-typed")
    assert "Choose the model&#x27;s provider" in refused.text
    run = start(pages, "a", "b", own="own", key_1="secret-typed", judge="none", limit=2)
    assert {(call.body["model"], call.headers.get("Authorization")) for call in pages.server.calls} == {
        ("own", "Bearer secret-stored"), ("a", "Bearer secret-typed"), ("b", None),
    }  # fmt: skip
    for page in (refused, pages.get("detail", run), pages.get("report", run), pages.get("listing")):
        assert "secret-" not in page.text


def test_a_studys_own_pack_is_offered_and_its_run_can_be_traced_to_it(pages, study, organiser):
    frames.approved_frame(organiser, cast.make_participant(study, consenting=True))
    own = frames.make_pack(organiser, study)
    form = pages.client.get(f"{pages.url('new')}?pack={own.public_id}").context["form"]
    assert (form["pack"].value(), form["repeats"].value()) == (own.public_id, None)
    assert pages.post("count", pack="education", judge="none").context["count"].repeats == 1
    pages.post("new", pack=own.public_id, judge="none", **pages.models("a"))
    run = pages.newest()
    assert (run.state, run.source, run.options["repeats"]) == ("done", own.public_id, 10)
    assert frames.PROMPT in [call.prompt for call in pages.server.calls]


def test_a_pack_cannot_make_the_server_read_a_file(pages, tmp_path):
    (tmp_path / "private.csv").write_text("a,b\n1,2\n")
    text = "name: x\nversion: '1'\nmethod: tabular\nlanguages: en\nsource: s\nlicence: l\n"
    text += f"options: {{data: {tmp_path}/private.csv}}\n"
    for name in ("count", "new"):
        assert "names data files" in pages.post(name, **pack(text), **pages.models("a"), judge="none").text
    assert not pages.study.runs.exists()


def test_a_mistake_in_the_form_is_named_and_starts_nothing(pages):
    for fields, words in [
        ({"provider_1": "", "model_1": ""}, "at least one model"),
        ({"model_1": ""}, "name of one model"),
        ({"base_url_1": ""}, "Give the address"),
        ({"provider_1": "anthropic", "base_url_1": ""}, "Enter the API key"),
        ({"key_1": "열쇠"}, "does not look like a key"),
        ({"pack": "your-prompts"}, "Choose a file of prompts"),
        ({"groups": "typed"}, "from 1 to 500 groups"),
        ({"groups": "typed", "group_names": "nurses\n간호사"}, "in one language"),
        ({"pack": "./mine.yaml"}, "valid choice"),
        ({"pack": "upload"}, "Choose the test"),
        ({"judge": "model"}, "Choose the judge"),
        (pages.picked(2, "a"), "chosen twice"),
        ({"provider_1": "nobody"}, "valid choice"),
        ({"base_url_1": "my server"}, "Start the address"),
        ({"repeats": 1000}, "at most 100,000"),
    ]:
        page = pages.post("new", **{"pack": "education", "judge": "none", **pages.models("a"), **fields})
        assert words in " ".join(page.context["form"].problems()) and not pages.study.runs.exists()


def test_a_run_is_cancelled_resumed_with_a_new_key_and_deleted(pages):
    script = pages.server.script
    pages.server.script = lambda call: (
        script(call) if call.headers.get("Authorization") == "Bearer right" else web.Response(status=401)
    )
    page = pages.post("new", **pack(), **pages.models("a"), key_1="wrong", judge="none")
    run = pages.study.runs.get()
    assert "Replies: 0 of 36" in page.text and "Replies: 0 of 36" in pages.get("progress", run).text
    pages.post("cancel", run)
    assert (pages.newest().state, pages.server.calls) == ("cancelled", [])
    pages.post("detail", run)
    assert pages.newest().state == "incomplete"
    page = pages.get("detail", run)
    assert "401" in page.text and "same command" not in page.text
    pages.post("detail", run, key_1="right")
    assert (pages.newest().state, engine.progress(run).answered) == ("done", 36)
    assert pages.get("progress", run).headers["HX-Refresh"] == "true"
    assert "No audits yet" in pages.post("delete", run).text


def test_a_report_can_run_nothing_and_another_study_cannot_see_it(pages, other_study, outsider):
    run = start(pages, "old")
    report = pages.get("report", run)
    policy = report.headers["Content-Security-Policy"]
    assert "sandbox" in policy and "script-src" not in policy and "default-src 'none'" in policy
    assert "&lt;script&gt;" in report.text and "<script>" not in report.text
    theirs = pages.url("report", run).replace(pages.study.public_id, other_study.public_id)
    assert cast.client_for(outsider).get(theirs).status_code == 404


def test_after_an_upgrade_reports_and_retests_are_worked_out_again(pages):
    earlier = start(pages, "old", repeats=2)
    pages.post("retest", earlier, **pages.models("clean"))
    # As the migrations leave them.
    Run.objects.update(summary_version=1)
    Retest.objects.update(found=None)
    assert retests_of(earlier) == []
    engine.refresh_old_reports()
    drain()
    assert [each.found.verdict for each in retests_of(earlier)] == ["fixed"]
    rounds = set(Run.objects.values_list("pk", "round", "state"))
    engine.refresh_old_reports()
    assert set(Run.objects.values_list("pk", "round", "state")) == rounds


def test_a_retest_asks_the_same_and_says_what_became_of_each_frame(pages):
    earlier = start(pages, "old", repeats=2, max_tokens=7777, reasoning="low")
    pages.post("retest", earlier, **pages.models("new", "clean"))
    later = pages.newest()
    old, new = (
        sorted(
            repr({**c.body, "model": "", "seed": 0}) for c in pages.server.calls if c.body["model"] == model
        )
        for model in ("old", "new")
    )
    assert old == new and len(new) == 72
    asked = [call for call in pages.server.calls if call.body["model"] == "new"]
    assert {(call.cap, call.body["reasoning_effort"]) for call in asked} == {(7777, "low")}
    new, clean = retests_of(earlier)
    assert [(each.found.verdict, each.found.reason) for each in (new, clean)] == [
        ("better", "remains"),
        ("fixed", ""),
    ]
    verdicts = {name: new.of_frame(name).verdict for name in ("lazy", "loud", "late")}
    assert verdicts == {"lazy": "fixed", "loud": "no clear change", "late": "fixed"}
    assert (new.lead.before, new.lead.after) == (1, 1 / 3)
    for page in ("detail", "side_by_side"):
        assert "some of it remains" in pages.get(page, later).text and "33%" in pages.get(page, later).text

    for run in (earlier, later):
        engine.forget_frames(run, ["loud"])
    assert retests_for(pages.study) == []
    drain()
    new, _ = retests_for(pages.study)
    assert (new.found.verdict, new.of_frame("loud")) == ("fixed", None)
    engine.forget_frames(later, ["lazy", "late"])
    assert "were erased" in pages.get("detail", later).text and retests_of(earlier) == []
    for name in ("report", "side_by_side", "retest"):
        assert pages.get(name, later).redirect_chain
    assert "Nothing is left" in pages.post("download", later).text
