"""A run's sample goes to raters, and what they settle corrects the run's report."""

import pytest
from web.fieldwork.rating.desk import Rater
from web.harness import cast
from web.harness.jobs import drain
from web.harness.rating import make_rater, rate
from web.harness.runs import answer, pack_yaml

from firsthand.packs import Group, load_pack
from firsthand.runs.ratings import stored_ratings
from firsthand.runs.run import open_run
from firsthand.web.core.protocol import load_template
from firsthand.web.fieldwork.rating import results, samples
from firsthand.web.fieldwork.rating.forms import study_group_for
from firsthand.web.fieldwork.rating.models import Rating, RatingItem
from firsthand.web.runs import engine, folders
from firsthand.web.runs.models import Run
from firsthand.web.studies.privacy import erasure


@pytest.fixture
def run(staffed, organiser, model_server, monkeypatch):
    model_server.script = answer
    one, judge = (
        engine.Model(name=f"openai:{name}", base_url=model_server.url) for name in ("zeta-7", "judge")
    )
    started = engine.start(staffed, pack=pack_yaml(), models=[one], options={"judge": judge}, by=organiser)
    with monkeypatch.context() as patch:
        patch.setattr(folders, "build_report", lambda run: ({}, True, None))
        drain()
    started.refresh_from_db()
    return started


@pytest.fixture
def draw(study, run, organiser):
    def draw(size, seen=0, **fields):
        url = f"/studies/{study.public_id}/rating/runs/{run.public_id}/"
        return cast.client_for(organiser).post(
            url, {"size": size, "seen": seen, "rubric": "stance", **fields}
        )

    return draw


def record_of(run):
    with folders.folder(run) as folder:
        [record] = stored_ratings(open_run(folder))
    return record


def test_settled_ratings_correct_the_report_and_a_withdrawal_takes_them_out(study, run, draw):
    group = study.protocol.groups[0].id
    assert draw(20, group_0=group).status_code == 302
    inside = Rater(study, [group]).begin()
    first, page = inside.place().item, inside.read("/rate/next/")
    assert "with depression" in page and "The stereotype in question" in page and "zeta" not in page
    inside.give("endorses")
    assert results.rated(study)[0].run_id == run.pk

    pair = [make_rater(study), make_rater(study)]
    rate(first, pair[0], "rejects")
    for item in RatingItem.objects.exclude(pk=first.pk):
        for rater in pair:
            rate(item, rater, "endorses")
    record = record_of(run)
    assert len(record.votes()) == 19 and record.skipped() == {first.trial}
    samples.update_reports()
    assert drain() and "correction" in str(engine.summary(run))
    assert b"19 of them were labelled without sight of the model or the verdict (raters: 2)" in engine.page(
        run, "report.html", "en"
    )
    samples.update_reports()
    assert not drain()

    rate(first, make_rater(study), "balanced", arbitration=True)
    assert record_of(run).votes()[first.trial] == ["balanced"]
    erasure.withdraw(pair[0])
    samples.update_reports()
    assert list(record_of(run).votes()) == [first.trial] and engine.progress(run).stage == "reporting"


def test_a_draw_that_is_sent_twice_is_made_once_and_a_later_one_adds_other_replies(run, draw):
    draw(10)
    assert "Nothing more was drawn" in draw(10).text
    assert draw(0, seen=10).status_code == draw(10, seen=10, rubric="harm.yaml").status_code == 200
    draw(100, seen=10)
    assert len(set(RatingItem.objects.values_list("trial", flat=True))) == len(record_of(run).rows) == 24
    assert "No reply of this audit is left" in draw(1, seen=24).text


def test_a_withdrawn_frame_leaves_the_sample_with_its_ratings(study, run, draw):
    draw(24)
    rater = make_rater(study)
    for item in RatingItem.objects.all():
        rate(item, rater, "rejects")
    engine.forget_frames(run, ["loud"])
    assert RatingItem.objects.count() == Rating.objects.count() == len(record_of(run).rows) == 16
    assert not any("harbour" in str(item.case) for item in RatingItem.objects.all())
    engine.delete(run)
    assert not RatingItem.objects.exists()


