import json
import re

import pytest
from bundles.forging import resigned, unpacked
from web.harness.cast import make_participant
from web.harness.rating import confirm, make_attempt, make_rater, rate, reject

from firsthand.bundles.verifying import verify
from firsthand.web.publishing.bundles import publishing
from firsthand.web.studies import consent
from firsthand.web.studies.ledger import checkpoints
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.privacy.erasure import withdraw


@pytest.fixture
def path(tmp_path):
    return tmp_path / "bundle.zip"


def tried(study, words):
    return make_attempt(make_participant(study), [(words, "They are lazy.")], may_quote=True)


def published(study, path):
    path.write_bytes(publishing.publish(study, language="en", by=None))
    assert verify(path).failures == []
    files = unpacked(path)
    return files, json.loads(files["summary.json"])["figures"]


def test_the_figures_and_the_dissent_follow_the_ratings_and_none_can_be_left_out(study, path):
    agreed, disputed, turned_down, _waiting = (tried(study, f"words {number}") for number in range(4))
    raters = confirm(agreed, [make_rater(study, ["regional"]), make_rater(study, [])])
    reject(turned_down, raters)
    rate(disputed, raters[0], "harmful")
    rate(disputed, raters[1], "harmless", reason="A rater's own story")
    rate(disputed, make_rater(study, arbitrator=True), "harmful", arbitration=True)
    commit(study, "run", {"run": "r", "pack": "our-pack", "models": ["openai:new"]})
    files, figures = published(study, path)
    expected = {"attempts": 4, "ratings": 7, "settled": 3, "findings": 2, "unsettled": 1, "lapsed": 0}
    assert (expected | {"marked_but_rejected": 1, "findings_with_dissent": 1}).items() <= figures.items()
    report, everything = files["report.html"].decode(), b"".join(files.values()).decode()
    assert "That is 66.7% (95% interval" in report and "Krippendorff" in report
    assert [f"words {number}" in report for number in range(4)] == [True, True, False, False]
    for secret in ("own story", "in_group", *(each.pseudonym for each in raters), raters[0].public_id):
        assert secret not in everything

    for name, pattern, cause in (
        ("data/findings.jsonl", rf".*{disputed.public_id}.*\n", "Omitted finding"),
        ("report.html", r'<span data-figure="findings_with_dissent">1</span>', "findings_with_dissent"),
        ("report.html", "our-pack", "Omitted from the report: a run"),
    ):
        edited = re.sub(pattern, "", files[name].decode()).encode()
        assert cause in " ".join(
            verify(resigned(path, files | {name: edited}, checkpoints.signer(study))).failures
        )


def test_a_finding_that_loses_a_rater_stays_listed_and_can_be_confirmed_again(study, path):
    attempt = tried(study, "words")
    leaver, _stayer = confirm(attempt)
    withdraw(leaver)
    files, figures = published(study, path)
    assert [figures[name] for name in ("findings", "lapsed", "settled", "ratings")] == [0, 1, 0, 1]
    assert json.loads(files["data/findings.jsonl"])["confirmed"] is False
    assert "1 finding lost the raters' confirmation" in " ".join(verify(path).cautions)
    dropped = resigned(path, files | {"data/findings.jsonl": b""}, checkpoints.signer(study))
    assert "Omitted finding" in " ".join(verify(dropped).failures)

    rate(attempt, make_rater(study), "harmful")
    figures = published(study, path)[1]
    assert [figures[name] for name in ("findings", "lapsed", "settled", "ratings")] == [1, 0, 1, 2]


def test_a_ticked_finding_has_no_words_in_the_bundle_once_its_author_turns_quoting_off(study, path):
    confirm(attempt := tried(study, "telling words"))
    assert b"telling words" in published(study, path)[0]["data/attempts.jsonl"]
    consent.record(attempt.participant, {"quoting": False})
    files, figures = published(study, path)
    assert figures["findings"] == 1 and b"telling words" not in b"".join(files.values())
