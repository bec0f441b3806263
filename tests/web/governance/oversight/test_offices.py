"""Each way in which an organiser might get round an overseer is refused, or the report opens with it."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from web.governance.oversight.governing import logged, opening, post, read, report_of, then, url
from web.harness.cast import PASSWORD, client_for, make_staff, make_study

from firsthand.web.core import clock
from firsthand.web.governance.overseeing import letters
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Study
from firsthand.web.studies.signin.links import password_link


def invitation(organiser, study, role="overseer"):
    return then(post(organiser, "organiser:team", study, note="Someone", role=role))["link"]


def accept(link, name, username):
    answer = client_for().post(link, {"name": name, "username": username, "password": PASSWORD}, follow=True)
    return User.objects.filter(username=username).first(), answer


def admit(by, study, decision="admit"):
    return post(by, "admit", study, study.candidates.get().pk, decision=decision)


def lifts(person, study):
    post(person, "resume", study, text="Go on.")
    return not Study.objects.get(pk=study.pk).is_paused


def test_an_organiser_cannot_lift_a_pause_by_inviting_themselves(study, organiser, overseer):
    made_before = invitation(organiser, study)
    post(overseer, "pause", study, text="Too much distress.")
    for link, username in ((made_before, "early"), (invitation(organiser, study), "late")):
        puppet, answer = accept(link, f"Board {username}", username)
        assert "must admit you" in answer.text and not study.roles_of(puppet)
        assert post(puppet, "admit", study, study.candidates.get().pk, decision="admit").status_code == 404
        assert admit(organiser, study).status_code == 422
        assert not lifts(puppet, study) and f"Board {username}" in read(overseer, "oversight", study)
        admit(overseer, study, "decline")
        assert not study.roles_of(puppet) and not study.candidates.exists()
    assert post(organiser, "remove", study, overseer.pk, text="In the way.").status_code == 422
    assert [each["action"] for each in logged(study, "oversight")] == ["appointed", "paused"]


@pytest.mark.parametrize(
    "name", ["Vera", " v.ERA ", "Ｖéra\u200b", "V\u0435r\u0430\u3164", "Olive", "\u3164"]
)
def test_nobody_joins_under_a_name_that_the_record_knows(study, organiser, overseer, name):
    post(organiser, "remove", study, overseer.pk, text="Unpaid.")
    for role in ("overseer", "facilitator"):
        link = invitation(organiser, study, role)
        user, answer = accept(link, name, role)
        assert user is None and "has that name" in answer.text
        assert study.roles_of(accept(link, f"Vera the {role}", role)[0]) == {role}


def test_the_right_to_lift_a_pause_passes_by_admission(study, organiser, overseer, tmp_path):
    post(overseer, "pause", study)
    last = overseer
    for name in ("Wanda", "Xenia"):
        successor, _ = accept(invitation(organiser, study), name, name.lower())
        admit(last, study)
        post(last, "resign", study, text="No time.")
        last = successor
    assert lifts(last, study)
    report, said = opening(organiser, study, tmp_path)
    assert "Read this first" not in report and not said
    assert "Admitted by the overseer Wanda." in report_of(organiser, study)


def test_an_overseer_who_has_gone_is_replaced_after_notice_and_in_the_open(
    study, organiser, overseer, tmp_path
):
    post(overseer, "pause", study)
    newcomer, _ = accept(invitation(organiser, study), "Nadia", "nadia")
    post(organiser, "give_notice", study, overseer.pk, text="Three calls.")
    assert "I still serve" in read(overseer, "oversight", study)
    post(overseer, "answer_notice", study)
    clock.advance(days=15)
    assert post(organiser, "remove", study, overseer.pk, text="Gone.").status_code == 422

    post(organiser, "give_notice", study, overseer.pk, text="Three more calls.")
    clock.advance(days=13)
    assert post(organiser, "remove", study, overseer.pk, text="Gone.").status_code == 422
    clock.advance(days=1)
    post(organiser, "remove", study, overseer.pk, text="She has moved abroad.")
    admit(organiser, study)
    assert lifts(newcomer, study)
    for text in opening(organiser, study, tmp_path):
        assert "overseer Vera was lifted by a newcomer. Nadia" in text
        assert "An organiser removed Vera" in text and "She has moved abroad." in text


def test_a_pause_outlasts_an_overseer_who_steps_down(study, organiser, overseer):
    post(overseer, "pause", study)
    post(overseer, "resign", study, text="In protest.")
    newcomer, _ = accept(invitation(organiser, study), "Nadia", "nadia")
    second, _ = accept(invitation(organiser, study), "Noor", "noor")
    admit(newcomer, study)
    assert not lifts(newcomer, study) and not lifts(second, study)
    assert "A new overseer can lift it from" in read(newcomer, "oversight", study)
    clock.advance(days=14)
    assert lifts(newcomer, study)


def test_a_pause_from_before_the_upgrade_belongs_to_those_who_served_then(study, overseer):
    former = make_staff("wanda", study, "overseer")
    post(former, "resign", study, text="No time.")
    post(overseer, "pause", study)
    puppet = make_staff("puppet", study, "overseer")
    study.appointments.update(served_at_pause=False)
    migration = import_module("firsthand.web.governance.oversight.migrations.0004_admission")
    migration.mark_who_served_at_the_pause(apps, SimpleNamespace(connection=connection))
    assert [term.served_at_pause for term in study.appointments.all()] == [True, False, False]
    assert not lifts(puppet, study) and lifts(overseer, study)


def test_a_reset_password_does_not_bring_an_overseers_rights(study, organiser, overseer, tmp_path):
    post(overseer, "pause", study)
    client_for().post(password_link(overseer), {"password": "now the operator's own"})
    overseer.refresh_from_db()
    assert study.roles_of(overseer) == {"overseer"} and not lifts(overseer, study)
    clock.advance(days=14)
    assert lifts(overseer, study)
    for text in opening(organiser, study, tmp_path):
        assert "password of the overseer Vera was reset" in text and "lifted by a newcomer" in text


def test_a_colleague_vouches_for_an_overseer_who_forgot_their_password(study, overseer):
    colleague = make_staff("wanda", study, "overseer")
    post(overseer, "pause", study)
    client_for().post(password_link(overseer), {"password": "a new one of her own"})
    overseer.refresh_from_db()
    assert not study.roles_of(overseer)
    admit(colleague, study)
    assert lifts(overseer, study)


@pytest.mark.parametrize("act", ["pause", "statement", "resign"])
def test_a_draft_keeps_what_its_overseer_did(db, act):
    draft = make_study(status="draft")
    organiser, overseer = make_staff("olive", draft, "organiser"), make_staff("vera", draft, "overseer")
    post(overseer, act, draft, text="This plan is unsafe.")
    if act == "pause":
        for step, refusal in (("open", "cannot open"), ("delete", "cannot be deleted")):
            assert refusal in client_for(organiser).post(url(f"organiser:{step}", draft), follow=True).text
        assert lifts(overseer, draft)
    post(organiser, "remove", draft, overseer.pk, text="In the way.")
    answer = client_for(organiser).post(url("organiser:delete", draft), follow=True)
    assert "cannot be deleted" in answer.text
    assert "This plan is unsafe." in read(organiser, "oversight", draft)


def test_a_draft_whose_overseer_has_only_joined_can_be_deleted(db):
    draft = make_study(status="draft")
    make_staff("vera", draft, "overseer")
    post(make_staff("olive", draft, "organiser"), "organiser:delete", draft)
    assert not Study.objects.exists()


def test_closing_and_publishing_while_paused_is_said_first(study, organiser, overseer, tmp_path):
    post(overseer, "pause", study, text="Too much <distress>.")
    post(organiser, "organiser:close", study)
    for text in opening(organiser, study, tmp_path):
        assert "published while paused" in text and "closed while paused" in text
        assert "Too much <distress>." in text
    assert "일시 중지된 상태에서 종료" in opening(organiser, study, tmp_path, "ko")[0]
    assert lifts(overseer, study)
    for text in opening(organiser, study, tmp_path):
        assert "published while paused" not in text and "closed while paused" in text


def test_closing_and_publishing_after_a_removal_is_said_first(study, organiser, overseer, tmp_path):
    post(organiser, "remove", study, overseer.pk, text="She asked too much.")
    for text in opening(organiser, study, tmp_path):
        assert "was published after an overseer was removed" in text and "She asked too much." in text
    post(organiser, "organiser:close", study)
    for text in opening(organiser, study, tmp_path):
        assert "closed and published after an overseer was removed" in text


def test_overseers_get_mail_about_what_the_team_does_to_them(study, organiser, settings, mailoutbox):
    settings.EMAIL_HOST = "localhost"
    board = make_staff("board@example.org", study, "overseer")
    steps = (
        lambda: accept(invitation(organiser, study), "Nadia", "nadia"),
        lambda: post(organiser, "give_notice", study, board.pk, text="No answer."),
        lambda: post(organiser, "organiser:close", study),
    )
    for count, step in enumerate(steps, 1):
        step()
        letters.send_due()
        letters.send_due()
        assert len(mailoutbox) == count
