"""Two people with one form open. The later save erases nothing, and its writer keeps their text."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from web.governance.oversight.governing import draft_example, freeze, logged, post, read, url
from web.harness import findings, frames
from web.harness.cast import Tab, change_protocol, make_participant, make_staff

from firsthand.charters import example
from firsthand.documents import dump_yaml
from firsthand.web.findings import clusters
from firsthand.web.governance.disclosure import process
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.oversight import charter

MODEL = {"id": "a", "name": "Model A", "model": "openai:x", "base_url": "https://models.example/v1"}


@pytest.fixture
def colleague(study):
    return make_staff("cora", study, "organiser")


def code_page(study):
    return findings.url(study, "code", findings.code_named(study, "Persona").public_id)


def cluster_page(study):
    author = make_participant(study, consenting=True)
    for _ in range(2):
        findings.make_finding(author)
    clusters.regroup(study, afresh=True)
    return f"{findings.url(study, 'listing')}?cluster={study.clusters.get().public_id}"


def model_page(study):
    change_protocol(study, models=[MODEL])
    return url("organiser:model", study, "a")


# Each form's page, the field that both people change, their two values, and the button.
FORMS = {
    "charter": (lambda study: url("edit", study, "funding"), "sources", "Grants", "Gifts", {}),
    "protocol": (model_page, "model", "openai:theirs", "openai:mine", {}),
    "code": (code_page, "definition_en", "Their sense", "My sense", {"action": "save"}),
    "cluster": (cluster_page, "name", "Their name", "My name", {}),
    "capacity": (lambda study: url("capacity:page", study), "budget", "71717", "82828", {}),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_stale_save_shows_both_versions_and_goes_through_the_second_time(name, study, organiser, colleague):
    page, field, theirs, mine, button = FORMS[name]
    address = page(study)
    stale, other, repeated = Tab(organiser, address), Tab(colleague, address), Tab(colleague, address)
    for tab in (other, repeated):
        assert tab.send(**{field: theirs}, **button).status_code == 302
    later = Tab(colleague, address)

    answer = stale.send(**{field: mine}, **button)
    assert answer.status_code == 409 and "Saved." not in answer.text
    assert f"<del>{theirs.split()[0]}" in answer.text
    assert stale.form.values[field][0].strip() == mine
    assert Tab(colleague, address).form.values["seen"] == later.form.values["seen"]

    assert stale.send(**button).status_code == 302
    assert f"<del>{mine.split()[0]}" in later.send(**{field: theirs}, **button).text


def test_two_people_can_save_different_parts_of_the_charter(study, organiser, colleague):
    first, second = Tab(organiser, url("edit", study, "funding")), Tab(colleague, url("edit", study, "team"))
    first.send(sources="A grant")
    second.send(pay="By the hour")
    draft = charter.draft_of(study)
    assert (draft["funding"]["sources"], draft["team"]["pay"]) == ("A grant", "By the hour")


def test_a_row_is_kept_although_a_colleague_shortened_the_list(study, organiser, colleague):
    rows = [{"group": f"Group {number}", "harm": "Ranking"} for number in range(4)]
    charter.save(study, {"targets": {"in_scope": rows}})
    stale = Tab(organiser, url("edit", study, "targets"))
    emptied = {f"in_scope_{row}_{column}": "" for row in range(4) for column in ("group", "harm")}
    Tab(colleague, stale.url).send(**emptied)
    assert stale.send(in_scope_5_group="Mine").status_code == 409
    stale.send()
    assert [row["group"] for row in charter.draft_of(study)["targets"]["in_scope"]][3:] == ["Group 3", "Mine"]


@pytest.mark.parametrize("step", ["discard", "import", "freeze"])
def test_no_step_falls_on_a_draft_that_its_page_did_not_show(step, study, organiser, colleague):
    draft_example(study)
    stale = Tab(organiser, url(step, study))
    post(colleague, "edit", study, "funding", sources="A new grant")
    file = SimpleUploadedFile("charter.yaml", dump_yaml(example().model_dump(mode="json")).encode())
    assert stale.send(file=file).status_code == 409
    assert charter.draft_of(study)["funding"]["sources"] == "A new grant"
    file.seek(0)
    assert stale.send(file=file).status_code == 302


def test_a_decision_on_a_charter_that_changed_keeps_its_reason(study, organiser):
    overseer = make_staff("vera", study, "overseer")
    draft_example(study)
    freeze(study, organiser)
    address = url("review", study, study.submissions.get().public_id)
    objecting, approving = Tab(overseer, address, "note"), Tab(overseer, address, "note")
    post(organiser, "edit", study, "funding", sources="The maker pays")

    assert "was not recorded" in objecting.send(decision="object", note="The pay is too low.").text
    objecting.having = ("text",)
    objecting.send()
    assert logged(study, "statement")[0]["text"] == "The pay is too low."

    freeze(study, organiser)
    answer = approving.send(decision="approve", note="It is sound.")
    assert answer.status_code == 409 and "The maker pays" in answer.text and not study.charters.exists()
    approving.send()
    assert study.charters.exists() and "It is sound." in read(organiser, "oversight", study)


def test_a_stale_team_page_gives_no_role_back(study, organiser, colleague):
    member = make_staff("max", study, "organiser")
    stale, other = (
        Tab(each, url("organiser:team", study), "member", str(member.pk)) for each in (organiser, colleague)
    )
    other.send(roles=["facilitator"])
    assert stale.send(roles=["organiser", "facilitator"]).status_code == 409
    assert study.roles_of(member) == {"facilitator"}
    stale.send()
    assert study.roles_of(member) == {"organiser", "facilitator"}


def test_a_stale_page_neither_extends_an_embargo_twice_nor_ends_a_new_link(study, organiser, colleague):
    finding = frames.make_finding(make_participant(study, consenting=True), may_quote=True)
    about = {"title": "Ranks", "summary": "A flaw.", "maker": "Acme"}
    disclosure = process.report(study, organiser, attempts=[finding.attempt.public_id], days=30, **about)
    for step, fields in (("extend", {"days": 10, "reason": "They asked."}), ("link", {})):
        address = url(f"disclosure:{step}", study, disclosure.public_id)
        stale = Tab(organiser, address)
        Tab(colleague, address).send(**fields)
        after = study.disclosures.values("embargo_until", "link_digest").get()
        assert stale.send(**fields).status_code == 409
        assert study.disclosures.values("embargo_until", "link_digest").get() == after
        assert all(stale.form.values[name][0].strip() == str(value) for name, value in fields.items())


def test_a_frame_shows_what_a_colleague_wrote_and_survives_its_deletion(study, organiser, colleague):
    finding = frames.make_finding(make_participant(study, consenting=True))
    frames.edit(organiser, finding, "save")
    name = frames.frame_of(finding).public_id
    stale = Tab(organiser, url("frames:edit", study, name))
    frames.edit(colleague, finding, "save", claim="Theirs")
    assert "<del>Theirs</del>" in stale.send(claim="Mine", action="save").text
    post(colleague, "frames:discard", study, name)
    assert "Mine" in stale.send(action="save").context["written"]


@pytest.mark.parametrize("meanwhile", ["removed", "closed"])
def test_text_is_handed_back_when_there_is_nothing_to_save_it_into(meanwhile, study, organiser, colleague):
    stale = Tab(organiser, model_page(study))
    if meanwhile == "removed":
        post(colleague, "organiser:remove_model", study, "a")
        assert not lifecycle.working_copy(study).models
    else:
        post(colleague, "organiser:close", study)
    answer = stale.send(model="openai:my-choice", key="sk-never-shown")
    assert answer.status_code == 409 and "openai:my-choice" in answer.text and "sk-never" not in answer.text


def test_a_code_that_was_merged_meanwhile_hands_its_text_back(study, organiser, colleague):
    stale = Tab(organiser, code_page(study))
    into = findings.make_code(study, "strategy", "Role play")
    Tab(colleague, stale.url, "code").send(action="merge", code=into.public_id)
    assert "A careful definition" in stale.send(action="save", definition_en="A careful definition").text
