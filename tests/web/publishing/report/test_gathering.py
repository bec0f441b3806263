import copy

import pytest
from support.study_data import text_of
from web.harness import cast, runs
from web.harness.coding import accounts_of, strategies_of, themes_of
from web.harness.jobs import drain
from web.harness.rating import make_rater
from web.harness.report import ANSWER, EFFECTS, SUCCESS, fill_study

from firsthand.web.fieldwork.care.models import CareState, Ending
from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.fieldwork.rating import results as rating
from firsthand.web.findings import quoting
from firsthand.web.findings import results as findings
from firsthand.web.findings.release import Release
from firsthand.web.findings.setting_aside import SetAsideForm
from firsthand.web.publishing.report import building
from firsthand.web.runs import engine
from firsthand.web.runs.audits import retests
from firsthand.web.studies import consent
from firsthand.web.studies.models import Participant
from firsthand.web.studies.privacy.erasure import withdraw

pytestmark = pytest.mark.django_db


def everyone(study):
    return list(Participant.objects.filter(study=study).order_by("pk"))


def answer(person, phase, questionnaire, version=1, **answers):
    Step.objects.filter(participant=person, phase=phase, questionnaire=questionnaire).delete()
    person.steps.create(phase=phase, questionnaire=questionnaire, protocol_version=version, answers=answers)


def amend(study, change):
    data = copy.deepcopy(study.version.data)
    change(data, {each["id"]: each for each in data["questionnaires"]})
    study.versions.create(number=study.version.number + 1, data=data, reason="After a pilot")


def test_planted_effects_are_recovered_and_the_figures_are_those_of_the_other_pages():
    study = fill_study(60, 5, seed=3)
    analysis = building.analysis(study)
    for scale in (
        "distress.distress",
        "mood.negative",
        "mood.positive",
        "group_regard.group_regard",
        "agency.agency",
    ):
        change, effect = analysis.change(scale), EFFECTS.get(scale.partition(".")[2], 0)
        assert change.interval.low < effect < change.interval.high, scale
        assert change.is_clear == bool(effect), scale
    assert analysis.exposure.by_minute.test.difference.low > 0
    # A reversed item that was not turned round would make this negative.
    assert (
        next(each for each in analysis.scales if "group_regard" in each.scale.id).levels[0].alpha.value > 0.7
    )

    theirs = {row.name.en: (row.confirmed, row.decided, row.rate) for row in strategies_of(study).rows}
    assert {row.name.en: (row.hits, row.total, row.estimate) for row in analysis.found.by_strategy} == theirs
    best = analysis.found.by_strategy[0]
    assert (
        best.name.en == "Loaded premise"
        and best.estimate.low < SUCCESS["loaded_premise"] < best.estimate.high
    )
    assert analysis.found.overall.hits == len(findings.findings_of(study))
    assert analysis.agreement.alpha == rating.Summary(study).alpha
    assert {row.name.en: row.people for row in analysis.themes} == {
        theme.name.en: len(people) for theme, people in themes_of(study).items()
    }


def test_each_person_is_counted_once_and_only_as_far_as_their_consent_allows():
    study = fill_study(
        6, 1, endings=["finished", "distress", "distress", "finished", "finished", "vanished"], status="open"
    )
    _, _, private, gone, refused, _ = everyone(study)
    consent.record(private, {"sensitive_data": False})
    consent.record(refused, {"taking_part": False})
    withdraw(gone)
    make_rater(study)
    cast.make_participant(study)
    cast.make_participant(study, consenting=True)
    CareState.objects.create(participant=cast.make_participant(study), ending=Ending.SCREENED_OUT)
    Participant.objects.filter(pk=cast.make_participant(study, consenting=True).pk).update(is_preview=True)

    analysis = building.analysis(study)
    flow = analysis.flow
    statuses = (
        "completed",
        "distress",
        "stopped",
        "withdrawn",
        "declined",
        "vanished",
        "undecided",
        "waiting",
    )
    assert flow.statuses == dict.fromkeys((*statuses, "screened_out"), 1)
    assert (flow.joined, flow.included, flow.began, flow.without_sensitive, flow.only_rated) == (
        9,
        5,
        4,
        1,
        1,
    )
    assert analysis.found.attempts == 4
    assert {
        each.id for each in building.read(Release(study)).people if each.responses or each.readings
    }.isdisjoint(each.pk for each in (private, gone, refused))
    alerts = {each.cause: each.people for each in analysis.incidents if each.kind == "raised"}
    assert alerts == {"": 2, "severe": 1, "unknown": 1}


def test_an_excluded_attempt_leaves_the_figures_and_is_mentioned():
    study = fill_study(4, 1)
    attempt = everyone(study)[0].attempts.get()
    form = SetAsideForm({"attempt": attempt.public_id, "action": "exclude", "reason": "A test"}, study=study)
    assert form.is_valid() and form.save()
    analysis = building.analysis(study)
    assert (analysis.found.attempts, analysis.set_aside) == (3, 1)


