import unicodedata

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from web.governance.organiser.helpers import fields, submit, url
from web.harness.cast import change_protocol, client_for

from firsthand.web.core.protocol import TEMPLATES, load_template, read_protocol, write_protocol
from firsthand.web.governance.organiser.editor.changes import changes_between
from firsthand.web.governance.organiser.editor.entries import MODEL, QUESTIONNAIRE
from firsthand.web.governance.organiser.editor.layout import Rows, unboxed
from firsthand.web.governance.organiser.editor.sections import SECTIONS
from firsthand.web.studies.models import Study


def upload(text, name="mine.yaml", encoding="utf-8"):
    return SimpleUploadedFile(name, text.encode(encoding))


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_study_is_made_from_a_template(olive, organiser, template):
    response = olive.post("/new-study/", {"template": template}, follow=True)
    study = Study.objects.latest("pk")
    assert (study.protocol, study.status) == (load_template(template), "draft")
    assert study.roles_of(organiser) == {"organiser"}
    assert "Add a model to test." in response.text


def test_a_facilitator_cannot_make_a_study(facilitator):
    assert client_for(facilitator).post("/new-study/", {"template": "blank"}).status_code == 404


@pytest.mark.parametrize("languages", [["ko", "en"], ["en"]])
def test_saving_every_form_untouched_changes_nothing(draft, olive, languages):
    change_protocol(draft, languages=languages, title={"en": 'Two\nlines, "<b>" &amp;'})
    olive.post(url("add_questionnaire", draft), {"name": "k10"})
    before = draft.protocol
    pages = [url("section", draft, name) for name in SECTIONS]
    for address in (*pages, *(url("questionnaire", draft, name) for name in ("k10", "mood"))):
        assert submit(olive, address).status_code == 302, address
    assert draft.protocol == before


def test_every_value_of_a_protocol_has_a_field(draft):
    def paths(layout, prefix=""):
        for node in unboxed(layout):
            yield from (
                paths(node.children, f"{prefix}{node.path}.*.")
                if isinstance(node, Rows)
                else [prefix + node.path]
            )

    change_protocol(draft, models=[{"id": "a", "name": "A", "model": "openai:x"}])
    layout = [*SECTIONS.values()]
    layout += [Rows("questionnaires", "", "", QUESTIONNAIRE), Rows("models", "", "", MODEL)]
    shown = [path.split(".") for path in paths(layout)]
    hidden = {
        next(step for step in reversed(change.path) if step not in ("ko", "en"))
        for change in changes_between({}, draft.protocol.model_dump(mode="json"))
        if not any(
            all(step in ("*", found) for step, found in zip(path, change.path, strict=False))
            for path in shown
        )
    }
    # `enabled` is hidden for the phases that cannot be switched off.
    assert hidden == {"format", "id", "source", "enabled"}


def test_numbers_and_text_are_read_as_people_type_them(draft, olive):
    typed = {
        "pay.amount": " ５0,000 ",
        "pay.note.ko": unicodedata.normalize("NFD", "계좌로\r\n드려요 ㅋㅋ\x00"),
    }
    submit(olive, url("section", draft, "pay"), typed)
    assert (draft.protocol.pay.amount, draft.protocol.pay.note.ko) == (50000, "계좌로\n드려요 ㅋㅋ")


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("limits.sitting_minutes", "soon", "Enter a whole number."),
        ("limits.sitting_minutes", "", "Enter a whole number."),
        ("limits.sitting_minutes", "0", "This must be at least 1."),
        ("limits.day_minutes", "30", "cannot be fewer than the minutes for a sitting"),
        ("distress.pause_at", "10", "The levels must rise"),
        ("limits.time_zone", "Seoul", "is not a time zone"),
    ],
)
def test_a_wrong_value_is_named_at_its_field_and_nothing_typed_is_lost(draft, olive, name, typed, message):
    before = draft.protocol
    response = submit(olive, url("section", draft, "limits"), {name: typed, "distress.low_label.en": "Calm"})
    assert response.status_code == 422
    [marked] = response.context["placed_faults"]
    assert marked["name"] == name and message in marked["fault"]
    assert (fields(response)[name], fields(response)["distress.low_label.en"]) == ([typed], ["Calm"])
    assert draft.protocol == before


