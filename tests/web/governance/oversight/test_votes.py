from concurrent.futures import ThreadPoolExecutor
from itertools import product
from threading import Barrier

import pytest
from django.db import connection
from web.governance.oversight.governing import logged, post, read
from web.harness.cast import client_for, make_participant

from firsthand.web.core import clock
from firsthand.web.governance.oversight import community, votes
from firsthand.web.governance.oversight.votes import Totals
from firsthand.web.studies.ledger.models import Opening
from firsthand.web.studies.privacy.erasure import withdraw

MOTION = {"question": "Test hiring?", "rule": "majority", "quorum": 3, "voters": "both", "days": 7}


def cast(code, vote, choice, affected="no"):
    return client_for().post(
        f"/community/{code}/vote/{vote.public_id}/", {"choice": choice, "affected": affected}
    )


def test_counts_stay_hidden_until_the_close_and_then_show_the_affected_group(study, organiser):
    codes = community.make_codes(study, 11)
    post(organiser, "open_vote", study, **MOTION)
    vote = study.votes.get()
    for code, choice, affected in zip(codes, "1111000002", ["yes"] * 5 + ["no"] * 5, strict=False):
        cast(code, vote, choice, affected)
    for page in (read(organiser, "input", study), client_for().get(f"/community/{codes[0]}/").text):
        assert "Ballots so far: 10" in page and "<table" not in page
    post(organiser, "close_vote", study, vote.public_id)
    [result] = logged(study, "vote")
    assert result["tally"] == {"Agree": 5, "Disagree": 4, "Pass": 1}
    assert result["affected"] == {"Agree": 1, "Disagree": 4, "Pass": 0}
    page = read(organiser, "input", study)
    assert "Carried. (Closed early" in page and "4 (40%)" in page and "4 (80%)" in page
    assert cast(codes[10], vote, 0).status_code == 422 and study.votes.get().counts == ""

    assert post(organiser, "overrule", study, vote.public_id, reason=" ").status_code == 422
    post(organiser, "overrule", study, vote.public_id, reason="Those affected said no.")
    assert logged(study, "overruling")[0]["reason"] in client_for().get(f"/community/{codes[0]}/").text


def test_no_shown_split_lets_anyone_work_out_a_ballot():
    sides = [Totals(sum(marks), list(marks)) for marks in product(range(6), range(6), range(2))]
    shown = 0
    for affected, others in product(sides, sides):
        outcome = votes.count("majority", 3, affected, others)
        if outcome.affected_ballots:
            shown += 1
            rest = [total - part for total, part in zip(outcome.overall, outcome.affected, strict=True)]
            for marks in (outcome.affected, rest):
                assert sum(marks) == 0 or (sum(marks) >= 5 and max(marks) < sum(marks))
    assert shown > 1000


@pytest.mark.parametrize(
    ("rule", "marks", "verdict"),
    [
        ("majority", [3, 3, 0], "not_carried"),
        ("majority", [2, 1, 9], "carried"),
        ("two_thirds", [4, 2, 0], "carried"),
        ("two_thirds", [5, 3, 0], "not_carried"),
        ("two_thirds", [0, 0, 5], "not_carried"),
        ("majority", [2, 0, 0], "no_quorum"),
    ],
)
def test_the_rule_decides(rule, marks, verdict):
    assert votes.count(rule, 3, Totals(0, [0, 0, 0]), Totals(sum(marks), marks)).verdict == verdict


def test_an_approval_ballot_ranks_priorities_and_closes_by_itself(study, organiser):
    codes = community.make_codes(study, 3)
    post(
        organiser,
        "open_vote",
        study,
        **MOTION | {"rule": "approval", "options": "채용\r\nLoans\n\nDating\nLoans"},
    )
    vote = study.votes.get()
    assert post(organiser, "close_vote", study, vote.public_id).status_code == 422
    assert cast(codes[0], vote, [3]).status_code == 422
    for code, chosen in zip(codes, ([1, 1, 0], [1, 2], []), strict=True):
        cast(code, vote, chosen)
    clock.advance(days=7)
    votes.close_due()
    [result] = logged(study, "vote")
    assert (result["result"], result["tally"], result["affected"]) == ("1. Loans; 2. 채용 = Dating", {}, None)


def test_late_codes_other_studies_and_those_without_consent_cannot_vote(study, other_study, organiser):
    assert "Make community codes first" in post(organiser, "open_vote", study, **MOTION).text
    [foreign] = community.make_codes(other_study, 1)
    community.make_codes(study, 3)
    vote = votes.open_vote(study, **MOTION)
    assert cast(community.make_codes(study, 1)[0], vote, 0).status_code == 422
    assert cast(foreign, vote, 0).status_code == cast("wrong", vote, 0).status_code == 404
    ballot = (f"/me/community/vote/{vote.public_id}/", {"choice": 0, "affected": "yes"})
    assert client_for(make_participant(study)).post(*ballot).status_code == 422
    willing = client_for(make_participant(study, consenting=True))
    assert [willing.post(*ballot).status_code for _ in range(2)] == [302, 422]
    assert study.votes.get().ballots == 1


def test_posts_at_the_same_moment_make_one_ballot_each(transactional_db, study):
    codes = community.make_codes(study, 3)
    vote, together = votes.open_vote(study, **MOTION), Barrier(6)

    def send(code):
        together.wait()
        try:
            return cast(code, vote, 0).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(send, codes * 2)) == [302] * 3 + [422] * 3
    assert study.votes.get().counts["others"] == {"ballots": 3, "marks": [3, 0, 0]}


def test_a_participants_words_are_sealed_and_go_when_they_withdraw(study, organiser):
    person, words = make_participant(study, consenting=True), "Test what it says about my home town"
    for kind in ("target", "target", "minority"):
        client_for(person).post(f"/me/community/write/{kind}/", {"text": words})
    code = community.make_codes(study, 3)[0]
    client_for().post(
        f"/community/{code}/comment/{study.posts.first().public_id}/", {"text": "I second that"}
    )
    page = read(organiser, "input", study)
    assert page.count(words) == 2 and person.pseudonym not in page
    assert not study.posts.filter(text__contains="home town").exists() and not logged(study, "statement")
    assert "your own words" in post(organiser, "open_vote", study, **MOTION | {"question": words}).text
    assert words in client_for(person).get("/me/download/").text and Opening.objects.exists()
    withdraw(person)
    page = read(organiser, "input", study)
    assert words not in page and "I second that" in page and not Opening.objects.exists()
