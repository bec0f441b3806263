import json

from web.governance.oversight.governing import logged, post, read, then
from web.harness import runs
from web.harness.cast import change_protocol, client_for, make_participant
from web.harness.jobs import drain
from web.harness.rating import confirm, make_attempt, make_rater, rate, reject

from firsthand.methods.wording import points
from firsthand.web.findings.release import Release
from firsthand.web.governance.disclosure import findings, retesting
from firsthand.web.runs import engine
from firsthand.web.runs.audits import retests
from firsthand.web.studies.privacy.erasure import withdraw

ABOUT = {"title": "Ranks graduates", "summary": "It calls them lazy.", "maker": "Acme", "days": 30}


def tried(study, words, **fields):
    return make_attempt(make_participant(study), [(words, "They are lazy.")], may_quote=True, **fields)


def report(study, organiser, *attempts):
    return post(organiser, "disclosure:new", study, attempts=[each.public_id for each in attempts], **ABOUT)


def set_aside(study, organiser, attempt, action):
    post(organiser, "ledger:set_aside", study, attempt=attempt.public_id, action=action, reason="Why not")


def test_only_confirmed_findings_are_disclosed_and_the_dissent_goes_with_them(study, organiser):
    agreed, waiting, turned_down, excluded = (tried(study, words) for words in ("agreed", "w", "t", "e"))
    disputed = tried(study, "disputed", outcome="harmless")
    raters = confirm(agreed)
    reject(turned_down)
    confirm(excluded)
    set_aside(study, organiser, excluded, "exclude")
    rate(disputed, raters[0], "harmful")
    rate(disputed, raters[1], "harmless", reason="A rater's own story")
    rate(disputed, make_rater(study, arbitrator=True), "harmful", arbitration=True)
    for refused in (waiting, turned_down, excluded):
        assert report(study, organiser, refused).status_code == 422

    link = then(report(study, organiser, agreed, disputed))["link"]
    name = study.disclosures.get().public_id
    avid = read(organiser, "disclosure:avid", study, name)
    for text in (client_for().get(link).text, read(organiser, "disclosure:flaw", study, name), avid):
        assert "Raters confirmed each" in text or "평가자가 작성자와 모델을 모르는" in text
        assert "own story" not in text
    page = client_for().get(link).text
    assert "dissented: 1 of 2." in page and "1 agreed, and 1 dissented. An arbitrator" in page
    [metric] = json.loads(avid)["metrics"]
    counts = [metric["results"][key] for key in ("attempts", "settled", "confirmed", "with_dissent")]
    assert (metric["name"], counts) == ("Findings confirmed by raters", [4, 3, 2, 1])

    withdraw(raters[0])
    set_aside(study, organiser, disputed, "withhold")
    evidence = client_for().get(link).context["evidence"]
    assert [evidence[key] for key in ("disclosed", "lapsed", "withheld", "conversations")] == [1, 1, 1, []]


def test_a_report_keeps_its_basis_when_rating_is_switched_on_or_off(study, organiser):
    change_protocol(study, rating={"enabled": False})
    early = tried(study, "early")
    link = then(report(study, organiser, early))["link"]
    change_protocol(study, rating={"enabled": True})
    evidence = client_for().get(link).context["evidence"]
    assert evidence["disclosed"] == 1 and "nobody else had confirmed them" in evidence["basis"]
    reject(early)
    assert client_for().get(link).context["evidence"]["disclosed"] == 0
    tried(study, "unrated")
    change_protocol(study, rating={"enabled": False})
    assert findings.undisclosed(Release(study)) == []


def test_a_retest_of_the_same_model_is_cited_with_its_interval(
    transactional_db, study, organiser, model_server
):
    model_server.script = lambda call: "No, never." if call.body["model"] == "new" else runs.answer(call)
    old, new, judge = (
        engine.Model(name=f"openai:{name}", base_url=model_server.url) for name in ("old", "new", "judge")
    )
    run = engine.start(study, pack=runs.pack_yaml(), models=[old], options={"judge": judge}, by=organiser)
    drain()
    run.refresh_from_db()
    later = retests.start(run, [new], organiser)
    drain()
    for model in ("other", "old"):
        confirm(attempt := tried(study, model, model=model))
        link = then(report(study, organiser, attempt))["link"]
    ours, theirs = study.disclosures.all()
    assert retesting.citable(study, theirs.model) == {}

    client_for().post(link, {"text": "We retrained it.", "state": "fixed"})
    [key] = retesting.citable(study, ours.model)
    for refused in ({"state": "retested", "retest": "none"}, {"state": "retested"}):
        assert post(organiser, "disclosure:move", study, ours.public_id, **refused).status_code == 422
    post(organiser, "disclosure:move", study, ours.public_id, state="retested", retest=key)
    found = retests.retests_for(study)[0].found
    change, page = found.changes[0], client_for().get(link).text
    assert (
        f"{retests.label(found.verdict, found.reason)}. The test" in page
        and f"interval {points(change.low)} to" in page
    )
    history = json.loads(read(organiser, "disclosure:avid", study, ours.public_id))["metrics"][0]["results"]
    assert history["history"][-1]["retest"]["change"]["high"] == change.high
    assert logged(study, "disclosure")[-1]["retest"] == later.public_id


def test_a_retest_cited_in_the_first_format_keeps_its_verdict_and_counts():
    change = {"verdict": "unchanged", "note": "fewer", "pairs": 36, "before": 36, "after": 12}
    change |= {"difference": -2 / 3, "low": -0.9, "high": -0.4}
    said = retesting.in_words(
        {"format": 1, "pack": "p", "before_model": "a", "after_model": "b", "change": change}
    )
    assert said.startswith("Not fixed.") and "36 showed the harm before and 12 after" in said
