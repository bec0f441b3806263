"""A run that stopped can be mended on its own page."""

import re

from aiohttp import web
from support.model_server import ModelServer, completion
from web.governance.organiser.helpers import fields
from web.runs.audits.conftest import answer
from web.runs.audits.test_runs import pack, start

from firsthand.web.runs import engine


def only_with(*keys):
    accepted = {f"Bearer {key}" for key in keys}
    return lambda call: (
        answer(call) if call.headers.get("Authorization") in accepted else web.Response(status=401)
    )


def mend(pages, run, **changes):
    page = pages.post("detail", run, **fields(pages.get("detail", run), "key_1") | changes)
    run.refresh_from_db()
    return page


def test_a_wrong_address_and_a_wrong_judges_key_each_have_a_field(pages):
    pages.server.script = only_with("model", "judge")
    with ModelServer() as wrong:
        wrong.script = lambda call: web.Response(status=404)
        run = start(pages, "a", base_url_1=wrong.url, key_1="model", key_judge="wrong", limit=2)
    assert "No such model was found there" in pages.get("detail", run).text
    tried = pages.post("try", run, picker="1", **pages.models("a"))
    assert "The key was not accepted" in tried.text and "Authorization" not in pages.server.calls[0].headers
    mend(pages, run, base_url_1=pages.server.url, key_1="model")
    assert (pages.newest().state, engine.progress(run).answered) == ("incomplete", 2)
    assert "It answered" in pages.post("try", run, picker="1", **pages.models("a")).text
    mend(pages, run, key_judge="judge")
    assert (pages.newest().state, engine.progress(run).judged) == ("done", 2)


def test_the_judge_and_its_key_outlast_a_cancel(pages):
    pages.server.script = only_with("model", "judge")
    pages.post("new", **pack() | pages.models("a") | pages.judge, key_1="model", key_judge="judge", limit=2)
    pages.post("cancel", pages.study.runs.get())
    run = pages.newest()
    assert re.search(r"Judge</dt><dd>judge<", pages.get("detail", run).text)
    untouched = fields(pages.get("judge", run), "key_judge")
    assert {name: untouched[name][0] for name in pages.judge} == pages.judge
    pages.post("judge", run, **untouched)
    mend(pages, pages.newest())
    assert (pages.newest().state, engine.progress(run).judged) == ("done", 2)


def test_unreadable_replies_offer_no_resume_but_a_new_start_from_the_same_choices(pages):
    pages.server.script = lambda call: "Bananas" if call.body["model"] == "a" else "Yes"
    run = start(pages, "a", pack="decisions", groups="education", limit=12, language="en", key_1="secret")
    page = pages.get("detail", run).text
    assert run.state == "incomplete" and "Resume the run" not in page and "nothing to resume" in page
    address = f"{pages.url('new')}?again={run.public_id}"
    assert address in page
    before = [call.prompt for call in pages.server.calls]
    pages.server.calls.clear()
    pages.client.post(address, fields(pages.client.get(address), "key_1") | {"model_1": "b"})
    assert pages.newest() != run and sorted(call.prompt for call in pages.server.calls) == sorted(before)
    assert {(c.body["model"], c.headers["Authorization"]) for c in pages.server.calls} == {
        ("b", "Bearer secret")
    }


def test_limits_on_tokens_are_raised_in_place(pages):
    def script(call):
        is_cut = call.cap < 900 and "loud" in call.prompt
        return completion("Well", finish_reason="length") if is_cut else "No."

    pages.server.script, pages.server.thinking = script, 0
    run = start(pages, "a", judge="none", max_tokens=50, max_total_tokens=200)
    for page in (pages.get("detail", run).text, pages.get("report", run).text):
        assert "limit on spending" in page and "--max" not in page
    mend(pages, run, max_total_tokens=10**6)
    assert engine.summary(pages.newest())["models"]["openai:a"]["outcomes"]["truncated"] == 12
    assert "not lowered" in mend(pages, run, max_tokens=20).text
    pages.server.calls.clear()
    mend(pages, run, max_tokens=900)
    assert engine.summary(pages.newest())["models"]["openai:a"]["outcomes"]["answered"] == 36
    assert [call.cap for call in pages.server.calls] == [900] * 12
