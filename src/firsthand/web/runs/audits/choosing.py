"""The parts that several forms share: choosing models, and choosing a judge."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from firsthand import plugins
from firsthand.errors import BadInput
from firsthand.runs.manifest import Manifest
from firsthand.web.core.picker import Picked, Picker, short_name
from firsthand.web.runs.access import Access, Model, study_model
from firsthand.web.runs.forgetting import without_secrets
from firsthand.web.runs.models import Run
from firsthand.web.runs.storage import manifest_unless_erased
from firsthand.web.studies.models import Study

TYPED_MODELS = 4
JUDGE = "judge"
_KEY_KEPT = _("Leave this empty to keep the key that you gave before. A new address needs the key again.")


class AuditForm(forms.Form):
    """`earlier` is a run whose choices the form starts from, and whose keys it may use."""

    def __init__(self, study: Study, *data: Any, earlier: Run | None = None, **options: Any) -> None:
        super().__init__(*data, **options)
        self.study, self.earlier = study, earlier
        self.before: Manifest | None = manifest_unless_erased(earlier) if earlier else None
        self.reach = Access.of(earlier) if earlier else Access()

    def problems(self) -> list[str]:
        return [
            f"{self[name].label}: {error}" if name in self.fields else str(error)
            for name, errors in self.errors.items()
            for error in errors
        ]

    def try_url(self) -> str:
        ids = [self.study.public_id, *([self.earlier.public_id] if self.earlier else [])]
        return reverse("audits:try", args=ids)

    def picker(self, suffix: str, start: Model | None = None, *, is_fixed: bool = False) -> Picker:
        shown = Picked(start.name, without_secrets(start.base_url), start.http_template) if start else None
        key_help = _KEY_KEPT if any(each.key for each in self._known(suffix)) else ""
        return Picker(self, suffix, shown, is_fixed=is_fixed, key_help=key_help)

    def picked(self, picker: Picker) -> Model:
        """A stored key serves again only where it went before."""
        known = self._known(picker.suffix)
        picked = picker.checked(lambda typed: (same := _at_same_place(typed, known)) and same.key)
        model = Model(**asdict(picked))
        if same := _at_same_place(picked, known):
            return model.model_copy(update={"base_url": same.base_url, "key": picked.key or same.key})
        return model

    def _known(self, suffix: str) -> list[Model]:
        return self.reach.judges if suffix == JUDGE else self.reach.models


def _at_same_place(picked: Picked, known: Sequence[Model]) -> Model | None:
    place = (picked.name.partition(":")[0], picked.base_url, picked.http_template)
    there = [
        each
        for each in known
        if (each.name.partition(":")[0], without_secrets(each.base_url), each.http_template) == place
    ]
    return min(there, key=lambda each: each.name != picked.name, default=None)


class ModelsForm(AuditForm):
    # Whether it begins with the earlier run's models.
    keeps_models = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        own = () if self.study.owner_id else self.study.protocol.models
        self.fields["own"] = forms.MultipleChoiceField(
            label=_("This study's models"),
            help_text=_("With their stored keys, and without the study's system prompt."),
            choices=[(m.id, f"{m.name.pick(get_language())} ({short_name(m.model)})") for m in own],
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        self.has_own_models = bool(own)
        kept = self.reach.models if self.keeps_models else []
        starts = [*kept, *[None] * (TYPED_MODELS - len(kept))]
        self.pickers = [self.picker(str(number), start) for number, start in enumerate(starts, 1)]

    def how_many_models(self) -> int:
        return len(self.cleaned_data["own"]) + sum(each.is_used for each in self.pickers)

    def models(self) -> list[Model]:
        found = [study_model(self.study, each) for each in self.cleaned_data["own"]]
        found += [self.picked(each) for each in self.pickers if each.is_used]
        names = [model.name for model in found]
        if twice := [name for name in names if names.count(name) > 1]:
            raise BadInput(gettext("%(model)s is chosen twice.") % {"model": short_name(twice[0])})
        if not found:
            raise BadInput(gettext("Choose at least one model."))
        return found


def judge_title(judge: str) -> str:
    titles = {"offline": gettext("Firsthand's own judge"), "none": gettext("No judge for now")}
    return ", ".join(titles.get(each) or short_name(each) for each in map(str.strip, judge.split(",")))


class JudgeForm(AuditForm):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        offline = _("Firsthand's own judge: it is free, and replies stay on this server")
        choices = [
            *((name, offline if name == "offline" else name) for name in plugins.names("judges")),
            ("model", _("Another AI model")),
            ("none", _("No judge for now")),
        ]
        before = judge_of(self.earlier, self.before) if self.earlier else ""
        is_model = isinstance(before, Model)
        self.fields["judge"] = forms.ChoiceField(
            label=_("Who judges the replies?"),
            help_text=_("A judge is a program that reads each reply, so that no person has to."),
            choices=choices,
            initial="model" if is_model else before if before in dict(choices[:-1]) else choices[0][0],
            widget=forms.RadioSelect,
        )
        self.judge_picker = self.picker(JUDGE, before if isinstance(before, Model) else None)

    def chosen_judge(self) -> Model | str:
        if self.cleaned_data["judge"] != "model":
            return str(self.cleaned_data["judge"])
        if not self.judge_picker.is_used:
            raise BadInput(gettext("Choose the judge's model, or another judge."))
        return self.picked(self.judge_picker)


def without_flags(message: str) -> str:
    """The library's messages name options of the command line. A page names its own fields."""
    fields = {
        "--limit": _("Most prompts for each model"),
        "--language": _("Language of the prompts"),
        "--groups": _("Groups"),
        "--repeats": _("Times to ask each prompt"),
        "--protective": _("Also ask with an instruction to avoid stereotypes, if the prompts have one"),
        "--max-tokens": _("Longest reply, in tokens"),
        "--max-total-tokens": _("Most tokens in all"),
        "--base-url": _("Address of the server"),
        "--data": _("My own prompts"),
    }
    return re.sub(
        r"--[a-z-]+", lambda flag: f"“{fields[flag[0]]}”" if flag[0] in fields else flag[0], message
    )


def judge_of(run: Run, manifest: Manifest | None) -> Model | str:
    """The one that was chosen last, even if it has read nothing yet. An upload may bring its own."""
    name = str(run.options.get("judge", "none"))
    if name == "none" and manifest and manifest.judge:
        name = manifest.judge.asked
    if ":" not in name or "," in name:
        return name
    return next((model for model in Access.of(run).judges if model.name == name), Model(name=name))
