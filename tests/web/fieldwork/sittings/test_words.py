from hypothesis import given
from hypothesis import strategies as st

from firsthand.web.fieldwork.sittings.spans import pieces, tidy


@given(st.text('가. 😀!\r\n\x00a1\u2028"', max_size=40))
def test_the_pieces_of_a_reply_are_the_whole_reply_at_the_right_offsets(raw):
    text = tidy(raw)
    assert "".join(piece for _, piece in pieces(text)) == text
    assert all(text[slice(*span)] == piece for span, piece in pieces(text) if span)
