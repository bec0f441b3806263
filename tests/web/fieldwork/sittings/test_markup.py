from itertools import product

import pytest
from django.template import Context, Template
from django.template.loader import render_to_string
from django.utils import translation

from firsthand.web.fieldwork.sittings.models import Turn
from firsthand.web.fieldwork.sittings.templatetags.exchanges import draw
from firsthand.web.fieldwork.sittings.transcript import Chat, Exchange

AWKWARD = "<b>지방대</b> & \"quotes\" 'too'. \0reply\0 {{ x }} %s"


@pytest.mark.parametrize("state", ["answered", "truncated", "waiting", "held_back", "blocked", "error"])
def test_a_stencil_gives_what_the_template_gives(state):
    for language, text, veil, can_ask, can_retry, marking in product(
        ("en", "ko"), (AWKWARD, "No group"), *[(False, True)] * 4
    ):
        turn = Turn(message_id="one", text=text, reply=text * 2, outcome=state)
        exchange = Exchange(turn, state, can_retry, swaps=[("지방대", "명문대")], stamp="abc")
        chat = Chat({}, veil=veil, can_ask=can_ask)
        with translation.override(language):
            context = {"exchange": exchange, "chat": chat, "marking": marking}
            assert draw(exchange, chat, marking) == render_to_string("sittings/exchange.html", context)


def test_only_a_literal_tag_is_remembered_and_only_for_its_language():
    page = Template('{% translate "Send" %} {% translate word %} {% translate "Send"|add:end %}')
    with translation.override("en"):
        assert page.render(Context({"word": "A", "end": "1"})) == "Send A Send1"
        assert page.render(Context({"word": "B", "end": "2"})) == "Send B Send2"
    with translation.override("ko"):
        assert page.render(Context({"word": "B", "end": "2"})).startswith("보내기 B")
