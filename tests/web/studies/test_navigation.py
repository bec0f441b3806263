"""Every staff page, for each role at each stage of a study."""

import re

import pytest
from web.harness.cast import client_for, make_staff, make_study
from web.studies.test_access import filled, routes

from firsthand.web.studies import navigation


def links(html):
    return re.findall(r'<a [^>]*href="([^"]*)"[^>]*>(.*?)</a>', html, re.DOTALL)


def rows(html):
    """The links of each <nav>."""
    return [links(nav) for nav in re.findall(r"<nav.*?</nav>", html, re.DOTALL)]


@pytest.mark.parametrize("status", ["draft", "open", "closed"])
@pytest.mark.parametrize("roles", ["organiser facilitator", "facilitator", "overseer"])
def test_no_page_has_more_than_five_places_or_twelve_links(db, status, roles):
    study = make_study(status=status)
    client = client_for(make_staff("sam", study, *roles.split()))
    offered, seen = set(), set()
    for name, route, view in routes():
        if not view.access.roles & set(roles.split()) or name == "ledger:report":
            continue
        page = client.get(url := filled(route, study))
        if page.streaming or page.status_code != 200 or b"masthead" not in page.content:
            continue
        places, *others = rows(page.text)
        masthead = links(re.search(r"<header.*?<nav", page.text, re.DOTALL)[0])
        assert len(places) <= 5, name
        assert len(masthead) + len(places) + sum(map(len, others)) <= 12, name
        offered.update(href for row in (places, *others) for href, _label in row)
        seen.add(url)
    assert offered and offered <= seen


@pytest.mark.parametrize(
    ("status", "role", "expected"),
    [
        ("draft", "organiser", "Overview, Plan, Participants"),
        ("open", "organiser", "Overview, Plan, Participants, Results, Share"),
        ("draft", "facilitator", "Live view"),
        ("open", "facilitator", "Live view, Incidents, Notes of support"),
        ("draft", "overseer", "Oversight, Charter, Community, Signed record"),
        ("open", "overseer", "Oversight, Plan, Well-being, Share"),
    ],
)
def test_the_places_suit_the_stage_and_the_role(db, status, role, expected):
    places, _pages = navigation.tabs(make_study(status=status), frozenset({role}))
    assert ", ".join(str(place.label) for place in places) == expected


def test_a_page_that_does_not_suit_the_stage_still_opens_and_says_where_it_is(db):
    study = make_study(status="draft")
    page = client_for(make_staff("olive", study, "organiser")).get(f"/studies/{study.public_id}/ledger/")
    assert re.findall(r'aria-current="\w+">([^<]+)', page.text) == ["Signed record"]
