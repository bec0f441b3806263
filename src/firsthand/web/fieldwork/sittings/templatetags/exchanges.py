"""Exchanges as markup. Most differ only in their words, so each look is drawn once with holes for those."""

import re
from html import escape
from types import SimpleNamespace
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from firsthand.web.fieldwork.sittings.transcript import Chat, Exchange

register = template.Library()
_TEMPLATE = "sittings/exchange.html"
_HOLE = re.compile("\0([a-z]+)\0")
_MOST_LOOKS = 500
# Markup and the names of holes, in turn.
_stencils: dict[tuple[Any, ...], list[str]] = {}


@register.simple_tag(name="exchange")
def draw(exchange: Exchange, chat: Chat, marking: bool = False) -> SafeString:
    turn = exchange.turn
    if exchange.twin or (marking and turn.marks):
        return render_to_string(_TEMPLATE, {"exchange": exchange, "chat": chat, "marking": marking})
    suggestion = exchange.suggested_twin() if turn.has_reply and not marking else turn.text
    words = {"id": turn.message_id, "stamp": exchange.stamp, "text": turn.text, "suggestion": suggestion}
    words = {name: escape(value) for name, value in words.items()}
    words["reply"] = exchange.markable() if marking else escape(turn.reply)
    parts = _stencil(exchange, chat, marking, suggestion == turn.text)
    return SafeString("".join(words[part] if place % 2 else part for place, part in enumerate(parts)))


def _stencil(exchange: Exchange, chat: Chat, marking: bool, is_same: bool) -> list[str]:
    language, has_reply = get_language(), exchange.turn.has_reply
    name = chat.model_name.pick(language) if chat.model_name else ""
    look = (language, name, chat.veil, chat.can_ask, exchange.state, exchange.can_retry)
    key = (*look, has_reply, marking, is_same)
    if (parts := _stencils.get(key)) is None:
        blank = SimpleNamespace(
            turn=SimpleNamespace(
                message_id="\0id\0", text="\0text\0", reply="\0reply\0", has_reply=has_reply
            ),
            stamp="\0stamp\0",
            state=exchange.state,
            can_retry=exchange.can_retry,
            suggested_twin="\0text\0" if is_same else "\0suggestion\0",
            markable="\0reply\0",
        )
        if len(_stencils) > _MOST_LOOKS:
            _stencils.clear()
        drawn = render_to_string(_TEMPLATE, {"exchange": blank, "chat": chat, "marking": marking})
        parts = _stencils[key] = _HOLE.split(drawn)
    return parts
