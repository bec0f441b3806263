"""A page that shows a new link or code can be reloaded: it shows the same one, and makes no other."""

import re

import pytest
from django.contrib.sessions.backends.db import SessionStore
from web.governance.oversight.governing import url
from web.harness import frames
from web.harness.cast import client_for, make_participant, make_staff

from firsthand.web.studies.signin.models import Link

ABOUT = {"title": "Ranks", "summary": "A flaw.", "maker": "Acme", "days": 45}


def secrets_on(page):
    return re.findall(r'value="([^"]+)" readonly|class="code">([^<]+)', page.text)


@pytest.mark.parametrize("what", ["invitation", "maker", "community", "link", "code"])
def test_a_reload_shows_the_same_secret_to_its_maker_alone(study, organiser, what):
    ana = make_participant(study, consenting=True)
    attempt = frames.make_finding(ana).attempt.public_id
    address, fields = {
        "invitation": (url("organiser:team", study), {"note": "Sora", "role": "facilitator"}),
        "maker": (url("disclosure:new", study), {"attempts": [attempt], **ABOUT}),
        "community": (url("codes", study), {"count": 1}),
    }.get(what) or (url("organiser:participant", study, ana.public_id), {"action": what})
    client = client_for(organiser)
    shown_at = client.post(address, fields).url
    first, again = client.get(shown_at), client.get(shown_at)
    [found] = secrets_on(first)
    assert secrets_on(again) == [found] and "Nothing was saved" not in again.text
    assert (
        Link.objects.count() + study.disclosures.count() + study.community.count() + study.exports.count()
        == 1
    )
    assert "".join(found) not in str(SessionStore(client.session.session_key).load())
    assert secrets_on(client_for(make_staff("omar", study, "organiser")).get(shown_at)) == []


def test_an_invitation_that_no_longer_works_is_not_shown(study, organiser):
    client = client_for(organiser)
    shown_at = client.post(url("organiser:team", study), {"note": "Sora", "role": "facilitator"}).url
    client.post(url("organiser:cancel_invitation", study), {"invitation": Link.objects.get().pk})
    assert secrets_on(client.get(shown_at)) == []
