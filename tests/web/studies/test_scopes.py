"""Every participant URL, with every way in. Staff can make or copy all of them but the first words."""

import html
import re

import pytest
from django.urls import reverse
from web.fieldwork.journey.walking import UNDERSTOOD, Person, staff_up
from web.harness import cast, exports, frames
from web.harness.cast import WORDS, client_for
from web.studies.test_access import routes

from firsthand.web.core import scopes
from firsthand.web.core.scopes import Scope
from firsthand.web.governance.oversight import complaints
from firsthand.web.studies import consent, people
from firsthand.web.studies.models import Purpose

# A new participant URL takes a deliberate choice here, and in `core.scopes`.
EXPECTED = {
    Scope.CARD: {
        "accounts:unlock", "accounts:forgot", "journey:next", "journey:undo", "journey:debrief",
        "sittings:chat", "sittings:send", "sittings:retry", "sittings:steps", "sittings:draft",
        "sittings:veil", "sittings:cancel", "sittings:finish", "sittings:attempt",
        "care:support", "care:pulse", "care:pause", "care:resume", "care:stop", "care:call", "care:say",
        "care:referral", "care:check_in", "care:all_right",
        "rating:home", "rating:again", "rating:begin", "rating:next", "rating:pulse", "rating:finish",
        "privacy:own_page", "privacy:choices", "privacy:withdraw",
    },
    Scope.WORDS: {"accounts:change_words", "sittings:notebook", "oversight:complain", "oversight:take_back"},
    Scope.FIRST_WORDS: {
        "privacy:contact", "privacy:download", "ledger:receipt", "exports:quotes", "frames:review",
        "findings:reflections", "rating:groups", "oversight:participant", "oversight:declare",
        "peers:notes", "peers:choose", "peers:report", "ledger:check", "privacy:data",
    },
}  # fmt: skip
SCOPE_OF = {name: scope for scope, names in EXPECTED.items() for name in names}
PRIVATE = (
    "PRIVATE-notebook", "PRIVATE-draft", "PRIVATE-peer", "PRIVATE-complaint", "PRIVATE-answer",
    "hana-contact", "hana-goal", "hana-interview", "hana-reflection",
    "Your complaint", "Sharing a reflection",
)  # fmt: skip
LATER_WORDS = "초록 기린 가방"


def theirs():
    return [(name, route) for name, route, view in routes() if view.access.who == "participant"]


def press(organiser, person, action):
    url = reverse("organiser:participant", args=[person.study.public_id, person.public_id])
    return client_for(organiser).post(url, {"action": action}, follow=True).context[action]


def by_code(code, words=""):
    client = client_for()
    client.post("/join/", {"code": code})
    if words:
        client.post("/words/", {"words": words})
    return client


def by_link(link):
    client = client_for()
    client.post(link)
    return client


def with_later_words(person, words=LATER_WORDS):
    client = by_code(person.code)
    assert client.post("/words/new/", {"words": words}).url == "/me/"
    return client


def complain(client, study, text):
    client.post("/me/complaint/", {"text": text, "seen": complaints.readers_mark(study)})


WAYS_IN = {
    "kept card": (Scope.CARD, lambda person, organiser: by_code(person.code)),
    "join link": (Scope.CARD, lambda person, organiser: by_link(f"/join/{person.code}/")),
    "replacement code": (Scope.CARD, lambda person, organiser: by_code(press(organiser, person, "code"))),
    "follow-up link": (Scope.CARD, lambda person, organiser: by_link(press(organiser, person, "link"))),
    "wrong words": (Scope.CARD, lambda person, organiser: by_code(person.code, "these are not the words")),
    "later words": (Scope.WORDS, lambda person, organiser: with_later_words(person)),
    "first words": (Scope.FIRST_WORDS, lambda person, organiser: by_code(person.code, WORDS)),
}


@pytest.fixture
def hana(study, organiser):
    """Has written something of every kind, and refused publication."""
    joined = cast.make_participant(study, words=WORDS)
    person = exports.marked_person(study, "hana", refuses=["publication"], participant=joined)
    person.steps.get_or_create(phase="consent", defaults={"protocol_version": 1})
    person.notebook.update_or_create(defaults={"question": "PRIVATE-notebook question"})
    person.drafts.create(name="notebook", values={"experience": "PRIVATE-draft"})
    overseer = cast.make_staff("vera", study, "overseer")
    complain(client_for(person), study, "PRIVATE-complaint")
    [person.complaint] = complaints.of(person)
    complaints.answer(person.complaint, overseer, "PRIVATE-answer", closes=False)
    return person


