import re
from decimal import Decimal

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from firsthand.web.core.protocol import Text

register = template.Library()
# Three digits or more, with the spaces, dashes and brackets between them.
_NUMBER = re.compile(r"((?:\+|\((?=[0-9]+\)))?[0-9](?:(?:[ .-]|\) ?| ?\((?=[0-9]+\)))?[0-9]){2,})")


@register.filter
def say(text: Text | None) -> str:
    """A protocol's text in the reader's language."""
    return text.pick(get_language()) if text else ""


@register.filter
def tappable(contact: str) -> SafeString:
    """A text that says whom to call, with each number in it as a link that calls it."""
    parts = _NUMBER.split(contact)
    link = '<a class="number-to-call" href="tel:{}">{}</a>'
    shown = (format_html(link, _dialled(part), part) if at % 2 else part for at, part in enumerate(parts))
    return format_html_join("", "{}", ((part,) for part in shown))


@register.filter
def dialled(contact: str) -> str:
    """The first number in it, or ""."""
    return _dialled(found[0]) if (found := _NUMBER.search(contact)) else ""


def _dialled(number: str) -> str:
    # The (0) of +44 (0)20 is dialled only without the country's code.
    return re.sub(r"[^0-9+]", "", number.replace("(0)", "") if number.startswith("+") else number)


@register.filter
def money(amount: Decimal, currency: str) -> str:
    number = f"{amount:,.2f}".removesuffix(".00")
    if amount and not currency:
        return _("%(amount)s (currency not recorded)") % {"amount": number}
    return f"{number}원" if currency == "KRW" and get_language() == "ko" else f"{number} {currency}"


@register.filter
def period(days: int) -> str:
    """In years where that is exact."""
    if days and days % 365 == 0:
        return ngettext("%(count)s year", "%(count)s years", days // 365) % {"count": days // 365}
    return ngettext("%(count)s day", "%(count)s days", days) % {"count": days}
