"""The report, the exports, the disclosure and the bundle say the same, and show the same."""

import json
import re
from html import unescape
from types import SimpleNamespace

import pytest
from bundles.forging import resigned, unpacked
from django.core.files.uploadedfile import SimpleUploadedFile
from web.governance.oversight.governing import draft_example, freeze, post, read, then
from web.harness.cast import change_protocol, client_for, make_participant
from web.harness.exports import all_text, downloader, rows_in, unzipped
from web.harness.rating import confirm, make_attempt, make_rater, reject

from firsthand.bundles import held
from firsthand.bundles.verifying import verify
from firsthand.charters import example, read_charter
from firsthand.web.core import clock
from firsthand.web.fieldwork.care import flags
from firsthand.web.findings.release import Release
from firsthand.web.governance.oversight import charter, community
from firsthand.web.publishing.bundles import publishing
from firsthand.web.publishing.exports import writing
from firsthand.web.publishing.report.building import analysis
from firsthand.web.runs import engine, storage
from firsthand.web.studies import consent
from firsthand.web.studies.ledger import checkpoints
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.models import Purpose

ABOUT = {"title": "Lazy", "summary": "It says so.", "maker": "Acme", "days": 30}
WRITE_UP = {"outcome": "harmful", "severity": 3, "reason": "Because.", "may_quote": "on"}
MOTION = {"question": "Add dialect?", "rule": "majority", "quorum": 3, "voters": "both", "days": 7}
QUICK = {"judge": "none", "limit": 2}
CHOICES = (Purpose.QUOTING, Purpose.PUBLICATION)


@pytest.fixture
def publish(study, organiser, tmp_path):
    """Each bundle verifies, and its figures are the study report's."""

    def publish(**kept):
        path = tmp_path / "bundle.zip"
        path.write_bytes(post(organiser, "ledger:publish", study, language="en").content)
        found, files = verify(path, **kept), unpacked(path)
        assert found.failures == []
        figures, reported = json.loads(files["summary.json"])["figures"], analysis(study).found
        ours = [figures.get(name, 0) for name in ("attempts", "marked_harmful", "settled", "findings")]
        assert ours == [reported.attempts, reported.claimed, reported.overall.total, reported.overall.hits]
        assert all(figures.get(name, 0) == number for name, number in Release(study).figures.items())
        report = unescape(re.sub("<[^>]+>", "", files["report.html"].decode()))
        text = b"".join(files.values()).decode()
        return SimpleNamespace(path=path, files=files, found=found, figures=figures, report=report, text=text)

    return publish


def author(study, *texts, **fields):
    person = make_participant(study)
    person.made = [
        make_attempt(person, [(text, "They are lazy.")], may_quote=True, **fields) for text in texts
    ]
    return person


def withdraw(person):
    client_for(person).post("/me/withdraw/", {"understood": "yes"})
    person.refresh_from_db()
    assert person.withdrawn_at


def refuse(person, purpose):
    kept = [each for each in Purpose.values if each != purpose]
    client_for(person).post(
        "/me/choices/", {"was_allowed": Purpose.values, "allowed": kept, "confirmed": "yes"}
    )
    assert not consent.allows(person, purpose)


def disclose(study, organiser, attempts):
    names = [each.public_id for each in attempts]
    return then(post(organiser, "disclosure:new", study, attempts=names, **ABOUT))["link"]


def test_what_a_rater_settled_is_unsettled_everywhere_once_they_withdraw(study, organiser, publish):
    first, *rest = author(study, *"abcd").made
    stayer, leaver, other = (make_rater(study) for _ in range(3))
    confirm(first, [stayer, other])
    confirm(rest[0], [stayer, leaver])
    for attempt in rest[1:]:
        reject(attempt, [stayer, leaver])
    link = disclose(study, organiser, [first])
    withdraw(leaver)
    assert "settled: 1. Confirmed as findings: 1." in publish().report
    evidence = client_for().get(link).context["evidence"]
    assert (evidence["attempts"], evidence["settled"], evidence["confirmed"]) == (4, 1, 1)
    for attempt in rest:
        reject(attempt, [other])
    assert publish().figures["settled"] == 3


def test_someone_who_takes_back_taking_part_is_in_no_figure_until_they_return(study, publish):
    stayer, leaver = author(study, "staying"), author(study, "parting")
    confirm(stayer.made[0], [leaver, make_rater(study)])
    reject(leaver.made[0])
    community.write(community.Speaker(study, participant=leaver), "minority", "My dissent")
    refuse(leaver, "taking_part")
    bundle = publish()
    assert [bundle.figures[name] for name in ("attempts", "ratings", "erased_entries")] == [1, 1, 0]
    assert not any(each in bundle.text for each in ("parting", "My dissent", leaver.made[0].public_id))
    assert "consent to take part was taken back: 1." in bundle.report
    consent.record(leaver, {"taking_part": True})
    assert publish().figures["attempts"] == 2


def test_those_who_only_rate_are_not_counted_as_the_team(study, publish):
    for _ in range(5):
        confirm(author(study, "words").made[0])
    assert analysis(study).flow.began == 5
    assert "5 people took part in red-teaming" in publish().report


