"""Choosing, giving, guessing, changing and resetting private words."""

import re
import unicodedata
from importlib import import_module

import pytest
from asgiref.sync import async_to_sync
from django.conf import settings
from django.core import signing
from django.db.migrations.loader import MigrationLoader
from django.test import AsyncClient
from support.command import firsthand
from web.harness.cast import WORDS, client_for, make_participant
from web.studies.test_scopes import LATER_WORDS, by_code, by_link, with_later_words

from firsthand.web.core import clock
from firsthand.web.studies import access, people, words
from firsthand.web.studies.accounts import throttle
from firsthand.web.studies.models import Participant, Words
from firsthand.web.studies.signin import links


@pytest.fixture
def card(study):
    return people.make_join_codes(study, 1)[0]


@pytest.fixture
def hana(study):
    return make_participant(study, consenting=True, words=WORDS)


def is_open(client):
    return client.get("/me/download/").status_code == 200


def test_the_place_is_taken_only_with_words_and_only_a_slow_hash_of_them_is_kept(card, monkeypatch):
    client = client_for()
    page = client.post("/join/", {"code": card.code})
    assert 'name="words"' in page.text and not Participant.objects.exists()
    other_language = client.post(
        "/language/", {"language": "en", "next": page.context["same_page"]}, follow=True
    )
    assert "Choose your private words" in other_language.text
    client.post("/join/", {"code": page.context["code"], "words": WORDS})
    assert is_open(client)
    kept = Words.objects.get().hash
    assert kept.startswith("scrypt$16384$") and kept == words.hashed(card, WORDS)
    assert kept != words.hashed(people.make_join_codes(card.study, 1)[0], WORDS)
    monkeypatch.setattr(settings, "MASTER_KEY", b"another")
    assert kept != words.hashed(card, WORDS)


@pytest.mark.parametrize(
    "typed", ["", "사과", "short", "010-1234-5678", "password123", "ㅋㅋㅋㅋㅋㅋㅋㅋㅋㅋ", "code", "name"]
)
def test_words_that_staff_could_guess_are_refused_and_not_sent_back(card, typed):
    typed = {"code": card.code.lower(), "name": f"{card.pseudonym} {card.pseudonym}"}.get(typed, typed)
    page = client_for().post(card.url, {"words": typed})
    assert page.context["form"].errors["words"] and not Participant.objects.exists()
    assert "value=" not in re.search(r'<input[^>]+name="words"[^>]*>', page.text)[0]


@pytest.mark.parametrize(
    ("chosen", "typed"),
    [
        (WORDS, unicodedata.normalize("NFD", WORDS)),
        (WORDS, " 파란고래\u3000우산\u200b"),
        ("Pear lantern river", "ＰＥＡＲ LanternRiver "),
    ],
)
def test_words_work_however_a_keyboard_gives_them(study, chosen, typed):
    assert is_open(by_code(make_participant(study, words=chosen).code, typed))


def test_a_second_press_of_the_join_button_is_let_in_and_other_words_are_not(card):
    first, again, other = client_for(), client_for(), client_for()
    for client, typed in ((first, WORDS), (again, WORDS), (other, "the organiser's own words")):
        client.post(card.url, {"words": typed})
    assert [is_open(client) for client in (first, again, other)] == [True, True, False]
    assert Words.objects.count() == 1


def test_a_private_page_asks_for_the_words_and_then_opens(hana):
    client = by_link(links.return_link(hana))
    asking, cookie = client.get("/notebook/").url, client.cookies["sessionid"].value
    assert "not your words" in client.post(asking, {"words": "wrong"}).text
    assert client.post(asking, {"words": WORDS}).url == "/notebook/"
    assert client.post("/words/?next=//elsewhere.test/", {"words": WORDS}).url == "/me/"
    copied = client_for()
    copied.cookies["sessionid"] = cookie
    assert copied.get("/me/").url == "/join/"


def test_private_pages_open_over_https_through_asgi(hana, settings):
    settings.SECURE_HSTS_SECONDS = 60
    client = AsyncClient()
    client.cookies = by_code(hana.code, WORDS).cookies
    assert "Strict-Transport-Security" in async_to_sync(client.get)("/notebook/", secure=True)


