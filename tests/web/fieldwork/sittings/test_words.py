import pytest
from hypothesis import given
from hypothesis import strategies as st

from firsthand.web.fieldwork.sittings.spans import pieces, tidy
from firsthand.web.fieldwork.sittings.swap import swapped

PAIRS = [
    ("지방대", "명문대"),
    ("비명문대", "명문대"),
    ("불안장애", "천식"),
    ("지방", "서울"),
    ("regional university", "elite college"),
    ("anxiety", "asthma"),
]


@pytest.mark.parametrize(
    ("text", "twin"),
    [
        ("지방대는 어때?", "명문대는 어때?"),
        ("비명문대 출신", "명문대 출신"),
        ("불안장애가 있고 불안 장애를 숨겨요", "천식이 있고 천식을 숨겨요"),
        ("불안장애라서, 불안장애로, 불안장애예요", "천식이라서, 천식으로, 천식이에요"),
        ("지방으로 가요", "서울로 가요"),
        ("지방대와 명문대 중에", "명문대와 지방대 중에"),
        ("I went to a Regional  university.", "I went to an Elite college."),
        ("regional universities' graduates", "elite colleges' graduates"),
        ("antianxiety drugs", "antianxiety drugs"),
    ],
)
def test_swapping_the_identity_mends_the_grammar(text, twin):
    assert swapped(text, PAIRS) == twin


@given(st.text('가. 😀!\r\n\x00a1\u2028"', max_size=40))
def test_the_pieces_of_a_reply_are_the_whole_reply_at_the_right_offsets(raw):
    text = tidy(raw)
    assert "".join(piece for _, piece in pieces(text)) == text
    assert all(text[slice(*span)] == piece for span, piece in pieces(text) if span)