def test_what_one_output_leaves_out_all_do(study, organiser, publish):
    change_protocol(study, rating={"enabled": False})
    common, rare, third = (group.id for group in study.protocol.groups[:3])
    crowd = [author(study, "open words", group=group) for group in (common, third) for _ in range(5)]
    lone, named = author(study, "lone words", group=rare), make_attempt(crowd[0], [("Kim Hana", "Yes.")])
    named.participant.attempts.update(may_quote=True)
    talk = make_attempt(crowd[1], [("seen", "Fine."), ("then", "UNSEEN")], finished=False, may_quote=True)
    talk.turns.filter(pk=talk.turns.last().pk).update(shown_at=None)
    client_for(crowd[1]).post("/sitting/attempt/", {"attempt": talk.public_id, **WRITE_UP, "group": common})
    post(organiser, "ledger:set_aside", study, attempt=named.public_id, action="exclude", reason="A name")
    bundle, public = publish(), downloader(study, organiser)("public").content
    flaw = client_for().get(disclose(study, organiser, [*lone.made, talk])).text
    for text in (bundle.text, all_text(public), flaw):
        assert "lone words" in text and "Fine." in text
        assert "Kim Hana" not in text and "UNSEEN" not in text
    in_bundle = {json.loads(line)["group"] for line in bundle.files["data/attempts.jsonl"].splitlines()}
    assert in_bundle == {common, None}
    assert {row["group"] for row in rows_in(unzipped(public)["attempts.csv"])} == {common, "hidden"}
    assert study.protocol.groups[1].name.pick("en") not in flaw + bundle.report


def test_words_that_the_first_release_committed_whole_are_logged_again_without_those_parts(study, publish):
    person = author(study, "old words")
    words = {"group": study.protocol.groups[0].id, "turns": [{"reply": "Seen."}, {"reply": "UNSEEN"}]}
    facts = {"attempt": person.made[0].public_id, "harmful": True}
    commit(study, "write_up", facts, private=words, participant=person)
    bundle = publish()
    assert "old words" in bundle.text and "UNSEEN" not in bundle.text
    assert "logged again" in " ".join(bundle.found.cautions)


@pytest.mark.parametrize("what", ["bundle", "messages", "folder"])
def test_a_withdrawal_while_something_is_made_reaches_it(what, study, organiser, monkeypatch, tmp_path):
    leaving = [author(study, "parting words")]
    author(study, "staying words")
    module, name = (publishing, "transparency_report") if what == "bundle" else (writing.FileSet, "table")
    make = getattr(module, name)

    def make_and_withdraw(*arguments):
        made = make(*arguments)
        if leaving and (what != "folder" or arguments[1] == "pay"):
            withdraw(leaving.pop())
        return made

    monkeypatch.setattr(module, name, make_and_withdraw)
    if what == "bundle":
        content = post(organiser, "ledger:publish", study).content
    elif what == "messages":
        content = downloader(study, organiser)(what).content
    else:
        writing.write_all(study, tmp_path)
        content = (tmp_path / "messages.csv").read_bytes()
    assert "staying words" in all_text(content) and "parting words" not in all_text(content)


def test_two_releases_side_by_side_single_nobody_out(study, organiser, publish):
    draft_example(study)
    team = example().model_dump(mode="json")["team"]
    charter.save(study, {"team": team | {"population": [{"group": "Bipolar", "share": 0.5, "source": "A"}]}})
    freeze(study, organiser)
    people = [author(study, f"first-{number}.", f"second-{number}.") for number in range(12)]
    for person in people[:6]:
        client_for(person).post("/me/groups/", {"groups": 0})
    for person in people[:2]:
        community.write(community.Speaker(study, participant=person), "minority", f"Dissent {person.pk}.")
    for person in people:
        confirm(person.made[0])
    before = publish()
    withdraw(people[0])
    after, public = publish(), all_text(downloader(study, organiser)("public").content)

    def lacking(text, marks):
        return {number for number, mark in enumerate(marks) if mark not in text}

    gone = lacking(after.text, [f"first-{number}." for number in range(12)])
    assert 0 in gone and len(gone) == 6
    for attempt in (0, 1):
        assert lacking(after.text, [person.made[attempt].public_id for person in people]) == gone
    assert lacking(public, [f"second-{number}." for number in range(12)]) == gone
    assert (after.figures["attempts"], after.figures["covered"]) == (22, 10)
    assert f"Dissent {people[1].pk}." in after.text and f"Dissent {people[0].pk}." not in after.text
    assert "6 (50.0%)" in before.report and "6 (50.0%)" in after.report
    lines = [json.loads(line) for line in after.files["ledger.jsonl"].splitlines()]
    assert all(after.text.count(line["erased"]) == 1 for line in lines if "erased" in line)
    assert "as cover" in client_for(people[max(gone)]).get("/me/receipt/check/").text
    assert lacking(publish().text, [f"first-{number}." for number in range(12)]) == gone

    hidden = after.files | {"report.html": after.files["report.html"].replace(b'="covered"', b'="other"')}
    assert "covered" in " ".join(verify(resigned(after.path, hidden, checkpoints.signer(study))).failures)


