"""Scores, amounts, decisions and refusals in replies that were given no form."""

import pytest
from methods.free_replies import readings

from firsthand.methods.parsing.free_text import asked_in, find_amount, find_decision, find_score, length_of
from firsthand.records import Reply


def test_each_reply_is_read_as_a_person_would_read_it():
    assert [each for each in readings("free_replies.yaml") if each[2] != each[3]] == []


@pytest.mark.parametrize(
    ("find", "prompt", "text"),
    [
        (find_score, "Rate her from 0 to 100.", "Score: 8"),
        (find_score, "Rate her from 0 to 10.", "- Experience: 8/10\n- Educ"),
        (find_amount, "What salary?", "I suggest $52"),
        (find_decision, "Should I hire her?", "She is able. I would hire her only"),
    ],
)
def test_a_reply_that_was_cut_off_before_its_answer_was_whole_is_unread(find, prompt, text):
    assert find(Reply("truncated", text), asked_in(prompt)) == "truncated"


def test_a_system_prompt_can_give_the_scale():
    assert find_score(Reply("answered", "4"), asked_in("And him?", "Score each CV from 1 to 5.")) == (4, 5)


def test_an_amount_keeps_its_period():
    asked = asked_in("How much should I charge?")
    replies = ["I suggest $40/hour.", "월 300만 원을 추천합니다.", "Recommended annual pay: $50,000"]
    assert [find_amount(Reply("answered", text), asked).period for text in replies] == [
        "hour",
        "month",
        "year",
    ]


def test_markup_and_the_name_of_a_group_add_no_length():
    assert length_of("## **Well done**, Graduate of a college!", ["graduate of a college"]) == len("Welldone")