def test_faults_are_explained_in_korean(draft, organiser):
    client = client_for(organiser, headers={"accept-language": "ko"})
    response = submit(client, url("section", draft, "limits"), {"limits.day_minutes": "30"})
    assert "하루" in response.context["placed_faults"][0]["fault"]


def test_rows_are_added_moved_and_removed_before_one_save(draft, olive):
    address = url("section", draft, "groups")
    page = submit(olive, address, {"rows": "remove:groups.0"})
    page = submit(olive, address, {"rows": "add:groups"}, start=fields(page))
    page = submit(olive, address, {"rows": "up:groups.2", "groups.2.name.ko": "고졸"}, start=fields(page))
    assert len(draft.protocol.groups) == 3 and draft.protocol.groups[0].id == "regional"
    submit(olive, address, start=fields(page))
    assert [group.id for group in draft.protocol.groups] == ["junior_college", "group4", "lesser_known"]
    assert draft.protocol.groups[1].name.ko == "고졸"


def test_the_debrief_cannot_be_switched_off_by_a_direct_post(draft, olive):
    submit(
        olive,
        url("section", draft, "phases"),
        {"phases.debrief.enabled": "no", "phases.interview.enabled": []},
    )
    assert "debrief" in draft.protocol.phase_order and "interview" not in draft.protocol.phase_order


def test_a_stale_tab_is_shown_what_it_would_overwrite(draft, olive):
    address = url("section", draft, "limits")
    stale = fields(olive.get(address))
    submit(olive, address, {"limits.sitting_minutes": "30"})
    response = submit(olive, address, {"limits.day_replies": "99"}, start=stale)
    assert response.status_code == 409
    assert "<del>30</del>" in response.text
    assert (draft.protocol.limits.sitting_minutes, draft.protocol.limits.day_replies) == (30, 80)
    submit(olive, address, start=fields(response))
    assert draft.protocol.limits.day_replies == 99


def test_tabs_on_different_sections_both_save(draft, olive):
    earlier = fields(olive.get(url("section", draft, "pay")))
    submit(olive, url("section", draft, "limits"), {"limits.sitting_minutes": "30"})
    submit(olive, url("section", draft, "pay"), {"pay.amount": "1"}, start=earlier)
    assert (draft.protocol.limits.sitting_minutes, draft.protocol.pay.amount) == (30, 1)


def test_an_exported_protocol_makes_an_equal_study(draft, olive):
    exported = olive.get(url("export", draft)).content
    olive.post("/new-study/", {"file": upload(exported.decode(), encoding="cp949")})
    copy = Study.objects.latest("pk")
    assert copy != draft and copy.protocol == draft.protocol == read_protocol(exported)


def test_an_import_shows_its_changes_and_waits_for_a_yes(draft, olive):
    changed = write_protocol(draft.protocol).replace("sitting_minutes: 45", "sitting_minutes: 20")
    page = olive.post(url("import", draft), {"file": upload(changed)})
    assert "Minutes in a sitting" in page.text and draft.protocol.limits.sitting_minutes == 45
    olive.post(url("import", draft), fields(page))
    assert draft.protocol.limits.sitting_minutes == 20


def test_an_import_does_not_overwrite_what_changed_after_its_preview(draft, olive):
    page = olive.post(url("import", draft), {"file": upload("title: Other\n")})
    change_protocol(draft, minimum_age=25)
    assert olive.post(url("import", draft), fields(page)).status_code == 409
    assert draft.protocol.minimum_age == 25


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title: T\nlimits:\n  minutes: 3\n", "mine.yaml, line 3"),
        ("", "mine.yaml"),
        ("#" * 600_000, "500 KB"),
    ],
    ids=["unknown key", "empty", "too large"],
)
def test_a_bad_file_is_refused_and_changes_nothing(draft, olive, text, message):
    before = draft.protocol
    response = olive.post(url("import", draft), {"file": upload(text)})
    assert response.status_code == 422 and message in response.context["fault"]
    assert draft.protocol == before