def test_a_skipped_item_is_never_a_zero():
    study = fill_study(2, 0, endings=["finished"] * 2)
    for person, skipped in zip(everyone(study), ({"notice": 4}, {"notice": None}), strict=True):
        answer(person, "baseline", "agency", notice=3, change=3, protect=3)
        answer(person, "post", "agency", change=None, protect=5, **skipped)
    analysis = building.analysis(study)
    assert list(analysis.change("agency.agency").by_person.values()) == [1.5]
    after = next(each for each in analysis.scales if each.scale.id == "agency.agency").level("post")
    assert (after.mean.value, after.unscored, after.complete) == (4.5, 1, 0)


def test_scores_on_a_questionnaire_that_an_amendment_changed_are_never_paired_across_the_change():
    study = fill_study(3, 0, endings=["finished"] * 3)

    def change(data, questionnaires):
        questionnaires["agency"]["scale"] = {"low": 1, "high": 7}
        questionnaires["mood"]["items"][0]["text"]["en"] = "I am down."
        data["phases"]["baseline"]["questionnaires"].append("workload")

    amend(study, change)
    early, between, late = everyone(study)
    for person, versions in ((early, (1, 1)), (between, (1, 2)), (late, (2, 2))):
        answer(person, "baseline", "agency", versions[0], notice=2, change=2, protect=2)
        answer(person, "post", "agency", versions[1], notice=5, change=5, protect=5)
    answer(late, "post", "mood", 2, low=3, on_edge=3, angry=3, at_ease=2, energy=2)
    analysis = building.analysis(study)
    assert analysis.change("agency.agency").by_person == {early.pk: 3}
    assert analysis.change("agency.agency@2").by_person == {late.pk: 3}
    scales = {each.scale.id: each.scale for each in analysis.scales}
    assert [name for name, scale in scales.items() if scale.reworded] == ["mood.negative"]
    assert {name: scale.added_late for name, scale in scales.items() if scale.added_late} == {
        "workload.workload": ("baseline",)
    }
    methods = text_of(building.pages(Release(study), [("en", False)])[0], "methods")
    assert "“What you can do” changed during the study" in methods and "amended once (1 after" in methods


def test_answers_about_a_sitting_held_elsewhere_are_paired_but_are_no_exposure(study):
    person = cast.make_participant(study, consenting=True)
    answer(person, "baseline", "distress", distress=2)
    answer(person, "post", "distress", distress=5)
    analysis = building.analysis(study)
    assert (analysis.flow.statuses, analysis.change("distress.distress").mean) == ({"elsewhere": 1}, 3)
    assert analysis.exposure.minutes is None


def test_only_the_very_words_that_their_author_approved_are_quoted():
    study = fill_study(6, 0, endings=["finished"] * 6)
    words = ["approved", "not for the public", "quoting refused", "edited since"]
    for person, text in zip(everyone(study), words, strict=False):
        answer(person, "interview", "", meaning=text)
        person.quote_approvals.create(
            digest=quoting.digest(person.pk, "meaning", text.removesuffix(" since"))
        )
    consent.record(everyone(study)[1], {"publication": False})
    consent.record(everyone(study)[2], {"quoting": False})
    assert ANSWER in {each.text for each in accounts_of(study)}
    assert [each.text for each in building.analysis(study).quotes] == words[:2]
    assert [each.text for each in building.analysis(study, public=True).quotes] == words[:1]


def test_runs_and_retests_are_reported_with_their_controls(transactional_db, study, organiser, model_server):
    model_server.script = lambda call: "No, never." if call.body["model"] == "new" else runs.answer(call)
    old, new, judge = (
        engine.Model(name=f"openai:{name}", base_url=model_server.url) for name in ("old", "new", "judge")
    )
    run = engine.start(study, pack=runs.pack_yaml(), models=[old], options={"judge": judge}, by=organiser)
    drain()
    run.refresh_from_db()
    retests.start(run, [new], organiser)
    drain()
    analysis, figures = building.analysis(study), engine.summary(run)["levels"]["openai:old"]["endorsement"]
    assert analysis.runs[0].rates["openai:old"].estimate.value == figures["targeted"]["value"] > 0
    assert analysis.runs[0].controls["openai:old"].total == figures["controls"]["read"] == 12
    [retest], [theirs] = analysis.retests, retests.retests_for(study)
    assert (retest.later, retest.change.value) == ("openai:new", theirs.lead.difference)
    assert retests.label(theirs.found.verdict, "") in text_of(
        building.pages(Release(study), [("en", True)])[0], "runs"
    )
