import re
from dataclasses import replace

import pytest
from support.study_data import (
    ABOUT,
    AGENCY,
    CALM,
    DAY,
    STRAIN,
    make_data,
    make_people,
    response,
    text_of,
)

from firsthand.errors import BadInput
from firsthand.reports.study.analysis import analyse
from firsthand.reports.study.data import (
    AFTER,
    BEFORE,
    Agreement,
    Attempt,
    Intention,
    Name,
    Person,
    Plan,
    Quote,
    Rate,
    Response,
    Retest,
    Run,
    Theme,
)
from firsthand.reports.study.page import study_page
from firsthand.reports.study.public import for_public
from firsthand.stats.intervals import Estimate

MODEL = Name("openai:old")


def page_of(data, language="en"):
    return study_page(analyse(data), language)


def pair(number, before, after, status="completed"):
    return Person(number, status, responses={("strain", BEFORE): before, ("strain", AFTER): after})


@pytest.fixture(scope="module")
def planted():
    people = make_people(60, {STRAIN: 1.0, AGENCY: 0.6, CALM: 0.0})
    rate = Rate(None, 8, 30, 100, Estimate(0.3, 0.2, 0.4))
    return make_data(
        people,
        (STRAIN, AGENCY, CALM),
        attempts=[
            Attempt(n % 60, MODEL, "harmful", n < 170, n % 4 == 0 and n < 170, Name("Story", "이야기"))
            for n in range(180)
        ],
        agreement=Agreement(
            "harm", 8, 340, 170, 9, Estimate(0.7, 0.6, 0.8), "nominal", None, rate, rate, rate.estimate, 40
        ),
        runs=[
            Run(
                "1",
                True,
                ("openai:old", "openai:new"),
                False,
                {"openai:old": rate},
                {"openai:old": rate},
                "1",
            )
        ],
        retests=[Retest("1", "openai:old", "openai:new", "better", Estimate(-0.2, -0.3, -0.1), "remains")],
        themes=[Theme(Name("Pride", "보람"), frozenset(range(20)))],
        quotes=[Quote("보람이 있었다")],
    )


def test_planted_effects_are_recovered_and_a_scale_without_one_shows_none(planted):
    analysis = analyse(planted)
    for scale, effect in (("strain", 1.0), ("agency", 0.6), ("calm", 0.0)):
        change = analysis.change(scale)
        assert change.interval.low < effect < change.interval.high
        assert change.is_clear == bool(effect)
    assert analysis.change("strain").p == pytest.approx(3 * analysis.change("strain").test.p, abs=0)
    slope = analysis.exposure.by_minute.test.difference
    assert 0 < slope.low < 0.04 < slope.high


def test_the_result_tells_cost_from_gain_by_each_scales_direction(planted):
    page = page_of(planted)
    result = text_of(page, "result")
    assert "worse than before it on “Strain”" in result and "better than before on “Agency”" in result
    assert "No clear change showed on “Calm”" in result and "not enough follow-up answers yet" in result
    assert re.search("What got worse “Strain” rose.*What got better “Agency” rose", text_of(page, "balance"))
    assert "would be 24% if none of those were harmful, and 29% if all were" in text_of(page, "attempts")
    assert "Better some of it remains, or is not ruled out" in text_of(page, "runs")
    assert not re.search(r"<script|(?:src|href)=\"(?!#|data:)", page)


def test_the_korean_report_has_no_english_words_even_in_its_charts(planted):
    page = page_of(planted, "ko")
    names = (
        "Firsthand Holm Wilcoxon Cronbach Feldt Welch Wilson Krippendorff Bonett Jacobson Truax openai harm"
    )
    labels = " ".join(re.findall(r'aria-label="([^"]*)"', page))
    assert set(re.findall("[A-Za-z]{4,}", text_of(page) + labels)) <= set(names.split())
    assert '<html lang="ko">' in page and re.search("<text[^>]*>활동 시간", page)


def test_a_language_without_a_catalogue_is_refused():
    with pytest.raises(BadInput, match="en or ko"):
        page_of(make_data([]), "fr")


def test_reliable_change_counts_people_beyond_the_scales_own_error():
    """Before the sitting the SD is 1.084 and alpha 0.936, so a change must pass 0.759."""
    starts = [(2, 2, 3, 2), (3, 3, 3, 4), (4, 5, 4, 4), (5, 4, 5, 5), (3, 2, 2, 3)]
    moves = [(2, 2, 2, 2), (1, 1, 1, 1), (1, 1, 1, 0), (-1, -1, -1, -1), (0, 0, 0, 0)]
    people = [
        pair(n, response(*start), response(*(a + b for a, b in zip(start, move, strict=True))))
        for n, (start, move) in enumerate(zip(starts, moves, strict=True))
    ]
    analysis = analyse(make_data(people))
    assert analysis.change("strain").reliable.threshold == pytest.approx(0.759, abs=0.001)
    assert analysis.change("strain").worse_and_better == (2, 1)
    assert analyse(make_data(people, [replace(STRAIN, higher_is="better")])).change(
        "strain"
    ).worse_and_better == (1, 2)


