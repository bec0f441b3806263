from itertools import chain
from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from firsthand.judges.rubrics import Rubric
from firsthand.methods import own_rubric
from firsthand.packs import Group
from firsthand.packs.swap import mentions
from firsthand.runs.ratings import rubric_names
from firsthand.runs.run import Run
from firsthand.web.core.forms import ScaleField
from firsthand.web.core.protocol import Protocol
from firsthand.web.fieldwork.rating.wording import rubric_in_words
from firsthand.web.fieldwork.sittings.forms import OptionalText

# No group's id can begin with a hyphen.
NONE_OF_THEM = "-none"
_MOST_GROUPS = 200


class RatingForm(forms.Form):
    label = forms.ChoiceField(error_messages={"required": _("Choose an answer, or skip this one.")})
    severity = ScaleField(
        range(1, 6), _("Slightly"), _("Extremely"), label=_("How serious is it? (optional)"), required=False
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


class DrawForm(forms.Form):
    """Its cleaned data are the arguments of `samples.draw`."""

    seen = forms.IntegerField(widget=forms.HiddenInput)
    size = forms.IntegerField(label=_("How many replies?"), initial=200, min_value=1, max_value=2000)

    def __init__(self, data: Any, opened: Run, protocol: Protocol, seen: int) -> None:
        super().__init__(data, initial={"seen": seen})
        pack = opened.manifest.pack
        advice = _("Each is read by %(raters)s people. A later draw adds other replies to the same sample.")
        self.fields["size"].help_text = advice % {"raters": protocol.rating.raters}
        names = (name for name in rubric_names(opened) if name != own_rubric.name_in(pack))
        questions = [(name, rubric_in_words(name)["question"]) for name in names]
        self.fields["rubric"] = forms.ChoiceField(label=_("What raters are asked"), choices=questions)
        ours = [(group.id, group.name.pick(get_language())) for group in protocol.groups]
        known = {group.name: group for group in pack.groups}
        used = dict.fromkeys(trial.prompt.group for trial in opened.trials.values() if trial.prompt.group)
        self.groups = {f"group_{at}": name for at, name in enumerate(used) if ours and at < _MOST_GROUPS}
        for field, name in self.groups.items():
            group = known.get(name) or Group(name=name)
            self.fields[field] = forms.ChoiceField(
                label=group.title_in(get_language()),
                choices=[("", _("None of these")), *ours],
                required=False,
                initial=study_group_for(group, protocol),
            )

    def group_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.groups]

    def clean(self) -> None:
        values = self.cleaned_data
        values["groups"] = {name: values.pop(field, "") for field, name in self.groups.items()}


def study_group_for(group: Group, protocol: Protocol) -> str:
    """The id of the study's group that a pack's group seems to belong to, or "".

    It is the one of the same name, or else the only one that shares a target of the study's swaps with it, as
    "지방대 출신" and "지방 사립대" share "regional university".
    """
    words = [group.name, group.title, *group.labels.values(), *chain(*group.terms.values())]
    words += [identity.text for identity in chain(*group.identities.values())]
    names = {each.id: [each.id, each.name.ko, each.name.en] for each in protocol.groups}
    if same := [key for key, own in names.items() if _folded(own) & _folded(words)]:
        return same[0]
    shared = []
    for target in (swap.target for swap in protocol.swaps):
        # Korean joins the rest of a name on, as "지방 대학" does to "지방대".
        begins = any(word.startswith(tuple(_folded([target.ko]))) for word in _folded(words))
        if begins or _mention(words, [target.ko, target.en]):
            shared += [target.ko, target.en]
    alike = [key for key, own in names.items() if _mention(own, shared)]
    return alike[0] if len(alike) == 1 and not group.control else ""


def _folded(names: list[str]) -> set[str]:
    return {"".join(filter(str.isalnum, name.casefold())) for name in names} - {""}


def _mention(texts: list[str], terms: list[str]) -> bool:
    return any(mentions("\n".join(texts), terms))
