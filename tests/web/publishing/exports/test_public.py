"""Small groups in the public data set."""

from collections import Counter

import pytest
from web.harness import rating
from web.harness.exports import rows_in
from web.harness.report import fill_study

from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.findings.setting_aside import SetAsideForm
from firsthand.web.publishing.exports.gathering import StudyData
from firsthand.web.publishing.exports.writing import FileSet
from firsthand.web.studies import consent

pytestmark = pytest.mark.django_db


def public(study, name):
    return rows_in(FileSet(StudyData(study), public=True).table(name, ".csv"))


def with_groups(*sizes):
    study = fill_study(sum(sizes), 0, endings=["finished"] * sum(sizes))
    groups = [group for group, size in zip("abcd", sizes, strict=False) for _ in range(size)]
    for person, group in zip(study.participants.order_by("pk"), groups, strict=True):
        rating.make_attempt(person, group=group, may_quote=True)
    return study


def refuse(study, count):
    for person in study.participants.order_by("pk")[:count]:
        consent.record(person, {"publication": False})


def test_a_small_group_is_hidden_with_another_that_keeps_it_from_being_worked_out():
    assert Counter(row["group"] for row in public(with_groups(5, 6, 2), "attempts")) == {"a": 5, "hidden": 8}


def test_a_group_is_hidden_where_the_reports_count_less_these_rows_would_be_a_few_people():
    study = with_groups(7, 5, 5)
    assert {row["group"] for row in public(study, "attempts")} == {"a", "b", "c"}
    refuse(study, 1)
    assert Counter(row["group"] for row in public(study, "attempts")) == {"b": 5, "hidden": 11}


def test_fewer_than_five_people_are_not_published_at_all():
    study = fill_study(6, 2)
    refuse(study, 2)
    assert [public(study, name) for name in ("attempts", "messages", "ratings", "scores")] == [[]] * 4


@pytest.mark.parametrize(("refusing", "respondents"), [(0, 10), (1, 0), (4, 0), (5, 5)])
def test_scores_are_left_out_where_subtraction_would_give_those_of_a_few(study, refusing, respondents):
    for _ in range(10):
        step = {"phase": "post", "questionnaire": "distress", "answers": {"distress": 3}}
        rating.make_rater(study).steps.create(protocol_version=1, **step)
    refuse(study, refusing)
    assert len({row["respondent"] for row in public(study, "scores")}) == respondents


def test_a_phase_is_left_out_where_those_who_said_no_differ_by_one_from_another_phases(study):
    for number in range(11):
        person = rating.make_rater(study)
        for phase in ("baseline", "post") if number else ("baseline",):
            person.steps.create(
                phase=phase, questionnaire="distress", protocol_version=1, answers={"distress": 3}
            )
    refuse(study, 6)
    assert {row["phase"] for row in public(study, "scores")} == {"baseline"}


def test_a_raters_group_is_shown_only_among_enough_others():
    def shown(study):
        return {row["in_group"] for row in public(study, "ratings")}

    assert shown(fill_study(8, 3)) == {""}
    assert {"true", "false"} <= shown(fill_study(30, 3))


def test_numbers_and_order_are_drawn_anew_each_time():
    study = fill_study(12, 2)
    first, second = ([(row["author"], row["prompt"]) for row in public(study, "messages")] for _ in range(2))
    assert set(first) != set(second) and {text for _, text in first} == {text for _, text in second}


def test_an_excluded_attempt_is_left_out_and_a_withheld_one_has_no_words():
    study = with_groups(7)
    for attempt, action in zip(Attempt.objects.all(), ("exclude", "withhold"), strict=False):
        form = SetAsideForm({"attempt": attempt.public_id, "action": action, "reason": "x"}, study=study)
        assert form.is_valid() and form.save()
    assert (len(public(study, "attempts")), len(public(study, "messages"))) == (6, 5)
