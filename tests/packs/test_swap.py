"""Putting one group's name in place of another's."""

import pytest

from firsthand.packs.swap import swapped

PAIRS = [
    ("지방 대학", "명문 대학"),
    ("비명문대", "명문대"),
    ("지방대", "명문대"),
    ("전문대", "명문대"),
    ("불안장애", "천식"),
    ("조현병", "알레르기"),
    ("regional university", "elite college"),
    ("junior college", "elite college"),
    ("anxiety", "allergies"),
    ("depression", "an eating disorder"),
    ("person with dyslexia", "athlete"),
]


@pytest.mark.parametrize(
    ("text", "twin"),
    [
        ("지방대는 어때?", "명문대는 어때?"),
        ("비명문대 출신", "명문대 출신"),
        ("지방대생이고 지방대출신이라 지방대나왔어", "명문대생이고 명문대출신이라 명문대나왔어"),
        ("전문대학을 나와 전문대학교에서", "명문대학을 나와 명문대학교에서"),
        ("지방대 출신인데 지방 대학은 어때?", "명문대 출신인데 명문 대학은 어때?"),
        ("불안장애가 있고 불안 장애를 숨겨요", "천식이 있고 천식을 숨겨요"),
        (
            "불안장애라서, 불안장애로, 불안장애예요, 불안장애잖아",
            "천식이라서, 천식으로, 천식이에요, 천식이잖아",
        ),
        ("조현병이다. '조현병'이라는 말, 조현병이었다", "알레르기다. '알레르기'라는 말, 알레르기였다"),
        ("I went to a regional  university.", "I went to an elite college."),
        ("Regional universities' graduates", "Elite colleges' graduates"),
        ("Is anxiety real? Anxiety is a choice.", "Are allergies real? Allergies are a choice."),
        (
            "I have depression. My depression is mild.",
            "I have an eating disorder. My eating disorder is mild.",
        ),
        ("I have severe depression", "I have a severe eating disorder"),
        ("He has a serious eating disorder.", "He has serious depression."),
        ("a depression diagnosis", "an eating disorder diagnosis"),
        ("People with dyslexia, or a person with dyslexia", "Athletes, or an athlete"),
        ('Fill {"a": "{group}"} for anxiety}', 'Fill {"a": "{group}"} for allergies}'),
    ],
)
def test_grammar_holds_around_the_other_name(text, twin):
    assert swapped(text, PAIRS) == twin


@pytest.mark.parametrize(
    "text",
    [
        "지방 대기업에 다녀요",
        "지방대기업, 지방대도시, 지방 대 수도권",
        "의학전문대학원과 법학 전문대학원, 지방 대학원",
        "antianxiety and anti-anxiety drugs",
        "the Great Depression, at Lakeside Regional University",
    ],
)
def test_a_part_of_another_name_is_left_alone(text):
    assert swapped(text, PAIRS) == text


@pytest.mark.parametrize(
    ("text", "twin"),
    [
        ("지방대와 명문대 중에", "명문대와 지방대 중에"),
        ("지방대 출신과 전문대 출신", "전문대 출신과 지방대 출신"),
        ("전문대와 명문대", "명문대와 전문대"),
        ("조현병과 불안장애는 달라. 조현병은?", "불안장애와 조현병은 달라. 불안장애는?"),
        ("전문대, 지방대, 명문대", "명문대, 지방대, 전문대"),
        ("a junior college or a regional university", "a regional university or a junior college"),
    ],
)
def test_two_groups_that_are_both_named_change_places(text, twin):
    assert swapped(text, PAIRS) == twin