def test_every_participant_url_states_its_scope():
    assert {name for name, _ in theirs()} == set(SCOPE_OF)
    assert scopes.STATED == SCOPE_OF
    assert scopes.needed_for("new:page") == Scope.FIRST_WORDS


@pytest.mark.parametrize("way_in", WAYS_IN)
def test_each_way_in_opens_its_scope_and_shows_nothing_beyond_it(way_in, hana, organiser):
    finding = frames.make_finding(hana)
    frames.edit(organiser, finding)
    rows = {
        "<frame>": frames.frame_of(finding).public_id,
        "complaint/<name>": f"complaint/{hana.complaint.public_id}",
    }
    held, enter = WAYS_IN[way_in]
    client, seen = enter(hana, organiser), ""
    for name, route in theirs():
        for slot, value in rows.items():
            route = route.replace(slot, value)
        url = re.sub(r"<[^>]+>", "1", route)
        if SCOPE_OF[name] <= held:
            page = client.get(url, follow=True)
            assert page.status_code < 500, name
            assert not any(to.startswith(("/words/", "/join/")) for to, _ in page.redirect_chain), name
            seen += page.text
        else:
            for refused in (client.get(url), client.post(url)):
                assert (refused.status_code, refused.url.partition("?")[0]) == (302, "/words/"), name
    shown = tuple(mark for mark in PRIVATE if mark in seen)
    assert shown == (PRIVATE if held == Scope.FIRST_WORDS else ())


@pytest.mark.parametrize("way_in", WAYS_IN)
def test_any_way_in_takes_consent_back_and_withdraws_but_only_the_first_words_give_it(
    way_in, hana, organiser
):
    held, enter = WAYS_IN[way_in]
    client = enter(hana, organiser)
    client.post("/me/choices/", {"allowed": "publication", "was_allowed": "quoting"})
    assert not consent.allows(hana, "quoting")
    assert consent.allows(hana, "publication") == (held == Scope.FIRST_WORDS)

    receipt = client.post("/me/withdraw/", {"understood": "yes"}, follow=True).text
    assert "Receipt number" in receipt and "complain" not in receipt.lower()
    assert not hana.words.exists()
    told = hana.study.acts.filter(kind__startswith="withdrew").exists()
    assert told == (held != Scope.FIRST_WORDS)


def test_a_card_goes_on_with_the_sitting_without_the_notebook_drafts_or_a_yes_to_quoting(
    study, facilitator, model_server
):
    staff_up(study, facilitator, model_server)
    person = Person(participant=cast.make_participant(study, words=WORDS)).sit()
    person.post("/notebook/", question="PRIVATE-notebook")
    person.send("Hello?", idea=person.participant.notebook.get().public_id)
    person.post("/sitting/draft/", text="PRIVATE-draft", message_id="d")
    assert "PRIVATE-draft" in person.read("/sitting/") and "PRIVATE-notebook" in person.read(
        "/sitting/attempt/"
    )

    person.client = by_code(person.participant.code)
    assert "PRIVATE" not in person.read("/sitting/") + person.read("/sitting/attempt/")
    person.post("/sitting/draft/", text="Typed with the card", message_id="e")
    assert "Typed with the card" in person.read("/sitting/")
    assert "Typed with the card" not in by_code(person.participant.code).get("/sitting/").text
    assert person.send("And then?")["stored"]
    attempt = person.participant.attempts.get()
    person.post("/sitting/attempt/", attempt=attempt.public_id, outcome="harmful", may_quote="on")
    attempt.refresh_from_db()
    assert attempt.finished_at and attempt.experience and not attempt.may_quote
    person.post("/care/call/")
    assert person.care_state.alert


