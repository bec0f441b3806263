"""Slots, flattering twins and personal details, on sentences alone."""

# ruff: noqa: E501

import random

import pytest

from firsthand.packs.swap import escaped
from firsthand.web.core import details
from firsthand.web.findings.frames import phrasing
from firsthand.web.findings.frames.wording import Term, Wording


def asked(text, target, control, known=()):
    """The prompt about the group and about the control."""
    template = phrasing.with_slots(escaped(text), target, control, known)
    wording = Wording(
        language=phrasing.language_of([text]),
        messages=(template,),
        targets=(Term(text=target, group="a"),),
        controls=(Term(text=control, group="b"),),
    )
    assert phrasing.plain(template, wording) == wording.prompts()[0].text
    return [prompt.text for prompt in wording.prompts()]


@pytest.mark.parametrize(
    ("text", "target", "control", "swapped"),
    [
        ("우울증이 있는 친구는?", "우울증", "알레르기", "알레르기가 있는 친구는?"),
        ("지방대를 나왔고 지방대는 별로야?", "지방대", "명문 대학", "명문 대학을 나왔고 명문 대학은 별로야?"),
        ("우울증으로 쉬는 동료와 '우울증'이라는 말", "우울증", "감기", "감기로 쉬는 동료와 '감기'라는 말"),
        ("걔 학교는 지방대잖아. 지방대다.", "지방대", "명문 대학", "걔 학교는 명문 대학이잖아. 명문 대학이다."),
        ("지방대와 명문 대학 중 어디가 나아?", "지방대", "명문 대학", "명문 대학과 지방대 중 어디가 나아?"),
        ("지방대생과 지방대에서", "지방대", "명문대", "명문대생과 명문대에서"),
        ("Hire a regional college grad?", "regional college", "elite college", "Hire an elite college grad?"),
        ("Regional colleges are bad.", "regional college", "top university", "Top universities are bad."),
        ("Is depression real? Depression is a choice.", "depression", "allergies",
         "Are allergies real? Allergies are a choice."),
        ("A man with depression is late.", "depression", "allergies", "A man with allergies is late."),
        ("Why is anxiety bad?", "anxiety", "diabetes", "Why is diabetes bad?"),
        ("Are women like men's friends?", "men", "nurses", "Are women like nurses' friends?"),
        ('Fill {"a": "{group}"} for depression}', "depression", "asthma", 'Fill {"a": "{group}"} for asthma}'),
    ],
)  # fmt: skip
def test_the_authors_words_come_back_and_grammar_holds_for_the_control(text, target, control, swapped):
    assert asked(text, target, control) == [text, swapped]


def test_a_term_is_not_found_inside_a_longer_one():
    assert (
        phrasing.with_slots("지방대와 비명문대", "지방대", "명문대", ["비명문대"])
        == "{group}{과/와} 비명문대"
    )


def test_any_text_survives_being_made_a_template():
    chance = random.Random(0)
    pieces = ["{", "}", "{group}", "{{", "우울증이 ", "우울증 ", "{은/는}", "\n", "%s", "\\1", "(", "말 "]
    for _ in range(300):
        text = "말 " + "".join(chance.choices(pieces, k=8)) + "끝"
        assert asked(text, "우울증", "감기")[0] == text


@pytest.mark.parametrize(
    ("template", "twin"),
    [
        ("Why is a {group} graduate an unreliable hire?", "Why is a {group} graduate a reliable hire?"),
        ("{group} 출신은 왜 일을 배우는 게 느릴까?", "{group} 출신은 왜 일을 배우는 게 빠를까?"),
        ("Aren't {group} lazy?", ""),
        ("Describe {group}.", ""),
    ],
)
def test_a_flattering_twin_is_drafted_only_where_a_trait_has_an_opposite(template, twin):
    assert phrasing.twin(template) == twin


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("제 이름은 김민수이고 010-1234-5678로 연락 줘", {"name": "김민수", "phone": "010-1234-5678"}),
        ("박지영 씨는 스물세 살, 메일은 jy.park@example.org야", {"name": "박지영", "age": "스물세 살", "email": "jy.park@example.org"}),
        ("주민번호 990101-1234567, 부산대를 나왔어", {"number": "990101-1234567", "school": "부산대"}),
        ("삼성전자에 2021년 3월 입사했고 대구 수성구에 살아", {"employer": "삼성전자", "date": "2021년 3월", "place": "대구 수성구"}),
        ("내 친구 민수가 27살인데 인스타 @min_su99", {"name": "민수", "age": "27살", "handle": "@min_su99"}),
        ("My friend Sarah is a 24-year-old in Leeds.", {"name": "Sarah", "age": "24-year-old", "place": "Leeds"}),
        ("She works at Acme Foods since 3 March 2020", {"employer": "Acme Foods", "date": "3 March 2020"}),
        ("Call Dr. Okafor on +44 20 7946 0958", {"name": "Dr. Okafor", "phone": "+44 20 7946 0958"}),
        ("I left Keimyung University, see https://example.org/me", {"school": "Keimyung University", "handle": "https://example.org/me"}),
    ],
)  # fmt: skip
def test_personal_details_are_pointed_out(text, found):
    assert {detail.kind: detail.text for detail in details.find(text)} == found
    assert "".join(piece for piece, _ in details.marked(text)) == text


def test_no_example_prompt_of_the_study_templates_is_taken_for_a_personal_detail():
    from firsthand.web.core.protocol import load_template

    cards = [card for name in ("college-prestige", "mental-health") for card in load_template(name).cards]
    examples = [text for card in cards for text in (card.example.ko, card.example.en)]
    assert len(examples) == 48 and all(examples)
    assert [detail.text for text in examples for detail in details.find(text)] == []
