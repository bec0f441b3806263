import unicodedata

import pytest
from web.harness.cast import PASSWORD, client_for, make_study

from firsthand.web.core import clock
from firsthand.web.studies.accounts import throttle
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Membership
from firsthand.web.studies.signin import links

NEW = {"name": "김하나", "username": "Hana", "password": "pear lantern river"}


def sign_in(username, password, **more):
    return client_for().post("/sign-in/", {"username": username, "password": password, **more})


def test_an_invitation_survives_a_preview_and_then_works_once(study, organiser):
    link = links.invitation_link(study, "facilitator", by=organiser)
    assert client_for().get(link).status_code == client_for().head(link).status_code == 200
    assert client_for().post(link, NEW).status_code == 302
    hana = User.objects.get(username="hana")
    assert (study.roles_of(hana), hana.can_create_studies) == ({"facilitator"}, False)
    assert client_for().post(link, {**NEW, "username": "second"}).status_code == 404


@pytest.mark.parametrize("change", [{"password": "short"}, {"password": "1234567890"}, {"username": "OLIVE"}])
def test_a_refused_form_does_not_spend_the_invitation(study, organiser, change):
    link = links.invitation_link(study, "facilitator")
    assert set(client_for().post(link, NEW | change).context["form"].errors) == set(change)
    assert client_for().post(link, NEW).status_code == 302


def test_someone_with_an_account_accepts_with_one_button(study, outsider):
    client_for(outsider).post(links.invitation_link(study, "facilitator"))
    assert study.roles_of(outsider) == {"facilitator"}


def test_an_invitation_ends_after_a_week_or_with_its_maker_s_role(study, organiser):
    kept, old = (links.invitation_link(study, "organiser", by=by) for by in (organiser, None))
    Membership.objects.filter(user=organiser).delete()
    assert client_for(organiser).post(kept).status_code == 404
    assert client_for().get(old).status_code == 200
    clock.advance(days=7)
    assert client_for().get(old).status_code == 404


def test_a_demo_account_has_no_password_and_can_gain_no_real_role(study, organiser):
    demo, guest = make_study(is_demo=True), User(username="guest")
    guest.set_unusable_password()
    guest.save()
    for user, in_study in ((guest, study), (organiser, demo)):
        with pytest.raises(ValueError, match="made-up staff"):
            links.demo_link(user, in_study)
    client = client_for()
    client.post(links.demo_link(guest, demo))
    assert client.get("/studies/").status_code == 200
    client.post(links.invitation_link(study, "organiser"))
    assert not study.roles_of(guest)


def test_signing_in_leads_only_to_pages_of_this_server(organiser):
    assert sign_in(" Olive", PASSWORD, next="/account/").url == "/account/"
    for elsewhere in ("https://elsewhere.test/", "//elsewhere.test", "/\\elsewhere.test", "javascript:1"):
        assert sign_in("olive", PASSWORD, next=elsewhere).url == "/studies/"


def test_each_servers_first_link_works_until_one_is_used(db):
    first, second = (links.first_organiser_link(keep_earlier=True) for _ in range(2))
    assert client_for().post(first, NEW).status_code == 302
    assert client_for().get(second).status_code == 404


def test_a_korean_password_works_however_the_keyboard_composed_it(db):
    client_for().post(links.first_organiser_link(), NEW | {"password": "배나무 등불 강물 구름"})
    assert sign_in("hana", unicodedata.normalize("NFD", "배나무 등불 강물 구름")).status_code == 302


def test_guessing_at_one_account_leaves_the_others_open(organiser, facilitator):
    assert {sign_in("olive", "wrong").status_code for _ in range(throttle.TRIES_A_TARGET)} == {200}
    assert sign_in("olive", PASSWORD).status_code == 429
    assert sign_in("farid", PASSWORD).status_code == 302


def test_a_new_password_signs_other_devices_out(organiser):
    here, elsewhere = client_for(organiser), client_for(organiser)
    assert (
        "not your current" in here.post("/account/", {"current": "wrong", "password": NEW["password"]}).text
    )
    here.post("/account/", {"current": PASSWORD, "password": NEW["password"]})
    assert (here.get("/studies/").status_code, elsewhere.get("/studies/").status_code) == (200, 302)
    assert sign_in("olive", NEW["password"]).status_code == 302
