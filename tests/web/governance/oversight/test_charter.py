import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from web.governance.oversight.governing import draft_example, freeze, logged, post, read
from web.harness.cast import client_for, make_participant, make_staff
from web.harness.rating import make_attempt

from firsthand.charters import example, read_charter
from firsthand.web.governance.organiser import readiness
from firsthand.web.governance.oversight import charter, community
from firsthand.web.publishing.bundles.publishing import preview

TERMS = {"policy": "Makers first.", "embargo_days": 10, "decided_by": "Us", "why": "It is fair."}


def decide(overseer, study, decision="approve", **fields):
    return post(overseer, "review", study, study.submissions.get().public_id, decision=decision, **fields)


def test_a_half_written_charter_is_kept_but_cannot_be_frozen(study, organiser):
    post(
        organiser,
        "edit",
        study,
        "team",
        pay="<b>30,000</b>",
        population_0_group="지방대",
        population_0_share=55.5,
    )
    assert charter.draft_of(study)["team"]["population"] == [
        {"group": "지방대", "share": 0.555, "source": ""}
    ]
    assert "&lt;b&gt;30,000" in read(organiser, "charter", study)
    assert 'value="55.5"' in read(organiser, "edit", study, "team")
    assert "Team › Selection" in freeze(study, organiser).text
    assert not study.charters.exists()


def test_an_amendment_needs_a_reason_and_is_marked_when_it_follows_the_data(study, organiser):
    draft_example(study)
    freeze(study, organiser)
    make_participant(study)
    post(organiser, "edit", study, "disclosure", **TERMS)
    assert freeze(study, organiser, reason=" ").status_code == 422
    assert charter.in_force(study) == example()
    freeze(study, organiser, reason="A shorter wait.")
    page = read(organiser, "charter", study)
    assert "After the data" in page and "<del>45</del>" in page and "<ins>10</ins>" in page
    assert [(each["version"], each["reason"]) for each in logged(study, "charter")] == [
        (1, ""),
        (2, "A shorter wait."),
    ]


def test_the_report_sets_declared_groups_beside_the_population(study, organiser):
    population = [{"group": name, "share": 0.37, "source": "A census"} for name in ("지방대", "전문대")]
    draft_example(study)
    charter.save(study, {"team": charter.draft_of(study)["team"] | {"population": population}})
    freeze(study, organiser)
    for groups in [[0]] * 5 + [[]] * 5:
        client_for(make_attempt(make_participant(study)).participant).post("/me/groups/", {"groups": groups})
    report = preview(study, "en").decode()
    assert "5 (50" in report and "A census" in report and "may be too low" in report


def test_a_first_charter_cannot_follow_the_data(study, organiser):
    draft_example(study)
    make_participant(study)
    assert "must come before the data" in freeze(study, organiser).text
    assert not study.charters.exists()


def test_every_overseer_must_approve_the_very_text_that_is_frozen(study, organiser, overseer):
    second = make_staff("wim", study, "overseer")
    draft_example(study)
    freeze(study, organiser)
    decide(overseer, study)
    post(organiser, "edit", study, "disclosure", **TERMS)
    decide(second, study)
    freeze(study, organiser)
    decide(second, study)
    assert decide(overseer, study, "object").status_code == 422
    decide(overseer, study, "object", note="Too short.")
    assert not study.charters.exists() and "Too short." in logged(study, "statement")[0]["text"]
    decide(overseer, study)
    [frozen] = logged(study, "charter")
    assert frozen["approved_by"] == ["Vera", "Wim"] and frozen["charter"]["disclosure"]["embargo_days"] == 10


def test_a_small_study_is_only_advised_but_a_half_made_charter_holds_it_up(study):
    checks = readiness.accountability(study)
    assert all(check.advice for check in checks) and "An overseer is an outsider" in checks[1].gaps[0]
    draft_example(study)
    assert not readiness.accountability(study)[0].advice


def test_a_download_carries_minority_statements_and_can_be_imported(study, organiser):
    draft_example(study)
    member = community.find_member(community.make_codes(study, 1)[0])
    community.write(community.Speaker(study, member), "minority", "Test hiring too.")
    content = read(organiser, "export", study).encode()
    assert [each.text for each in read_charter(content).dissent] == ["Test hiring too."]
    charter.discard(study)
    post(organiser, "import", study, file=SimpleUploadedFile("charter.yaml", content))
    assert charter.draft_of(study) == example().model_dump(mode="json")


@pytest.mark.parametrize("content", [b"title: [", b"format: 2", b"\x00\xff", b"#" * 600_000], ids=len)
def test_a_bad_file_is_refused_and_the_draft_is_kept(study, organiser, content):
    draft_example(study)
    assert post(organiser, "import", study, file=SimpleUploadedFile("c.yaml", content)).status_code == 422
    assert not charter.gaps(charter.draft_of(study))
