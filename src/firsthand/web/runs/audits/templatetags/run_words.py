import re

from django import template

register = template.Library()
_FOR_A_TERMINAL = re.compile(r" (?:The same command (?:retries|asks) them|Run the same command with [^.]+)\.")


@register.filter
def in_the_browser(sentence: str) -> str:
    """Without the advice for a terminal, for which the page has buttons."""
    return _FOR_A_TERMINAL.sub("", sentence)
