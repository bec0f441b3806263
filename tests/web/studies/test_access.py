"""Every URL of every app, as every kind of visitor."""

import re

import pytest
from django.http import HttpResponse
from django.urls import URLResolver, get_resolver, path
from django.utils.module_loading import import_string
from web.harness.cast import client_for, make_staff

from firsthand.web.studies.access import participant_only, staff
from firsthand.web.studies.models import Membership, Role

# Opening a view to everyone, or to all staff, takes a deliberate change here.
OPEN_TO_ANYONE = {
    "server:language", "server:health", "privacy:receipt",
    "accounts:start", "accounts:join", "accounts:join_by_link", "accounts:come_back", "accounts:link",
    "accounts:sign_in", "accounts:sign_out", "accounts:signed_out", "accounts:reset_words",
    "oversight:door", "oversight:member", "disclosure:maker",
}  # fmt: skip
OPEN_TO_ALL_STAFF = {
    "backups:download",
    "accounts:account",
    "studies:list",
    "organiser:new",
    "audits:own",
    "audits:own_new",
}
OPEN_TO_FACILITATORS = ("studies:enter", "care:", "sittings:open_transcript", "peers:moderate")
OPEN_TO_OVERSEERS = ("studies:enter", "oversight:", "ledger:", "disclosure:listing", "disclosure:detail")


def routes(patterns=None, prefix="/", namespace=""):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, f"{prefix}{entry.pattern}", entry.namespace or namespace)
        else:
            yield f"{namespace}:{entry.name}", f"{prefix}{entry.pattern}", entry.callback


def filled(route, study):
    route = re.sub(r"<(\w+:)?study>", study.public_id, route)
    route = re.sub(r"<uuid:\w+>", "00000000-0000-4000-8000-000000000000", route)
    return re.sub(r"<[^>]+>", "1", route)


@pytest.fixture
def overseer(study):
    return make_staff("vera", study, "overseer")


def test_every_view_says_who_may_use_it():
    rules = {name: getattr(view, "access", None) for name, _, view in routes()}
    assert [name for name, rule in rules.items() if rule is None] == []
    assert {name for name, rule in rules.items() if rule.who == "anyone"} == OPEN_TO_ANYONE
    assert {name for name, rule in rules.items() if rule.who == "signed in"} == OPEN_TO_ALL_STAFF
    for name, rule in rules.items():
        assert Role.FACILITATOR not in rule.roles or name.startswith(OPEN_TO_FACILITATORS), name
        assert Role.OVERSEER not in rule.roles or name.startswith(OPEN_TO_OVERSEERS), name


@pytest.mark.parametrize("who", ["nobody", "participant", "facilitator", "organiser", "overseer", "outsider"])
def test_each_url_admits_those_it_names_and_nobody_else(who, study, request):
    person = None if who == "nobody" else request.getfixturevalue(who)
    is_staff = who in ("facilitator", "organiser", "overseer", "outsider")
    client = client_for(person)
    for name, route, view in routes():
        rule, url = view.access, filled(route, study)
        admitted = {
            "anyone": True,
            "signed in": is_staff,
            "staff": who in rule.roles,
            "participant": who == "participant",
        }[rule.who]
        if admitted:
            status = client.get(url).status_code
            names_a_row = "<" in re.sub(r"<(\w+:)?study>", "", route)
            assert status < 500 and (status != 404 or names_a_row or rule.who != "staff"), name
            continue
        for response in (client.get(url), client.post(url)):
            if rule.who == "staff" and is_staff:
                assert response.status_code == 404, name
            else:
                door = "/join/" if rule.who == "participant" else "/sign-in/"
                assert (response.status_code, response.url.partition("?")[0]) == (302, door), name
            assert study.title not in response.text, name


def test_no_url_takes_a_post_without_a_csrf_token(study):
    client = client_for(enforce_csrf_checks=True)
    assert {client.post(filled(route, study)).status_code for _, route, _ in routes()} == {403}


def test_another_study_and_no_study_look_the_same(study, outsider):
    client = client_for(outsider)
    pages = [client.get(f"/studies/{public_id}/enter/") for public_id in (study.public_id, "0" * 16, "%00")]
    assert {(page.status_code, page.text) for page in pages} == {(404, pages[0].text)}


def test_a_removed_member_loses_access_at_once(study, facilitator):
    client = client_for(facilitator)
    assert client.get(f"/studies/{study.public_id}/enter/").status_code == 302
    Membership.objects.filter(user=facilitator).delete()
    assert client.get(f"/studies/{study.public_id}/enter/").status_code == 404


def test_scripts_are_told_that_they_are_signed_out(db):
    client = client_for()
    assert client.get("/me/", headers={"HX-Request": "true"}).headers["HX-Redirect"] == "/join/"
    answer = client.post("/me/choices/", {}, content_type="application/json")
    assert (answer.status_code, answer.json()["redirect"]) == (401, "/join/")


def test_all_middleware_can_wait_without_a_thread(settings):
    assert [
        name for name in settings.MIDDLEWARE if not getattr(import_string(name), "async_capable", False)
    ] == []


@staff(Role.ORGANISER)
async def title(request, study):
    return HttpResponse(study.title)


@participant_only
async def pseudonym(request, participant):
    return HttpResponse(participant.pseudonym)


class MoreUrls:
    urlpatterns = [
        path("forgotten/", lambda request: HttpResponse("secret")),
        path("title/<study>/", title),
        path("pseudonym/", pseudonym),
        *get_resolver().url_patterns,
    ]


def test_a_view_that_names_no_rule_is_closed_to_everyone(settings, organiser):
    settings.ROOT_URLCONF = MoreUrls
    assert client_for(organiser).get("/forgotten/").status_code == 404


def test_async_views_are_guarded_in_the_same_way(settings, study, organiser, participant):
    settings.ROOT_URLCONF = MoreUrls
    url = f"/title/{study.public_id}/"
    assert client_for(organiser).get(url).text == study.title
    assert client_for(make_staff("fay", study, "facilitator")).get(url).status_code == 404
    assert client_for(participant).get("/pseudonym/").text == participant.pseudonym
    assert client_for(organiser).get("/pseudonym/").status_code == 302
