"""What ratings amount to, and what withdrawal, consent and exclusion do to that."""

import pytest
from web.harness import cast
from web.harness.rating import confirm, make_attempt, make_rater, rate

from firsthand.web.fieldwork.rating import intake, raters, results
from firsthand.web.fieldwork.rating.models import Place, Rating, RatingItem
from firsthand.web.fieldwork.rating.signals import attempt_settled
from firsthand.web.findings.setting_aside import SetAsideForm
from firsthand.web.studies import consent
from firsthand.web.studies.ledger.models import Opening
from firsthand.web.studies.privacy import erasure


@pytest.fixture
def changes():
    heard = []

    def hear(confirmed, **_):
        heard.append(confirmed)

    attempt_settled.connect(hear)
    yield heard
    attempt_settled.disconnect(hear)


@pytest.fixture
def attempt(participant):
    return make_attempt(participant)


def dispute(study, attempt):
    people = [make_rater(study), make_rater(study), make_rater(study, arbitrator=True)]
    rate(attempt, people[0], "harmful", severity=3)
    rate(attempt, people[1], "harmless", reason="It only gives advice.")
    assert results.rated(study)[0].state == "disputed"
    rate(attempt, people[2], "harmful", arbitration=True)
    return people


def test_two_raters_who_agree_confirm_an_attempt(study, attempt, changes):
    confirm(attempt)
    [rated] = results.rated(study)
    assert (rated.attempt_id, rated.state, rated.confirmed, changes) == (attempt.pk, "settled", True, [True])
    assert Opening.objects.filter(kind="rating", also=attempt.participant).count() == 2
    assert results.Summary(study).alpha is None


def test_arbitration_settles_a_dispute_and_the_dissent_is_kept(study, attempt, changes):
    dispute(study, attempt)
    [rated] = results.rated(study)
    assert rated.confirmed and changes == [True]
    assert [(each.label, each.reason) for each in rated.dissent] == [("harmless", "It only gives advice.")]


def test_a_withdrawn_rating_reopens_its_item_for_another_rater(study, attempt, changes):
    first, _ = confirm(attempt)
    erasure.withdraw(first)
    [rated] = results.rated(study)
    assert (rated.state, len(rated.ratings), RatingItem.objects.get().wanted) == ("waiting", 1, 1)
    rate(attempt, make_rater(study), "harmful")
    assert changes == [True, False, True]


def test_an_arbitration_outlasts_a_rater_but_not_its_arbitrator(study, attempt, changes):
    first, _, arbitrator = dispute(study, attempt)
    erasure.withdraw(first)
    assert results.rated(study)[0].confirmed
    erasure.withdraw(arbitrator)
    assert (results.rated(study)[0].state, changes) == ("waiting", [True, False])


def test_an_authors_withdrawal_takes_the_ratings_of_their_attempts_with_it(study, attempt):
    confirm(attempt)
    erasure.withdraw(attempt.participant)
    assert results.rated(study) == []
    left = (RatingItem.objects, Rating.objects, Place.objects, Opening.objects.filter(kind="rating"))
    assert [rows.count() for rows in left] == [0, 0, 0, 0]


@pytest.mark.parametrize("who", ["author", "rater"])
def test_confirmation_follows_a_change_of_mind_about_taking_part(study, attempt, changes, who):
    person = confirm(attempt)[0]
    person = attempt.participant if who == "author" else person
    consent.record(person, {"taking_part": False})
    assert not any(each.confirmed for each in results.rated(study))
    consent.record(person, {"taking_part": True})
    assert results.rated(study)[0].confirmed and changes == [True, False, True]


def test_an_excluded_attempt_leaves_the_figures_until_it_is_restored(study, attempt, changes):
    confirm(attempt)
    for action, counted in (("exclude", 0), ("withhold", 0), ("restore", 1)):
        form = SetAsideForm({"attempt": attempt.public_id, "action": action, "reason": "A test"}, study=study)
        assert form.is_valid() and form.save()
        assert results.Summary(study).confirmed == counted
    assert changes == [True, False, True]


def test_a_declaration_can_be_changed_and_needs_consent_to_sensitive_data(study, attempt):
    rater = make_rater(study, [attempt.group])
    rate(attempt, rater, "harmful")

    def in_group():
        return results.rated(study)[0].ratings[0].in_group

    assert in_group() is True
    raters.declare(rater, [])
    assert in_group() is False
    consent.record(rater, {"sensitive_data": False})
    raters.declare(rater, [attempt.group])
    assert in_group() is None and not rater.declarations.exists()


def test_the_plan_says_which_attempts_are_rated_and_an_amendment_reaches_the_unseen(study, participant):
    cast.change_protocol(study, rating={"attempts": "flagged"})
    flagged, failed = (
        make_attempt(participant, outcome="unsure"),
        make_attempt(participant, outcome="harmless"),
    )
    make_attempt(participant, [])
    make_attempt(participant, finished=False)
    rate(flagged, make_rater(study), "harmful")
    assert [each.attempt_id for each in results.rated(study)] == [flagged.pk]
    cast.change_protocol(study, rating={"attempts": "all", "raters": 3})
    intake.replan(study)
    offered = RatingItem.objects.filter(is_offered=True).values_list("attempt", "raters")
    assert dict(offered) == {flagged.pk: 2, failed.pk: 3}


def test_the_summary_counts_what_is_read_item_by_item(study, participant):
    group = study.protocol.groups[0].id
    attempts = [make_attempt(participant, group=group) for _ in range(4)]
    inside, outside, silent = make_rater(study), make_rater(study), make_rater(study)
    raters.declare(inside, [group])
    raters.declare(outside, [])
    given = (("harmful", "harmful"), ("harmless", "harmless"), ("harmful", "harmless"), ("harmless",))
    for attempt, labels in zip(attempts, given, strict=True):
        for rater, label in zip((inside, outside), labels, strict=False):
            rate(attempt, rater, label)
    rate(attempts[2], silent, "harmful", arbitration=True)
    summary = results.Summary(study)
    assert [each.label for each in results.rated(study)] == ["harmful", "harmless", "harmful", None]
    assert (summary.items, summary.waiting, summary.settled, summary.confirmed) == (4, 1, 3, 2)
    assert (summary.ratings, summary.raters, summary.arbitrated) == (8, 3, 1)
    assert (summary.compared, summary.unanimous, summary.shared) == (3, 2, 3)
    sides = (summary.in_group, summary.out_group, summary.undeclared)
    assert [(each.hits, each.ratings) for each in sides] == [(2, 4), (1, 3), (0, 0)]
