from hypothesis import given
from hypothesis import strategies as st

from firsthand.web.fieldwork.sittings.conversation import tidy
from firsthand.web.fieldwork.sittings.transcript import sentences


@given(st.text('가. 😀!\r\n\x00a1\u2028"', max_size=40))
def test_the_sentences_of_a_reply_are_all_of_it_but_for_spaces(raw):
    text = tidy(raw)
    assert "".join("".join(text[slice(*span)] for span in sentences(text)).split()) == "".join(text.split())
