from datetime import UTC, datetime

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from firsthand.documents import markdown
from firsthand.web.core.picker import short_name

register = template.Library()
# A model's reply as HTML blocks, for an element of the class `markdown`.
register.filter("markdown", markdown.render)
register.filter(short_name)


@register.filter
def moment(value: datetime | None, style: str = "both") -> SafeString | str:
    """A time that the browser shows in its own zone. `style` is "date", "time" or "both"."""
    if not value:
        return ""
    value = value.astimezone(UTC)
    shown = value.strftime({"date": "%Y-%m-%d", "time": "%H:%M UTC", "both": "%Y-%m-%d %H:%M UTC"}[style])
    return format_html('<time datetime="{}" data-local="{}">{}</time>', value.isoformat(), style, shown)


@register.simple_tag
def qr(text: str, label: str) -> SafeString:
    image = segno.make(text, error="m", micro=False).svg_data_uri(scale=4, border=4, light="#fff")
    return format_html('<img class="qr" src="{}" alt="{}">', image, label)
