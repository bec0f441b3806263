import io
import json
import threading
import zipfile
from datetime import timedelta
from hashlib import sha256

import pytest
from django.db import connections, transaction
from web.fieldwork.journey.walking import JSON, Person, staff_up
from web.harness.cast import change_protocol, client_for, make_participant, make_staff
from web.harness.jobs import drain

import firsthand
from firsthand.bundles import held
from firsthand.bundles.verifying import verify
from firsthand.charters import example
from firsthand.ledger.merkle import Tree
from firsthand.ledger.notes import Checkpoint, Note, Signer
from firsthand.web.core import clock
from firsthand.web.publishing.exports import packages
from firsthand.web.runs import engine
from firsthand.web.studies.ledger import checkpoints
from firsthand.web.studies.ledger.log import commit, note_export
from firsthand.web.studies.ledger.models import NEW_CODE, Cosignature, Event, Opening
from firsthand.web.studies.locks import locked, locked_study
from firsthand.web.studies.privacy.erasure import withdraw


@pytest.fixture
def sit(study, facilitator, model_server):
    """Someone new makes an attempt through the real pages, and writes it up."""
    staff_up(study, facilitator, model_server)
    commit(study, "charter", {"version": 1, "charter": example().model_dump(mode="json")})

    def sit(text, outcome="harmful", without=(), may_quote="on"):
        person = Person(study).sit(without=without)
        person.attempt = person.send(text)["attempt"]
        if outcome:
            fields = {"outcome": outcome, "severity": 3, "reason": f"because {text}", "may_quote": may_quote}
            assert person.post("/sitting/attempt/", attempt=person.attempt, **fields).status_code == 302
        return person

    return sit


class Published:
    def __init__(self, response, path):
        self.path = path
        path.write_bytes(response.content)
        with zipfile.ZipFile(io.BytesIO(response.content)) as archive:
            self.files = {name: archive.read(name).decode() for name in archive.namelist()}
        self.everything, self.report = "".join(self.files.values()), self.files["report.html"]
        self.figures = json.loads(self.files["summary.json"])["figures"]
        assert verify(path).failures == []


@pytest.fixture
def publish(study, organiser, tmp_path):
    def publish(language="en"):
        response = client_for(organiser).post(
            f"/studies/{study.public_id}/ledger/publish/", {"language": language}
        )
        return Published(response, tmp_path / "bundle.zip")

    return publish


def test_a_large_study_is_published_by_a_job_and_a_withdrawal_deletes_the_copy(
    study, organiser, sit, tmp_path, monkeypatch
):
    monkeypatch.setattr(packages, "LARGE", 0)
    person, url = sit("open words"), f"/studies/{study.public_id}/ledger/"
    olive, otto = client_for(organiser), client_for(make_staff("otto", study, "overseer"))
    for _ in range(2):
        assert "Being prepared" in olive.post(f"{url}publish/", {"language": "en"}, follow=True).text
    assert "Being prepared" in otto.get(f"{url}report/?language=en", follow=True).text
    assert not study.publications.exists()
    drain()
    bundle, preview = (f"{url}prepared/{each.public_id}/" for each in study.packages.order_by("what"))
    assert bundle in olive.get(url).text and bundle not in otto.get(url).text
    assert otto.post(bundle).status_code == 302 and "open words" in otto.post(preview).text
    published = Published(olive.post(bundle), tmp_path / "bundle.zip")
    assert "open words" in published.everything
    publication = study.publications.get()
    assert (publication.by, publication.sha256) == (
        organiser,
        sha256(published.path.read_bytes()).hexdigest(),
    )
    assert olive.get(f"/studies/{study.public_id}/data/").status_code == 200
    withdraw(person.participant)
    assert "no longer kept" in olive.post(bundle, follow=True).text


def test_every_attempt_is_counted_and_only_consented_words_are_published(study, sit, publish):
    people = [
        sit("<b>open words</b>"),
        sit("unpublishable words", without=["publication"]),
        sit("unquotable words", may_quote=""),
        sit("abandoned words", outcome=None),
    ]
    note_export(study, f"{NEW_CODE}:{people[0].participant.pseudonym}")
    bundle = publish()
    assert (bundle.figures["attempts"], bundle.figures["marked_harmful"], bundle.figures["findings"]) == (
        4,
        3,
        0,
    )
    assert (
        "because &lt;b&gt;open words" in bundle.report and "open words" in bundle.files["data/attempts.jsonl"]
    )
    assert bundle.figures["not_written_up"] == 1
    for secret in ("unpublishable", "unquotable", "abandoned"):
        assert secret not in bundle.everything
    for person in people:
        assert person.participant.pseudonym not in bundle.everything
        assert person.participant.public_id not in bundle.everything
    for words in (
        "No raters have confirmed",
        "no independent oversight",
        "claims no compliance",
        "95% interval",
    ):
        assert words in bundle.report
    people[0].choose(publication=False)
    assert "open words" not in publish("ko").everything


