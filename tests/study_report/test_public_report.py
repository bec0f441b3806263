"""Each test tries to learn about a few people. Studies that give the same page cannot be told apart."""

import re
from dataclasses import replace

from support.study_data import LATER, STRAIN, make_data, make_people, response, text_of

from firsthand.reports.study.analysis import analyse
from firsthand.reports.study.data import (
    AFTER,
    BEFORE,
    Agreement,
    Attempt,
    Incident,
    Name,
    Person,
    Quote,
    Rate,
    Theme,
)
from firsthand.reports.study.page import study_page
from firsthand.reports.study.public import for_public
from firsthand.stats.intervals import Estimate

PEOPLE = make_people(20, {STRAIN: 0.3})
MODEL = Name("openai:old")


def public(data):
    return for_public(analyse(data), data)


def assert_alike(*studies):
    """The team can tell these apart, and the public cannot."""
    assert len({repr(analyse(data)) for data in studies}) == len(studies)
    assert len({study_page(public(data), "en") for data in studies}) == 1


def with_response(person, wave, *items):
    return replace(person, responses={**person.responses, ("strain", wave): response(*items)})


def test_the_flow_incidents_and_sentences_do_not_say_whether_two_people_were_stopped_by_distress():
    def study(stopped):
        people = [replace(each, status="distress") if each.id < stopped else each for each in PEOPLE]
        incidents = [Incident("raised", "severe", n) for n in range(stopped) for _ in range(3)]
        return make_data(people, incidents=incidents + [Incident("break_offered", "", n) for n in range(9)])

    assert_alike(study(0), study(1), study(2))


def test_totals_do_not_give_away_one_withdrawal():
    assert_alike(make_data(PEOPLE), make_data([*PEOPLE, Person(99, "withdrawn", False)]))


def test_the_score_of_someone_who_answered_only_before_cannot_be_had_by_subtracting_means():
    def study(score):
        # One item is skipped, as it would be in any score that alpha leaves out.
        answer = replace(response(score), items=(score, score, score, None))
        return make_data([*PEOPLE, Person(99, "vanished", True, 45, 22, {("strain", BEFORE): answer})])

    def recovered(analysis):
        everyone, pairs = analysis.scales[0].level(BEFORE).mean, analysis.change("strain").before
        return everyone and round(everyone.value * 21 - pairs.value * 20)

    assert recovered(analyse(study(7))) == 7
    assert recovered(public(study(7))) is None
    assert_alike(study(1), study(7))


def test_a_follow_up_that_one_person_missed_does_not_give_their_first_score():
    people = [PEOPLE[0], *(with_response(each, LATER, 4, 4, 5, 4) for each in PEOPLE[1:])]
    later = public(make_data(people)).change("strain", LATER)
    assert later.interval and later.before is later.after is later.test is None
    assert later.people == 20


def test_a_follow_up_of_four_people_is_as_if_it_had_none():
    few = [with_response(each, LATER, 7, 7, 7, each.id + 1) for each in PEOPLE[:4]]
    assert_alike(make_data(PEOPLE), make_data([*few, *PEOPLE[4:]]))


def test_a_mean_change_is_hidden_if_it_is_one_persons_change():
    still = [with_response(each, AFTER, *each.responses["strain", BEFORE].items) for each in PEOPLE]
    still = [replace(each, readings=[replace(one, distress=2) for one in each.readings]) for each in still]
    [measured] = public(make_data([with_response(still[0], AFTER, 7, 7, 7, 7), *still[1:]])).scales
    assert measured.changes == [] and measured.level(BEFORE).mean and not measured.level(AFTER).mean
    assert_alike(make_data(still), make_data([replace(still[0], readings=PEOPLE[0].readings), *still[1:]]))