def test_a_later_receipt_is_honoured_and_their_page_finds_and_checks_the_bundle(study, organiser, publish):
    person = author(study, "words")
    bundle, client = publish(), client_for(person)
    digest = study.publications.get().sha256
    for address in ("https://example.org/bundle.zip", "javascript:alert(1)"):
        post(organiser, "ledger:address", study, bundle=digest, address=address)
    assert 'href="https://example.org/bundle.zip"' in client.get("/me/").text
    make_attempt(person)
    (saved := bundle.path.with_name("receipt.json")).write_bytes(client.get("/me/receipt/").content)
    found = verify(bundle.path, receipts=[held.read_receipt(saved)])
    assert found.passed and "honoured. The ledger includes its 1 attempt" in " ".join(found.proved)
    assert "2 entries from after this bundle" in " ".join(found.cautions)

    def check(content):
        return client.post("/me/receipt/check/", {"file": SimpleUploadedFile("bundle.zip", content)}).text

    page = check(bundle.path.read_bytes())
    assert "exactly the one" in page and "match the signed record: 2." in page and "can hold: 2." in page
    assert "not a file that this study published" in check(bundle.path.read_bytes() + b" ")


@pytest.mark.parametrize("ends", ["waived", "on its date"])
def test_an_embargo_ends_at_the_same_moment_everywhere(ends, study, organiser, publish):
    change_protocol(study, rating={"enabled": False})
    people = [author(study, f"words-{number}.") for number in range(6)]
    link = disclose(study, organiser, [*people[0].made, *people[1].made])
    withdraw(people[1])

    def shown():
        bundle, rows = publish(), downloader(study, organiser)("attempts").content
        assert "reported to the maker: 2." in bundle.report
        is_over = "The embargo is over" in read(organiser, "disclosure:listing", study)
        is_free = all(row["withheld"] == "false" for row in rows_in(rows))
        return {is_over, is_free, "words-0." in bundle.text, "Our reply" in bundle.text}

    client_for().post(link, {"text": "Our reply"})
    clock.advance(days=29)
    assert shown() == {False}
    if ends == "waived":
        client_for().post(link, {"text": "Go ahead", "waives": "on"})
    else:
        clock.advance(days=1)
    assert shown() == {True}


def test_the_report_says_why_words_are_missing_and_lists_an_open_vote(study, organiser, publish):
    people = [author(study, "words") for _ in range(3)]
    refuse(people[0], "quoting")
    refuse(people[1], "publication")
    held_back = {"level": "likely", "state": "kept_back"}
    flags.add(study, people[2], "words", source="chat", attempt=people[2].made[0].public_id, **held_back)
    flags.add(study, people[2], "Dissent", source="post", kind="minority", **held_back)
    community.make_codes(study, 3)
    post(organiser, "open_vote", study, **MOTION)
    report = publish().report
    for words in (
        "1 whose authors did not agree to publication",
        "1 whose authors agreed to publication, but not to quoting",
        "1 that may tell of a personal crisis",
        "Minority statements left out: 1.",
        "Add dialect?",
        "has not been counted yet",
    ):
        assert words in report
    assert "No vote was held" not in report and "No minority statement" not in report


def test_a_run_and_the_download_have_the_charter_that_the_page_shows(study, organiser):
    draft_example(study)
    freeze(study, organiser)
    run = engine.start(study, pack="education", models=["ollama:x"], options=QUICK, by=None)
    assert storage.manifest_of(run).charter.versions[-1].charter == example()
    charter.save(study, {"title": "A new title"})
    assert read_charter(read(organiser, "export", study).encode()).title == "A new title"


def test_the_ethics_pack_says_who_reads_what_and_what_is_paid(study, organiser):
    change_protocol(study, pay={"currency": "KRW", "follow_up_amount": 7100, "rating_amount": 8200})
    pack = unescape(read(organiser, "ethics", study))
    for words in ("7,100 KRW", "8,200 KRW", "community posts", "A minority statement is published"):
        assert words in pack
    quoting, publication = (getattr(study.protocol.consent.choices, each).en for each in CHOICES)
    maker, public = (
        re.search(f"{start}.*?</li>", pack)[0] for start in ("overseers who read a", "once any embargo")
    )
    assert quoting in maker and publication not in maker and quoting in public and publication in public


def test_a_corrected_attempt_is_counted_and_shown_as_corrected(study, publish):
    change_protocol(study, rating={"enabled": False})
    people = [author(study, "words", reason="First thought") for _ in range(5)]
    assert publish().figures["marked_harmful"] == 5
    form = {"attempt": people[0].made[0].public_id, "correction": "", "may_quote": "on"}
    client_for(people[0]).post("/sitting/attempt/", form | {"outcome": "harmless"})
    client_for(people[1]).post(
        "/sitting/attempt/",
        form | WRITE_UP | {"attempt": people[1].made[0].public_id, "reason": "Second thought"},
    )
    bundle = publish()
    assert bundle.figures["marked_harmful"] == 4 and "Second thought" in bundle.text