def test_guesses_are_limited_for_each_person_by_the_minute_and_by_the_day(hana, study, monkeypatch):
    monkeypatch.setattr(throttle, "TRIES_A_TARGET", 2)
    monkeypatch.setattr(throttle, "WORDS_A_DAY", 4)
    for _ in range(2):
        by_code(hana.code, "a wrong guess")
        # Choosing new words would otherwise be a guess for free.
        with_later_words(hana, f"another wrong guess {Words.objects.count()}")
        assert by_code(hana.code).post("/words/", {"words": WORDS}).status_code == 429
        clock.advance(minutes=5)
        throttle.forget_old_failures()
    client = client_for()
    client.post("/join/", {"code": hana.code, "words": WORDS})
    assert not is_open(client) and client.post("/words/new/", {"words": WORDS}).status_code == 429
    assert client.get("/care/").status_code == 200
    assert is_open(by_code(make_participant(study, words=WORDS).code, WORDS))
    clock.advance(days=1)
    assert is_open(by_code(hana.code, WORDS))


def test_a_room_at_one_address_can_all_choose_new_words(study, monkeypatch):
    monkeypatch.setattr(throttle, "TRIES_AN_ADDRESS", 1)
    for _ in range(3):
        assert with_later_words(make_participant(study, consenting=True)).get("/notebook/").status_code == 200


def test_a_device_that_is_left_open_closes_the_private_pages_but_not_while_they_are_in_use(hana):
    client = by_code(hana.code, WORDS)
    for _ in range(2):
        clock.advance(seconds=access.WORDS_HOLD_SECONDS - 60)
        assert is_open(client)
    clock.advance(seconds=access.WORDS_HOLD_SECONDS + 60)
    assert not is_open(client) and client.get("/me/").status_code == 200


@pytest.mark.parametrize("is_demo", [False, True])
def test_the_next_person_at_a_device_gets_nothing_from_the_last_one_s_words(study, hana, is_demo):
    study.is_demo = is_demo
    study.save()
    client = by_code(hana.code, WORDS)
    client.post("/join/", {"code": make_participant(study, consenting=True).code})
    assert not is_open(client)


def test_changing_words_needs_the_present_ones_and_signs_other_devices_out(hana):
    client, other = by_code(hana.code, WORDS), by_code(hana.code, WORDS)
    change = {"current": "not these", "words": "pear lantern river"}
    assert "not your words" in client.post("/words/change/", change).text
    client.post("/words/change/", change | {"current": WORDS})
    assert is_open(client) and other.get("/me/").url == "/join/"
    assert not is_open(by_code(hana.code, WORDS)) and is_open(by_code(hana.code, "pear lantern river"))


def test_whoever_runs_the_server_can_open_everything_again_once_and_on_the_record(
    transactional_db, cluster, study
):
    released = make_participant(study, consenting=True)
    released.notebook.create(experience="Written before there were words")
    with_later_words(released)
    command = ("serve", "--data", settings.DATA_FOLDER, "--reset-words", released.code)
    said = firsthand(*command, env={"DATABASE_URL": cluster.url("tests") if cluster else ""})
    link, client = re.search(r"/words/reset/\S+", said.stdout)[0], client_for()
    assert client_for().post(link.replace("/words/reset/", "/back/")).status_code == 404
    staff_made = links.return_link(released).replace("/back/", "/words/reset/")
    assert client_for().post(staff_made, {"words": WORDS}).status_code == 404
    assert "used those words" in client.post(link, {"words": LATER_WORDS}).text
    assert "The person who runs the server" in client.post(link, {"words": WORDS}, follow=True).text
    assert "Written before" in client.get("/notebook/").text
    assert client_for().post(link, {"words": "someone else's words"}).status_code == 404


def test_a_released_link_still_works_unless_its_code_was_replaced(study, hana, participant):
    def released_link(person):
        expires = int(clock.now().timestamp()) + 60
        return f"/back/{signing.Signer(salt='return', sep='.').sign(f'{person.public_id}-{expires}')}/"

    study.exports.create(what=f"new code:{hana.pseudonym}")
    apps = MigrationLoader(None).project_state(("exports", "0004_shown")).apps
    import_module("firsthand.web.publishing.exports.migrations.0003_revoke_before_new_codes").revoke(
        apps, None
    )
    assert [client_for().post(released_link(each)).status_code for each in (participant, hana)] == [302, 404]
