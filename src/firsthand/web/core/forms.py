"""Django forms in the design system's markup."""

import re
import unicodedata
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest, QueryDict

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


class Renderer(TemplatesSetting):
    form_template_name = "core/form.html"
    field_template_name = "core/field.html"


def posted(request: HttpRequest) -> QueryDict | None:
    """A form's data. Unlike `request.POST or None`, it binds the form to a post that has no fields."""
    return request.POST if request.method == "POST" else None


def clean_text(text: str) -> str:
    """Text as it is stored: NFC (NFKC would rewrite ㅋ), with plain line ends."""
    return unicodedata.normalize("NFC", _UNSTORABLE.sub("", text).replace("\r\n", "\n"))


class TextField(forms.CharField):
    """Counts characters as the person sees them, however their keyboard composed them."""

    def to_python(self, value: Any) -> str | None:
        return super().to_python(clean_text(value) if isinstance(value, str) else value)


class Scale(forms.RadioSelect):
    """A row of numbered choices, with words for its two ends."""

    template_name = "core/scale.html"

    def __init__(self, low: Any = "", high: Any = "", **options: Any) -> None:
        super().__init__(**options)
        self.low, self.high = low, high

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return {**super().get_context(name, value, attrs), "low": self.low, "high": self.high}


class ScaleField(forms.TypedChoiceField):
    """A number from `values`, or None. `low` and `high` are the words at the two ends."""

    def __init__(self, values: range, low: Any, high: Any, **options: Any) -> None:
        choices = [(value, value) for value in values]
        super().__init__(choices=choices, coerce=int, empty_value=None, widget=Scale(low, high), **options)


class LongText(TextField):
    """The browser is not told the length limit, since it would silently cut a paste short."""

    def __init__(self, *, rows: int = 0, **options: Any) -> None:
        if rows:
            options["widget"] = forms.Textarea({"rows": rows})
        super().__init__(**options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"autocomplete": "off"}