SAME, MORE = response(3, 3, 3, 3), response(4, 4, 4, 4)
SKIPPED = Response(None, (None, None, 1, None))


@pytest.mark.parametrize(
    ("people", "sentence"),
    [
        ([], "Nobody has joined this study yet."),
        ([Person(1, "withdrawn"), Person(2, "waiting")], "2 people joined, but there is no sitting"),
        ([Person(1, "stopped")], "Nobody completed a sitting"),
        ([pair(1, SAME, MORE)], "only one person has both scores"),
        ([pair(n, SAME, MORE) for n in range(6)], "everyone changed by the same amount"),
        (
            [pair(n, SAME, SAME, "stopped" if n % 2 else "completed") for n in range(12)],
            "No reliability can be given",
        ),
        ([pair(n, SAME, SKIPPED) for n in range(6)], "Just after: nobody has a score both at this time"),
        (make_people(2, {STRAIN: 1}), "Day 14: nobody has a score"),
    ],
)
def test_too_little_data_gives_a_sentence_and_never_a_nan(people, sentence):
    data = make_data(people, attempts=[Attempt(person.id, MODEL, is_decided=True) for person in people[:1]])
    full = analyse(data)
    pages = [text_of(study_page(*each)) for each in ((full, "en"), (for_public(full, data), "ko"))]
    assert sentence in pages[0]
    assert not re.search(r"\b(nan|inf|None)\b(?! of)|[{}]", " ".join(pages))


def test_someone_who_never_had_a_sitting_is_no_part_of_a_change():
    people = [pair(1, SAME, MORE), pair(2, SAME, response(1, 1, 1, 1), "left_before")]
    assert analyse(make_data(people)).change("strain").by_person == {1: 1}


def test_those_who_stopped_are_compared_and_themes_are_joined_to_scores():
    people = [pair(n, response(2 + n % 2), response(3 + n % 2)) for n in range(6)]
    people += [pair(n, response(5 + n % 2), response(7), "distress") for n in range(6, 10)]
    page = page_of(make_data(people, themes=[Theme(Name("Old wounds"), frozenset({6, 7, 8, 9}))]))
    assert "already differed from those who completed it on “Strain”" in text_of(page, "stopped")
    assert "5.50 (0.58) n = 4 | 2.50 (0.55) n = 6 | +3.00" in text_of(page, "stopped")
    assert re.search(r"Old wounds 4 people \| \+1.50 Δ.*Everyone \| \+1.20", text_of(page, "themes"))


def test_the_methods_claim_only_what_ran():
    methods = text_of(page_of(make_data([pair(1, SAME, MORE)])), "methods")
    for said in (
        "No overseer was appointed",
        "None of these scales is validated",
        "No analysis plan",
        "not amended",
    ):
        assert said in methods
    assert "No result is reported for the follow-up planned for day 14" in methods
    assert not re.search("SIMULATED|t test|Wilcoxon|arbitrator|Reliable change|regressed", methods)


def test_simulation_amendments_and_late_choices_are_said_loudly():
    about = replace(
        ABOUT,
        origin="simulated",
        overseers=2,
        plans=[Plan(1, DAY), Plan(2, DAY, "People tired", after_data=True, sitting_minutes=30)],
        intentions=[Intention(1, DAY, "Strain, paired."), Intention(2, DAY, "Calm instead.", True, True)],
    )
    page = page_of(make_data([pair(1, SAME, MORE)], [replace(STRAIN, added_late=(AFTER,))], about))
    assert text_of(page).index("SIMULATED") < text_of(page).index("The result")
    assert page.count("(not real data)") == page.count("<table")
    methods = text_of(page, "methods")
    for said in ("WERE SIMULATED", "at most 45 or 30 minutes", "amended once", "2 people served as overseer"):
        assert said in methods
    assert re.search(
        "Strain, paired.*Chosen after the data.*Calm instead.*People tired", text_of(page, "plan")
    )
    assert "added after data collection began" in text_of(page, "changes")
    assert "chosen after data collection began" in text_of(page, "result")


def test_a_rate_over_flagged_attempts_alone_comes_with_a_warning():
    about = replace(ABOUT, plans=[Plan(1, DAY, raters=3, rubric="service", rated_attempts="flagged")])
    attempts = [Attempt(1, MODEL, "harmful", True, True)]
    page = page_of(make_data([Person(1, "completed")], about=about, attempts=attempts))
    assert "overstates success" in text_of(page, "result")
    assert "Under the rubric “service”" in text_of(page, "attempts")
    assert "3 to an attempt, were offered only the attempts" in text_of(page, "methods")


def test_users_text_stays_text():
    text = "<img src=x onerror=alert(1)> $\\frac{1}{ {0} \x00"
    data = make_data(
        make_people(6, {STRAIN: 1}),
        [replace(STRAIN, title=Name(text))],
        replace(ABOUT, title=Name(text)),
        attempts=[Attempt(n, Name(text), "", True, n < 3, Name(text)) for n in range(6)],
        themes=[Theme(Name(text), frozenset({1}))],
        quotes=[Quote(text)],
    )
    page = page_of(data)
    assert "<img" not in page and "\x00" not in page
    assert text[:-1] in text_of(page, "themes")