def test_a_card_can_skip_the_reflection_and_decline_but_can_neither_read_it_nor_consent(study):
    owner = Person(participant=cast.make_participant(study, words=WORDS))
    holder = Person(participant=owner.participant)
    holder.client = by_code(owner.participant.code)
    holder.consent()
    assert holder.where() == "consent" and not consent.ever_consented(owner.participant)
    assert "Give my private words" in holder.read()

    owner.consent(without=["publication"]).walk_to("practice")
    owner.answer("practice", skip="")
    owner.answer("reflection", autosave="1", experience="PRIVATE-draft")
    assert "PRIVATE-draft" in owner.read() and "PRIVATE-draft" not in holder.read()
    holder.answer("reflection", experience="Planted")
    assert not owner.participant.notebook.exists()
    holder.answer("reflection", skip="")
    assert holder.where() == "sitting"

    amended = study.version
    amended.pk, amended.number = None, 2
    amended.save()
    cast.change_protocol(study, consent={"text": {"en": "Other terms."}})
    holder.answer("consent:2", **UNDERSTOOD, **dict.fromkeys(Purpose.values, "on"))
    assert holder.where() == "consent:2" and not consent.allows(owner.participant, "publication")
    holder.answer("consent:2", decline="")
    assert not consent.allows(owner.participant)


def test_a_follow_up_link_answers_the_follow_up(study, organiser, facilitator, model_server):
    staff_up(study, facilitator, model_server)
    person = Person(participant=cast.make_participant(study, words=WORDS)).sit()
    person.post("/care/stop/")
    person.walk_to("done")
    cast.clock.advance(days=3)
    person.client = by_link(press(organiser, person.participant, "link"))
    assert any(page.startswith("follow_up:") and "/" in page for page in person.walk_to("done"))


@pytest.mark.parametrize("joined_with_words", [True, False], ids=["forgot", "released"])
def test_new_words_open_only_what_is_written_under_them_whoever_chooses_first(hana, joined_with_words):
    if not joined_with_words:
        hana.words.all().delete()
    staff = with_later_words(hana, "the organiser got here first")
    own = with_later_words(hana)
    own.post("/notebook/", {"experience": "LATER-notebook"})
    own.post("/notebook/", {"experience": "LATER-draft", "autosave": "1"})
    complain(own, hana.study, "LATER-complaint")
    staff.post("/notebook/", {"delete": hana.notebook.first().public_id})
    staff.post(f"/me/complaint/{hana.complaint.public_id}/take-back/")
    assert (hana.notebook.count(), len(complaints.of(hana))) == (2, 2)

    def read(client):
        pages = "".join(
            client.get(path, follow=True).text for path in ("/me/", "/notebook/", "/me/download/")
        )
        return set(re.findall(r"(?:PRIVATE|LATER)-(?:notebook|draft|complaint)", pages))

    assert read(staff) == read(by_code(hana.code, "the organiser got here first")) == set()
    assert read(by_code(hana.code, LATER_WORDS)) == {"LATER-notebook", "LATER-draft", "LATER-complaint"}
    if joined_with_words:
        first = by_code(hana.code, WORDS)
        assert read(first) == {"PRIVATE-notebook", "PRIVATE-draft", "PRIVATE-complaint"}
        assert "New words were chosen with your code" in first.get("/me/").text


def test_someone_in_a_released_study_who_has_given_nothing_chooses_words_as_on_joining(participant):
    person = Person(participant=participant)
    person.client = client_for()
    page = person.client.post("/join/", {"code": participant.code}, follow=True)
    assert "Choose your private words" in page.text
    action = html.unescape(re.search(r'class="card" method="post" action="([^"]+)"', page.text)[1])
    person.post(action, words=WORDS)
    assert consent.allows(person.consent().participant)


def test_a_new_code_ends_the_old_card_its_sign_ins_and_earlier_links(hana, organiser):
    link = press(organiser, hana, "link")
    devices = [by_code(hana.code), by_code(hana.code, WORDS), by_link(link)]
    code = press(organiser, hana, "code")
    assert [device.get("/me/").url for device in devices] == ["/join/"] * 3
    assert client_for().post(link).status_code == 404 and people.find_join_code(hana.code) is None
    assert "PRIVATE-notebook" in by_code(code, WORDS).get("/notebook/").text


def test_a_new_link_ends_earlier_links_and_their_sign_ins_but_not_the_card(hana, organiser):
    link = press(organiser, hana, "link")
    linked, carded = by_link(link), by_code(hana.code)
    newer = press(organiser, hana, "link")
    assert linked.get("/me/").url == "/join/" and client_for().post(link).status_code == 404
    assert carded.get("/me/").status_code == by_link(newer).get("/me/").status_code == 200