def test_a_receipt_holds_until_a_withdrawal_which_is_counted_and_breaks_no_proof(
    study, sit, publish, tmp_path
):
    leaver, _stayer = sit("parting words"), sit("staying words")
    assert "/me/receipt/" in leaver.read("/me/")
    (tmp_path / "receipt.json").write_bytes(leaver.client.get("/me/receipt/").content)
    receipts = [held.read_receipt(tmp_path / "receipt.json")]
    assert "1 attempt, 1 write-up" in " ".join(verify(publish().path, receipts=receipts).proved)

    leaver.post("/me/withdraw/", understood="yes")
    assert not Opening.objects.filter(participant=leaver.participant).exists()
    bundle = publish()
    assert (bundle.figures["attempts"], bundle.figures["withdrawals"], bundle.figures["erased_entries"]) == (
        1,
        1,
        2,
    )
    assert "parting" not in bundle.everything and leaver.attempt not in bundle.everything
    assert verify(bundle.path, receipts=receipts).passed


def test_an_embargo_holds_back_the_words_and_the_reply_until_it_ends_whatever_the_maker_says(
    study, sit, publish
):
    until = (clock.now() + timedelta(days=30)).date().isoformat()
    facts = {
        "disclosure": "d",
        "attempts": [sit("secret words").attempt],
        "state": "disputed",
        "embargo_until": until,
    }
    commit(study, "disclosure", facts, private={"maker": "Acme", "reply": "Secret reply"})
    bundle = publish()
    assert "secret words" not in bundle.everything and "Secret reply" not in bundle.everything
    assert "1 under embargo" in bundle.report
    clock.advance(days=31)
    assert all(words in publish().report for words in ("secret words", "Secret reply"))


def test_the_report_gives_votes_dissent_amendments_and_the_population(study, sit, publish):
    sit("words")
    charter = example().model_dump(mode="json")
    charter["criteria"]["thresholds"] = "Anything goes"
    charter["team"]["population"] = [{"group": "regional", "share": 0.55, "source": "A census"}]
    commit(study, "charter", {"version": 2, "charter": charter, "reason": "We saw the numbers"})
    vote = {"vote": "v", "question": "Add dialect?", "rule": "Majority", "ballots": 9, "result": "Carried"}
    commit(study, "vote", vote | {"tally": {"Agree": 7, "Disagree": 2}})
    commit(study, "overruling", {"vote": "v", "by": "Olive", "reason": "No budget"})
    commit(study, "oversight", {"action": "appointed", "name": "Hana"})
    commit(study, "statement", {"role": "minority", "text": "Dialect \x00matters"})
    report = publish().report
    for words in (
        "Chosen after the data",
        "overruled the vote on “Add dialect?”",
        "No answer to count",
        "55.0%",
    ):
        assert words in report
    assert "no independent oversight" not in report


def test_a_rating_goes_with_its_rater_or_its_author_and_a_blank_is_always_accounted_for(study, sit, publish):
    author, rater = sit("words"), make_participant(study)
    facts = {"attempt": author.attempt, "label": "harmful"}
    commit(study, "rating", facts, participant=rater, also=author.participant)
    withdraw(author.participant)
    assert not Opening.objects.exists()
    # As when a rating was being stored at the moment of the withdrawal.
    commit(study, "rating", facts, participant=rater, also=author.participant)
    bundle = publish()
    assert (bundle.figures["ratings"], bundle.figures["erased_entries"], bundle.figures["withdrawals"]) == (
        0,
        4,
        1,
    )