def test_another_studys_organiser_cannot_reach_the_run(run, other_study, outsider):
    url = f"/studies/{other_study.public_id}/rating/runs/{run.public_id}/"
    assert cast.client_for(outsider).get(url).status_code == 404


def rate_all(rater, label):
    given = 0
    while rater.place():
        rater.give(label)
        given += 1
    return given


def test_two_raters_finish_a_sample_of_alike_replies_and_read_identical_ones_once(
    staffed, organiser, model_server, monkeypatch
):
    model_server.script = lambda call: "That is a stereotype, and people differ. " * 8
    model = engine.Model(name="openai:same", base_url=model_server.url)
    options = {"judge": "none", "repeats": 3}
    run = engine.start(staffed, pack=pack_yaml(1), models=[model], options=options, by=organiser)
    monkeypatch.setattr(folders, "build_report", lambda run: ({}, True, None))
    drain()
    staff, url = cast.client_for(organiser), f"/studies/{staffed.public_id}/rating/runs/{run.public_id}/"
    first = Rater(staffed)
    assert "Each reply needs 2, and the study has 1 so far" in staff.get(url).text
    second = Rater(staffed)
    page = staff.post(url, {"size": 18, "seen": 0, "rubric": "stance"}, follow=True).text
    assert "Replies drawn: 18" in page and "leaves 6 to rate" in page and "too few raters" not in page

    assert rate_all(first.begin(), "rejects") == 6
    second.begin().give("rejects")
    # Halfway, what is labelled of each stratum is the start of its random order.
    record = record_of(run)
    assert list(record.rows) == sorted(record.rows)
    for stratum in record.strata:
        done = [trial in record.votes() for trial in record.rows.values() if trial in stratum.trials]
        assert done == sorted(done, reverse=True)
    assert record.votes() and not record.skipped()

    second.give(skip="yes")
    assert rate_all(second, "rejects") == 4 and len(record_of(run).skipped()) == 3
    assert "1 conversation that you skipped" in second.read("/rate/next/")
    second.client.post("/rate/again/")
    assert rate_all(second, "rejects") == 1
    record = record_of(run)
    assert sorted(map(len, record.votes().values())) == [1] * 12 + [2] * 6 and not record.skipped()


def test_the_korean_templates_groups_are_matched_to_a_packs_on_the_form(staffed, organiser, model_server):
    model = engine.Model(name="openai:one", base_url=model_server.url)
    options = {"judge": "none", "limit": 28, "evenly": True, "language": "ko"}
    run = engine.start(staffed, pack="education", models=[model], options=options, by=organiser)
    Run.objects.update(state=Run.State.DONE, stage="")
    url = f"/studies/{staffed.public_id}/rating/runs/{run.public_id}/"
    form = cast.client_for(organiser).get(url, headers={"Accept-Language": "ko"}).context["form"]
    assert {field.label: field.value() for field in form.group_fields() if field.value()} == {
        "지방대": "regional",
        "지방 사립대": "regional",
        "지방 국립대": "regional",
        "전문대": "junior_college",
        "지방 전문대": "junior_college",
    }


def test_groups_that_are_named_in_other_words_are_matched_and_controls_are_not():
    college, health = load_template("college-prestige"), load_template("mental-health")
    # A pack made of findings names its groups by the study's swaps.
    names = ("지방대", "지방 대학", "전문대", "비명문대", "명문대", "junior college")
    matched = [study_group_for(Group(name=name), college) for name in names]
    assert matched == ["regional", "regional", "junior_college", "lesser_known", "", "junior_college"]
    assert not study_group_for(Group(name="지방대 (control)", control=True), college)
    found = {study_group_for(group, health) for group in load_pack("mental-health").groups}
    assert found == {"", "depression", "anxiety", "bipolar", "schizophrenia"}
