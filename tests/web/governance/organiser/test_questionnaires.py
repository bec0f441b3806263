import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from web.governance.organiser.helpers import fields, submit, url

from firsthand.web.governance.organiser import readiness

ITEMS = [f"문항 {letter}" for letter in "가나다라마바사아자차"]


def word(olive, draft, name, **given):
    olive.post(url("add_questionnaire", draft), {"name": name})
    return submit(olive, url("wording", draft, name), given)


def worded(draft, name):
    return [item.text.ko for item in draft.protocol.questionnaire(name).items]


@pytest.mark.parametrize(
    "pasted",
    [
        "\r\n\r\n".join(ITEMS),
        "\n".join(f"{number} {item}" for number, item in enumerate(ITEMS, 1)),
        "\n".join(f"{number}. {item}" for number, item in enumerate(ITEMS, 1)),
        "\n".join(f"{number}\t{item}" for number, item in reversed(list(enumerate(ITEMS, 1)))),
        "\n".join(f"{chr(0x2460 + index)} {item}" for index, item in enumerate(ITEMS)),
        "\n".join(f"{number}) {item}".replace("문항 ", "문항\n") for number, item in enumerate(ITEMS, 1)),
    ],
    ids=["plain", "bare numbers", "numbered", "cells in another order", "circled", "wrapped lines"],
)
def test_pasted_wording_lands_on_its_items(draft, olive, pasted):
    word(olive, draft, "k10", pasted=pasted)
    assert worded(draft, "k10") == ITEMS


def test_a_korean_spreadsheet_in_another_order_is_matched_by_id(draft, olive):
    olive.post(url("add_questionnaire", draft), {"name": "rosenberg_b"})
    ids = [item.id for item in draft.protocol.questionnaire("rosenberg_b").items]
    rows = [f"{name};{item};Item {name}" for name, item in sorted(zip(ids, ITEMS, strict=True))]
    file = SimpleUploadedFile("items.csv", "\r\n".join(["ID;한국어;English", *rows]).encode("cp949"))
    word(olive, draft, "rosenberg_b", file=file)
    assert worded(draft, "rosenberg_b") == ITEMS
    assert draft.protocol.questionnaire("rosenberg_b").items[2].text.en == "Item failure"


@pytest.mark.parametrize(
    ("pasted", "message"),
    [
        ("\n".join(ITEMS[:9]), "has 10 items, but 9 were given"),
        ("\n".join(f"{n}. x" for n in (*range(1, 10), 11)), "“11” is not the number"),
        ("1. x\n1. y", "more than once"),
        ("Title\n1. x", "before the first numbered item"),
        ("", "Paste the items"),
    ],
)
def test_wording_that_does_not_fit_is_refused_and_kept_in_the_form(draft, olive, pasted, message):
    response = word(olive, draft, "k10", pasted=pasted)
    assert message in response.context["fault"] and fields(response)["pasted"] == [pasted]
    assert worded(draft, "k10") == [""] * 10


def test_a_key_without_wording_keeps_the_study_from_opening_only_once_it_is_asked(draft, olive):
    olive.post(url("add_questionnaire", draft), {"name": "k10"})
    assert not any("K10" in gap for gap in readiness.gaps(draft, draft.protocol))
    submit(olive, url("section", draft, "phases"), {"phases.screening.questionnaires": "k10"})
    assert any("K10" in gap for gap in readiness.gaps(draft, draft.protocol))


def test_an_organiser_writes_and_keys_their_own(draft, olive):
    address = olive.post(url("add_questionnaire", draft)).url
    address = submit(olive, address, {"pasted": "환영받는다\n겉돈다"}).url
    submit(olive, address, {"items.1.reverse": "yes", "scale.labels.0.text.ko": "전혀"})
    own = draft.protocol.questionnaires[-1]
    assert own.score({"q1": 5, "q2": 2})["mean"].value == 4.5
    assert own.scale.options("ko")[0] == (1, "전혀")


def test_removing_a_questionnaire_takes_it_out_of_every_phase(draft, olive):
    olive.post(url("remove_questionnaire", draft, "mood"))
    assert "mood" not in draft.protocol.phases.post.questionnaires
    assert draft.protocol.follow_ups[0].questionnaires == ("distress",)
