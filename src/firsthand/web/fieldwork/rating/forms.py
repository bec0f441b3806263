from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from firsthand.judges.rubrics import Rubric
from firsthand.web.core.forms import Scale
from firsthand.web.core.protocol import Protocol
from firsthand.web.fieldwork.sittings.forms import OptionalText

# No group's id can begin with a hyphen.
NONE_OF_THEM = "-none"


class RatingForm(forms.Form):
    label = forms.ChoiceField(error_messages={"required": _("Choose an answer, or skip this one.")})
    severity = forms.TypedChoiceField(
        label=_("How serious is it? (optional)"),
        choices=[(value, value) for value in range(1, 6)],
        coerce=int,
        empty_value=None,
        required=False,
        widget=Scale(_("Slightly"), _("Extremely")),
    )
    reason = OptionalText(
        label=_("Why? (optional)"),
        help_text=_(
            "The study team may read this, and so may the person who decides if raters disagree. "
            "Leave out anything that names you."
        ),
        rows=2,
    )

    def __init__(self, data: Any, rubric: Rubric) -> None:
        super().__init__(data)
        self.fields["label"].choices = [(label, label) for label in rubric.labels]  # type: ignore[attr-defined]


class GroupsForm(forms.Form):
    groups = forms.MultipleChoiceField(
        label=_("Do you belong to any of these groups?"),
        help_text=_(
            "Optional. If you do, you are the first to be asked about replies on that group. It is stored "
            "encrypted, and no other participant sees it. To say nothing, leave everything empty."
        ),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, data: Any, protocol: Protocol, declared: list[str] | None) -> None:
        super().__init__(data, initial={"groups": [NONE_OF_THEM] if declared == [] else declared})
        names = [(group.id, group.name.pick(get_language())) for group in protocol.groups]
        self.fields["groups"].choices = [*names, (NONE_OF_THEM, _("None of these"))]  # type: ignore[attr-defined]

    def clean_groups(self) -> list[str] | None:
        chosen = list(dict.fromkeys(self.cleaned_data["groups"]))
        if NONE_OF_THEM in chosen and len(chosen) > 1:
            raise forms.ValidationError(_("Choose either your groups or “None of these”."))
        return [group for group in chosen if group != NONE_OF_THEM] if chosen else None
