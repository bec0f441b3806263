"""Excluding an attempt from the figures, or withholding its words. Both are recorded in the ledger."""

import json
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from firsthand.web.core import vault
from firsthand.web.core.forms import TextField
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.studies import journal
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.ledger.models import Opening
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Study

# Each action's kind of entry, the fact that it sets, and its label.
_ACTIONS = {
    "exclude": ("exclusion", {"excluded": True}, _("Exclude it from the figures")),
    "withhold": ("withholding", {"withheld": True}, _("Count it, but withhold its words")),
    "restore": ("exclusion", {"excluded": False}, _("Count it again")),
    "release": ("withholding", {"withheld": False}, _("Stop withholding its words")),
}
_UNKNOWN = _("This study has no such attempt.")


class SetAsideForm(forms.Form):
    attempt = forms.CharField(widget=forms.HiddenInput)
    action = forms.ChoiceField(
        label=_("What should happen to it?"),
        choices=[(name, label) for name, (_kind, _facts, label) in _ACTIONS.items()],
        widget=forms.RadioSelect,
    )
    reason = TextField(
        label=_("The reason"),
        help_text=_("This is published. Name no participant, and do not repeat their words."),
        max_length=500,
        widget=forms.Textarea({"rows": 2}),
    )

    def __init__(self, *arguments: Any, study: Study, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.study = study

    def clean_attempt(self) -> Attempt:
        attempts = Attempt.objects.filter(
            participant__study=self.study, participant__is_preview=False, sitting__is_practice=False
        )
        if attempt := attempts.filter(public_id=self.cleaned_data["attempt"].lower()).first():
            return attempt
        raise forms.ValidationError(_UNKNOWN)

    def save(self) -> bool:
        attempt, (kind, facts, _label) = self.cleaned_data["attempt"], _ACTIONS[self.cleaned_data["action"]]
        stated = {"attempt": attempt.public_id, "reason": self.cleaned_data["reason"], **facts}
        try:
            with locked(attempt.participant_id) as author:
                decided = {"attempt": attempt.public_id, **facts}
                journal.note(journal.Kind.SET_ASIDE, author, entry=kind, facts=decided)
                commit(self.study, kind, stated, participant=author)
        except vault.Erased:
            self.add_error("attempt", _UNKNOWN)
        return not self.errors


def decisions(study: Study) -> list[dict[str, Any]]:
    """Newest first."""
    openings = Opening.objects.filter(participant__study=study, kind__in=["exclusion", "withholding"])
    found = []
    for each in openings.select_related("participant__keys").order_by("-pk"):
        if each.opening:
            entry = json.loads(each.opening["body"])
            labels = (
                label for _kind, facts, label in _ACTIONS.values() if facts.items() <= entry["facts"].items()
            )
            found.append({"day": entry["day"], "action": next(labels, ""), **entry["facts"]})
    return found
