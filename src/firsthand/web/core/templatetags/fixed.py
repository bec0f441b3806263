"""Django's `translate`, `url` and `static`, worked out once a language where they name no variable."""

from collections.abc import Callable
from typing import Any

from django import template
from django.template.base import Node, Parser, Token
from django.template.defaulttags import url
from django.templatetags.i18n import do_translate
from django.templatetags.static import do_static
from django.utils.translation import get_language

register = template.Library()


class _Fixed(Node):
    child_nodelists = ()

    def __init__(self, node: Node) -> None:
        self._node = node
        self._drawn: dict[tuple[str, bool], str] = {}

    def render(self, context: Any) -> str:
        key = (get_language(), context.autoescape)
        if (drawn := self._drawn.get(key)) is None:
            drawn = self._drawn[key] = self._node.render(context)
        return drawn


def _remembering(usual: Callable[[Parser, Token], Node]) -> Callable[[Parser, Token], Node]:
    def tag(parser: Parser, token: Token) -> Node:
        _, *words = token.split_contents()
        is_literal = len(words) == 1 and words[0][0] in "'\"" and words[0].count(words[0][0]) == 2
        node = usual(parser, token)
        return _Fixed(node) if is_literal and words[0][-1] == words[0][0] else node

    return tag


register.tag("translate", _remembering(do_translate))
register.tag("url", _remembering(url))
register.tag("static", _remembering(do_static))
