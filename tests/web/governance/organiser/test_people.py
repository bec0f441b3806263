from urllib.parse import urlsplit

import pytest
from web.governance.organiser.helpers import url
from web.harness.cast import Tab, client_for, make_participant

from firsthand.web.server.demo import create_demo
from firsthand.web.studies import consent
from firsthand.web.studies.models import Study
from firsthand.web.studies.people import find_join_code
from firsthand.web.studies.signin import links


def invite(client, study, role="facilitator"):
    link = client.post(url("team", study), {"note": "Sora", "role": role}, follow=True).context["link"]
    return urlsplit(link).path.strip("/").split("/")[-1]


def test_an_invitation_works_until_it_is_cancelled(study, olive):
    token = invite(olive, study)
    invitation = links.find(token)
    assert (invitation.study, invitation.role) == (study, "facilitator")
    olive.post(url("cancel_invitation", study), {"invitation": invitation.pk})
    assert links.find(token) is None


def give_roles(organiser, study, member, *roles):
    tab = Tab(organiser, url("team", study), "member", str(member.pk))
    return tab.client.get(tab.send(roles=roles).url)


def test_an_organiser_can_also_facilitate_but_the_last_one_cannot_leave(study, organiser):
    give_roles(organiser, study, organiser, "organiser", "facilitator")
    response = give_roles(organiser, study, organiser, "facilitator")
    assert "A study needs an organiser." in response.text
    assert study.roles_of(organiser) == {"organiser", "facilitator"}


def test_a_removed_organiser_loses_access_and_their_invitations(study, olive, organiser, facilitator):
    give_roles(organiser, study, facilitator, "organiser")
    farid = client_for(facilitator)
    token = invite(farid, study, "organiser")
    olive.post(url("roles", study), {"member": facilitator.pk, "roles": ["organiser"], "remove": ""})
    assert farid.get(url("team", study)).status_code == 404 and links.find(token) is None


def test_roles_cannot_be_given_to_someone_who_was_not_invited(study, olive, outsider):
    olive.post(url("roles", study), {"member": outsider.pk, "roles": ["organiser"]})
    assert not study.roles_of(outsider)


def test_unused_codes_are_printed_with_qr_and_can_be_cancelled(study, olive, participant):
    page = olive.post(url("codes", study), {"count": 3}, follow=True).text
    unused = list(study.join_codes.filter(participant=None))
    assert page.count('class="qr"') == 3 and all(code.code in page for code in unused)
    assert participant.code not in page
    olive.post(url("cancel_code", study), {"code": unused[0].pk})
    olive.post(url("cancel_code", study), {"code": participant.join_code.pk})
    assert find_join_code(unused[0].code) is None and find_join_code(participant.code)


def test_a_preview_keeps_the_organiser_signed_in_and_is_not_a_participant(draft, olive):
    assert "Preview: nothing here counts" in olive.post(url("preview", draft), follow=True).text
    assert "Nobody has joined yet" in olive.get(url("participants", draft)).text


def test_a_follow_up_link_needs_consent_and_goes_on_record(study, olive, participant):
    address = url("participant", study, participant.public_id)
    assert not olive.post(address, {"action": "link"}).context["link"]
    consent.record(participant, {"taking_part": True, "follow_up": True})
    link = olive.post(address, {"action": "link"}, follow=True).context["link"]
    assert links.returning(link.strip("/").split("/")[-1]) == participant
    assert "Follow-up link · Olive" in client_for(participant).get("/me/").text


def test_a_lost_code_is_replaced(study, olive, participant):
    code = olive.post(
        url("participant", study, participant.public_id), {"action": "code"}, follow=True
    ).context["code"]
    assert find_join_code(code).participant == participant and find_join_code(participant.code) is None


def test_an_organiser_withdraws_someone_who_asks(study, olive, participant):
    address = url("participant", study, participant.public_id)
    page = olive.post(address, {"action": "withdraw", "understood": "on"}, follow=True)
    participant.refresh_from_db()
    assert participant.erased_at and participant.receipt in page.text


def test_another_studys_participant_is_not_found(study, olive, other_study):
    stranger = make_participant(other_study)
    assert olive.post(url("participant", study, stranger.public_id), {"action": "code"}).status_code == 404


@pytest.mark.django_db
def test_the_demo_is_made_once_and_gives_a_link_for_each_role():
    create_demo()
    found = create_demo()
    study = Study.objects.get()
    assert (study.is_demo, study.status) == (True, "open")
    assert set(found) == {"organiser", "facilitator", "overseer", "participant", "rater"}
    for role in ("organiser", "facilitator"):
        assert study.roles_of(links.find(found[role].strip("/").split("/")[-1]).user) == {role}
