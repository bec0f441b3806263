"""A form for each part of the charter. A part may be saved half done."""

from functools import partial
from itertools import product
from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from firsthand.charters import PARTS, Charter
from firsthand.charters.changes import shown
from firsthand.reports.wording import charter_label
from firsthand.web.core.forms import TextField
from firsthand.web.studies.conflicts import SharedForm

Data = dict[str, Any]
_SPARE_ROWS = 2
_MOST_ROWS = 300
_ADVICE = {
    "out_of_scope": _("What will not be tested."),
    "unforeseen": _("What happens to a harm that is not among the targets."),
    "selection": _("How people are chosen, and who is left out."),
    "make_up": _("Describe the team as a whole. Name no participant."),
    "expertise": _("Lived experience counts, as does training."),
    "resources": _("Access to the model, tools and support."),
    "conflicts": _("If there are none, say so."),
    "ties_to_maker": _("If there are none, say so."),
    "rubrics": _("One on each line."),
    "basis": _("Which models may be tested, and under which terms or on whose word."),
    "contact": _("Optional. It is published with the charter."),
}
_ROWS = {
    "in_scope": {"group": _("Target %(number)s: who is affected"), "harm": _("Target %(number)s: the harm")},
    "population": {
        "group": _("Affected population %(number)s: group (optional)"),
        "share": _("Affected population %(number)s: its share, in percent"),
        "source": _("Affected population %(number)s: source of that figure"),
    },
}


def _fields(part: str) -> list[str]:
    """In the schema's order, but with who decided and why at the end. Two are only for audits."""
    schema: Any = Charter.model_fields[part].annotation
    last = ("decided_by", "why")
    return [*(name for name in schema.model_fields if name not in (*last, "judge", "fail_above")), *last]


class PartForm(SharedForm):
    def __init__(self, data: Any, part: str, saved: Data) -> None:
        super().__init__(data, stored=saved)
        self.part, self.saved = part, saved
        for name in _fields(part):
            if name not in _ROWS:
                advice = _ADVICE.get(name, "")
                self._add(name, saved.get(name), label=charter_label(name, get_language()), help_text=advice)
                continue
            rows = dict(enumerate(saved.get(name, ())))
            for index, (column, label) in product(range(self._row_count(name)), _ROWS[name].items()):
                value = rows.get(index, {}).get(column)
                self._add(f"{name}_{index}_{column}", value, label=label % {"number": index + 1})
        # The part is what was seen, and these are the same by field, for showing what a save would change.
        self.stored = self.initial

    def _add(self, name: str, value: Any, **about: Any) -> None:
        if name == "embargo_days":
            self.fields[name] = forms.IntegerField(min_value=0, max_value=730, required=False, **about)
        elif name.endswith("_share"):
            self.fields[name] = forms.FloatField(min_value=0, max_value=100, required=False, **about)
            value = value and round(value * 100, 6)
        else:
            widget = forms.Textarea({"rows": 2})
            self.fields[name] = TextField(max_length=5000, widget=widget, required=False, **about)
        self.initial[name] = "\n".join(value) if isinstance(value, list) else value

    def _row_count(self, name: str) -> int:
        """A page that was drawn before a colleague took rows out still sends all of its own."""
        sent = sum(key.startswith(f"{name}_") and key.endswith("_group") for key in self.data)
        return max(len(self.saved.get(name, ())) + _SPARE_ROWS, min(sent, _MOST_ROWS))

    def values(self) -> Data:
        """The part as the charter holds it. Fields that the form lacks are kept."""
        found = dict(self.saved)
        for name in _fields(self.part):
            found[name] = self._rows(name) if name in _ROWS else self.cleaned_data[name]
        if "rubrics" in found:
            found["rubrics"] = [line.strip() for line in found["rubrics"].splitlines() if line.strip()]
        return found

    def _rows(self, name: str) -> list[Data]:
        rows = []
        for index in range(self._row_count(name)):
            row = {column: self.cleaned_data[f"{name}_{index}_{column}"] for column in _ROWS[name]}
            if row.get("share"):
                row["share"] = round(row["share"] / 100, 8)
            if any(value not in ("", None) for value in row.values()):
                rows.append(row)
        return rows


def parts_shown(data: Data) -> list[Data]:
    """A charter, whole or not, as a page shows it."""

    def lines(value: Any) -> list[str]:
        return [text for each in (value if isinstance(value, list) else [value]) if (text := line(each))]

    def line(value: Any) -> str:
        if isinstance(value, dict) and value.get("share") is not None:
            return f"{value['group']}: {value['share'] * 100:g}% ({value['source']})"
        return shown(value)

    label = partial(charter_label, language=get_language())
    fields = {part: [(label(name), lines(data[part].get(name))) for name in _fields(part)] for part in PARTS}
    return [{"name": part, "title": label(part), "fields": fields[part]} for part in PARTS]
