import pytest
from web.harness.cast import WORDS, client_for, make_participant, make_study

from firsthand.web.core import clock
from firsthand.web.studies import people
from firsthand.web.studies.accounts import throttle
from firsthand.web.studies.models import JoinCode, Participant
from firsthand.web.studies.signin import links


@pytest.fixture
def card(study):
    return people.make_join_codes(study, 1)[0]


def join(code, client=None):
    return (client or client_for()).post("/join/", {"code": code, "words": WORDS})


def full_width(code):
    return "".join(chr(ord(character) + 0xFEE0) for character in code)


@pytest.mark.parametrize(
    "retype",
    [
        str.lower,
        full_width,
        lambda code: f" {code.replace('-', ' ')}\u200b",
        lambda code: f"http://a.test/join/{code}/",
    ],
)
def test_a_code_works_however_it_is_typed(card, retype):
    client = client_for()
    assert join(retype(card.code), client).status_code == 302
    assert card.pseudonym in client.get("/me/").text


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("BCDF", "12 letters"),
        ("ㅠㅊㅇㄹ-2345-2345", "set to Korean"),
        ("BCDF-BCDF-BCDF", "do not know"),
        ("\x00", "required"),
    ],
)
def test_a_wrong_code_is_told_what_is_wrong(db, typed, advice):
    assert advice in join(typed).context["form"].errors["code"][0]


def test_the_same_code_brings_the_same_person_back_and_staff_cannot_read_it_again(card):
    join(card.code)
    join(card.code)
    assert Participant.objects.count() == 1
    assert JoinCode.objects.get().code == ""


def test_opening_a_qr_link_takes_no_place_until_the_button_is_pressed(card):
    client = client_for()
    page = client.get(card.url.rstrip("/"), follow=True)
    assert 'lang="ko"' in page.text and card.pseudonym in page.text
    assert not Participant.objects.exists()
    client.post(card.url, {"words": WORDS})
    assert Participant.objects.get().language == "ko"


def test_a_language_chosen_before_or_after_joining_is_kept(card):
    client = client_for()
    client.post("/language/", {"language": "en"})
    join(card.code, client)
    assert "My page" in client.get("/me/").text
    assert client.post("/language/", {"language": "ko", "next": "//elsewhere.test/"}).url == "/"
    assert "내 페이지" in client_for(Participant.objects.get()).get("/me/").text


@pytest.mark.parametrize(("status", "words"), [("draft", "not opened yet"), ("closed", "has closed")])
def test_only_an_open_study_takes_new_people_but_any_lets_them_back(study, card, participant, status, words):
    study.status = status
    study.save()
    assert words in join(card.code).text
    assert join(participant.code).status_code == 302
    assert Participant.objects.count() == 1


def test_a_guesser_does_not_lock_out_the_room_at_their_address(card):
    guesses = [f"{number:04}-AAAA-AAAA" for number in range(throttle.TRIES_AN_ADDRESS + 1)]
    assert [join(guess).status_code for guess in guesses][-2:] == [200, 429]
    assert join(card.code).status_code == 302


def test_one_browser_is_stopped_for_five_minutes(card):
    client = client_for()
    client.get("/join/")
    for number in range(throttle.TRIES_A_BROWSER):
        assert join(f"{number:04}-AAAA-AAAA", client).status_code == 200
    assert join(card.code, client).status_code == 429
    clock.advance(minutes=5)
    assert join(card.code, client).status_code == 302


def test_new_browsers_and_addresses_buy_no_more_guesses_at_a_code(card, participant):
    for number in range(throttle.TRIES_A_TARGET):
        client_for(REMOTE_ADDR=f"192.0.2.{number}").get(f"/join/{card.code[:4]}-AAAA-{number:04}/")
    assert join(card.code).status_code == 429
    assert join(participant.code).status_code == 302


def test_a_lost_card_can_be_replaced(participant):
    code = people.renew_code(participant.join_code)
    assert join(participant.code).status_code == 200
    client = client_for()
    join(code, client)
    assert participant.pseudonym in client.get("/me/").text


def test_a_follow_up_link_signs_in_by_its_button_until_it_expires(participant):
    link, client = links.return_link(participant), client_for()
    assert participant.study.title not in client.get(link).text
    assert client.get("/me/").status_code == 302
    assert client.post(link.replace(participant.public_id, "0" * 16)).status_code == 404
    client.post(link)
    assert client.get("/me/").status_code == 200
    clock.advance(days=links.RETURN_DAYS + 1)
    assert client_for().post(link).status_code == 404


def test_handing_a_staff_laptop_to_a_participant_signs_the_staff_out(card, facilitator):
    client = client_for(facilitator)
    join(card.code, client)
    assert client.get("/studies/").status_code == 302


def test_a_demo_s_roles_share_one_browser(organiser):
    client = client_for(organiser)
    join(make_participant(make_study(is_demo=True)).code, client)
    assert client.get("/studies/").status_code == 200
    assert "Demo: for trying" in client.get("/me/").text


def test_the_last_person_s_open_tab_cannot_post_as_the_next_person(card, participant):
    client = client_for(participant, enforce_csrf_checks=True)
    old_token = {"csrfmiddlewaretoken": str(client.get("/me/").context["csrf_token"])}
    assert client.post("/join/", {"code": card.code, "words": WORDS, **old_token}).status_code == 302
    assert client.post("/me/withdraw/", {"understood": "yes", **old_token}).status_code == 403


def test_signing_out_ends_the_session_on_the_server_too(participant):
    client, thief = client_for(participant), client_for()
    thief.cookies["sessionid"] = client.cookies["sessionid"].value
    assert thief.get("/me/").headers["Cache-Control"] == "no-store"
    client.post("/sign-out/")
    assert thief.get("/me/").status_code == 302