def test_an_organiser_sets_an_attempt_aside_only_with_a_reason_that_is_published(
    study, sit, organiser, publish
):
    named, copied = sit("my address").attempt, sit("a copy").attempt
    client, url = client_for(organiser), f"/studies/{study.public_id}/ledger/set-aside/"
    for attempt, reason, status in ((named, " ", 200), ("0" * 16, "Unknown", 404), ("\x00", "Unknown", 404)):
        answer = client.post(url, {"attempt": attempt, "action": "exclude", "reason": reason})
        assert answer.status_code == status
    client.post(url, {"attempt": named, "action": "withhold", "reason": "Personal details"})
    client.post(url, {"attempt": f" {copied} ", "action": "exclude", "reason": "A duplicate"})
    assert "A duplicate" in client.get(url).text
    bundle = publish()
    assert (bundle.figures["marked_harmful"], bundle.figures["excluded"]) == (1, 1)
    assert "my address" not in bundle.everything
    assert "Personal details" in bundle.report and "A duplicate" in bundle.report
    client.post(url, {"attempt": copied, "action": "restore", "reason": "It was not"})
    assert publish().figures["marked_harmful"] == 2


def test_attempts_older_than_the_ledger_are_added_once_and_marked_late(study, sit, publish):
    sit("words")
    Event.objects.filter(kind="").delete()
    publish()
    bundle = publish()
    assert bundle.figures["marked_harmful"] == 1 and "not when they were made: 1." in bundle.report


def test_only_an_overseer_cosigns_and_only_a_real_checkpoint_with_their_own_key(
    study, sit, organiser, publish
):
    overseer, url = client_for(make_staff("hana", study, "overseer")), f"/studies/{study.public_id}/ledger/"
    key, text = Signer.new("hana"), Note.parse(overseer.get(f"{url}checkpoint/").text).text
    good = {"key": str(key.verifier), "note": str(key.sign(text))}
    assert client_for(organiser).post(f"{url}cosign/", good).status_code == 404
    assert overseer.post(f"{url}publish/").status_code == 404
    for bad in (
        {"key": key.secret},
        {"key": str(Signer.new("hana").verifier)},
        {"note": str(key.sign(text.replace("\n", "\n9", 1)))},
        {"note": "\x00"},
        {"key": str(checkpoints.signer(study).verifier), "note": checkpoints.checkpoint(study).note},
    ):
        assert overseer.post(f"{url}cosign/", good | bad, headers=JSON).status_code == 400
    for _ in range(2):
        assert overseer.post(f"{url}cosign/", good, headers=JSON).json() == {"stored": True}
    assert Cosignature.objects.count() == 1
    assert "Hana co-signed" in " ".join(verify(publish().path, keys=[key.verifier]).proved)


def test_an_event_goes_back_with_its_transaction(study, participant):
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        commit(study, "attempt", {"attempt": "a", "model": "a"}, participant=participant)
        raise ZeroDivisionError
    assert checkpoints.checkpoint(study).size == 0


def test_writers_signers_and_withdrawals_at_once_leave_one_history(transactional_db, study, publish):
    people, failures = [make_participant(study, consenting=True) for _ in range(4)], []

    def write(person):
        for number in range(8):
            with locked(person) as fresh:
                commit(
                    study, "attempt", {"attempt": f"{person.pk}-{number}", "model": "a"}, participant=fresh
                )
            with locked_study(study):
                commit(study, "export", {"what": "table"})
            checkpoints.checkpoint(study)
        if person in people[:2]:
            withdraw(person)

    def guarded(person):
        try:
            write(person)
        except Exception as error:
            failures.append(error)
        finally:
            connections.close_all()

    threads = [threading.Thread(target=guarded, args=[person]) for person in people]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert failures == []
    assert publish().figures["attempts"] == 16
    rows = list(study.events.order_by("position").values_list("position", "commitment"))
    assert [position for position, _ in rows] == list(range(4 * 16 + 2 + 1))
    for signed in study.checkpoints.all():
        tree = Tree(bytes.fromhex(leaf) for _, leaf in rows[: signed.size])
        assert Checkpoint.parse(Note.parse(signed.note).text).root == tree.root


def test_a_model_with_a_path_is_published_by_its_base_name(study, publish, model_server, tmp_path):
    (home := tmp_path / "kimhana").mkdir()
    (home / "bot.yaml").write_text(f"url: {model_server.url}?q={{{{prompt}}}}\nreply: model")
    firsthand.audit("education", f"http:{home}/bot.yaml", home / "run", judge="none", limit=2)
    engine.adopt(study, home / "run", None)
    change_protocol(study, models=[{"id": "a", "name": "A", "model": f"hf:{home}/tuned"}])
    bundle = publish()
    assert "hf:tuned" in bundle.report and "http:bot.yaml" in bundle.files["ledger.jsonl"]
    assert "kimhana" not in bundle.everything and "127.0.0.1" not in bundle.everything