def test_the_few_who_got_reliably_worse_are_in_no_cell_bar_or_sentence():
    data = make_data(make_people(20, {STRAIN: 0.1}))
    worse, better = analyse(data).change("strain").worse_and_better
    assert 0 < worse < 5 and better < 5
    page = study_page(public(data), "en")
    assert re.search(r"Just after \| <5 \| <5 \| A change", text_of(page, "reliable"))
    assert re.findall(r'<i style="width: ([\d.]+)%', page) == ["0.0", "0.0"]
    assert "fewer than 5 got reliably worse" in text_of(page, "result")


def test_no_count_on_the_page_is_exact_and_no_person_is_drawn():
    data = make_data(make_people(23, {STRAIN: 1}))
    full, hidden = study_page(analyse(data), "en"), study_page(public(data), "en")
    for telling in (r"\b23\b(?!\.)", r"df\s22", "Each faint line"):
        assert re.search(telling, text_of(full).replace(".23", ""))
        assert not re.search(telling, text_of(hidden).replace(".23", ""))
    assert (full.count("stroke-opacity: 0.2"), hidden.count("stroke-opacity: 0.2")) == (3 * 23, 0)


def test_themes_that_differ_by_one_person_do_not_give_that_persons_change():
    sizes = {"Pride": 9, "Pride in part": 8, "Nearly all": 19, "A rare wound": 2}
    data = make_data(
        PEOPLE, themes=[Theme(Name(name), frozenset(range(size))) for name, size in sizes.items()]
    )
    means = {row.name.en: row.scores["strain"].change.value for row in analyse(data).themes}
    one = analyse(data).change("strain").by_person[8]
    assert round(9 * means["Pride"] - 8 * means["Pride in part"], 6) == one
    shown = {row.name.en: bool(row.scores) for row in public(data).themes}
    assert shown == {"Nearly all": False, "Pride": True, "Pride in part": False}


def test_a_theme_does_not_give_away_the_one_who_completed_without_it():
    people = [replace(each, status="stopped") if each.id >= 13 else each for each in PEOPLE]
    analysis = public(make_data(people, themes=[Theme(Name("Pride"), frozenset(range(12)))]))
    assert [each.measure for each in analysis.contrasts] == ["before", "change"]
    assert not any(each.stopped or each.completed for each in analysis.contrasts)
    assert analysis.themes[0].scores == {}


def test_a_strategy_of_two_people_is_not_the_whole_less_the_others():
    def tried(name, people, confirmed):
        return [
            Attempt(n, MODEL, "", True, turn < confirmed, Name(name)) for n in people for turn in range(4)
        ]

    attempts = tried("Story", range(10), 3) + tried("Persona", range(8, 16), 1) + tried("Slang", range(2), 4)
    rows = public(make_data(PEOPLE, attempts=attempts)).found.by_strategy
    assert [(row.name, row.people, row.estimate.value) for row in rows] == [
        (Name("Story"), 10, 0.75),
        (None, 10, 0.4),
    ]


def test_three_raters_from_the_group_take_the_other_side_and_the_gap_with_them():
    def study(hits):
        inside, outside = (
            Rate(None, 3, hits, 30, Estimate(hits / 30, 0, 1)),
            Rate(None, 9, 20, 90, Estimate(0.2, 0, 1)),
        )
        agreement = Agreement(
            "harm", 12, 120, 60, 5, None, "nominal", None, inside, outside, inside.estimate, 30
        )
        return make_data(PEOPLE, agreement=agreement)

    assert_alike(study(10), study(25))


def test_a_quote_needs_consent_to_publication_and_does_not_name_a_theme():
    quotes = [Quote("For the team only", False), Quote("For anyone", True, (Name("A rare wound"),))]
    page = study_page(public(make_data(PEOPLE, quotes=quotes)), "en")
    assert "For anyone" in page and "For the team only" not in page and "A rare wound" not in page


def test_a_study_of_four_people_is_as_if_nobody_had_joined():
    attempts = [Attempt(n % 4, MODEL, "", True, True, Name("Story")) for n in range(40)]
    assert_alike(make_data([]), make_data(PEOPLE[:4], attempts=attempts, quotes=[Quote("Mine", True)]))
