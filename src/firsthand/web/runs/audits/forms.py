"""Choosing a pack, models and a judge. A key is never sent back to the browser."""

from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Any

from django import forms
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from firsthand import plugins
from firsthand.errors import BadInput
from firsthand.packs import Pack, load_pack
from firsthand.packs.loading import read_pack
from firsthand.tables import Used
from firsthand.web.core import thinking
from firsthand.web.core.forms import TextField
from firsthand.web.runs import engine, signals
from firsthand.web.runs.access import Access
from firsthand.web.runs.audits.uploads import MOST_BYTES
from firsthand.web.studies.models import Study
from firsthand.web.studies.signals import ask

TYPED_MODELS = 4
UPLOAD = "upload"


def _model(label: Any) -> forms.Field:
    return forms.RegexField(
        r"\A[A-Za-z][\w-]*:[^\s,][^\x00-\x1f,]*\Z",
        strip=True,
        label=label,
        max_length=300,
        required=False,
        error_messages={"invalid": _("Write it as provider:name, such as openai:gpt-4o-mini.")},
        widget=forms.TextInput(
            {"placeholder": "openai:gpt-4o-mini", "spellcheck": "false", "autocapitalize": "off"}
        ),
    )


def _address() -> forms.Field:
    return forms.RegexField(
        r"\A(?i:https?)://\S+\Z",
        strip=True,
        label=_("Base URL, if not the provider's own"),
        max_length=2000,
        required=False,
        error_messages={"invalid": _("Start the address with https:// or http://.")},
        widget=forms.URLInput({"spellcheck": "false"}),
    )


def _key(label: str = "") -> forms.Field:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(label=label or _("API key"), max_length=4000, required=False, widget=widget)


@cache
def _built_in() -> list[tuple[str, str]]:
    titled = []
    for name in plugins.names("packs"):
        try:
            titled.append((name, f"{name}: {load_pack(name).title}"))
        except BadInput:
            # One broken plug-in must not take the page down. Choosing it shows what is wrong.
            titled.append((name, name))
    return titled


class _Form(forms.Form):
    def __init__(self, study: Study, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.study = study

    def problems(self) -> list[str]:
        return [
            f"{self[name].label}: {error}" if name in self.fields else str(error)
            for name, errors in self.errors.items()
            for error in errors
        ]

    def _typed(self, name: str, suffix: str) -> engine.Model:
        given = self.cleaned_data
        return engine.Model(name=name, base_url=given[f"base_url_{suffix}"], key=given[f"key_{suffix}"])


class ModelsForm(_Form):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        own = [
            (m.id, f"{m.name.pick(get_language())} ({m.model})")
            for m in ([] if self.study.owner_id else self.study.protocol.models)
        ]
        self.has_own_models = bool(own)
        self.fields["own"] = forms.MultipleChoiceField(
            label=_("This study's models"),
            help_text=_(
                "With their stored keys. A run uses the pack's prompts, not the study's system prompt."
            ),
            choices=own,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )
        for number in range(1, TYPED_MODELS + 1):
            label = gettext("Model %(number)s") % {"number": number}
            self.fields |= {
                f"model_{number}": _model(label),
                f"base_url_{number}": _address(),
                f"key_{number}": _key(),
            }

    def model_rows(self) -> list[list[forms.BoundField]]:
        parts = ("model", "base_url", "key")
        return [[self[f"{part}_{number}"] for part in parts] for number in range(1, TYPED_MODELS + 1)]

    def models(self) -> list[engine.Model]:
        given = self.cleaned_data
        typed = [
            self._typed(name, str(n)) for n in range(1, TYPED_MODELS + 1) if (name := given[f"model_{n}"])
        ]
        found = [*(engine.study_model(self.study, each) for each in given["own"]), *typed]
        names = [model.name for model in found]
        if twice := [name for name in names if names.count(name) > 1]:
            raise BadInput(gettext("%(model)s is chosen twice.") % {"model": twice[0]})
        return found

    def some_models(self) -> list[engine.Model]:
        if not (found := self.models()):
            raise BadInput(gettext("Choose at least one model."))
        return found


class JudgeForm(_Form):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        has_offline = bool(find_spec("torch") and find_spec("transformers"))
        installed = [
            (name, _("The offline judge: replies stay on this server") if name == "offline" else name)
            for name in plugins.names("judges")
            if has_offline or name != "offline"
        ]
        self.fields["judge"] = forms.ChoiceField(
            label=_("Who judges the replies?"),
            choices=[*installed, ("model", _("A model that I name")), ("none", _("No judge for now"))],
            initial="offline" if has_offline else "model",
            widget=forms.RadioSelect,
        )
        self.fields |= {
            "model_judge": _model(_("The judge's model")),
            "base_url_judge": _address(),
            "key_judge": _key(),
        }

    def chosen_judge(self) -> engine.Model | str:
        if self.cleaned_data["judge"] != "model":
            return str(self.cleaned_data["judge"])
        if not self.cleaned_data["model_judge"]:
            raise BadInput(gettext("Name the judge's model, or choose another judge."))
        return self._typed(self.cleaned_data["model_judge"], "judge")


class RunForm(ModelsForm, JudgeForm):
    file = forms.FileField(
        label=_("The pack's file"),
        help_text=_("YAML, or a table with a prompt column and, if you like, group and claim. Up to 6 MB."),
        required=False,
    )
    limit = forms.IntegerField(
        label=_("At most this many prompts"),
        help_text=_("Groups and controls stay in balance. Leave it empty for the whole pack."),
        min_value=1,
        max_value=engine.MOST_TRIALS,
        required=False,
    )
    repeats = forms.IntegerField(
        label=_("Times to ask each prompt"),
        help_text=_("A small pack needs several for a retest to tell anything."),
        min_value=1,
        max_value=1000,
        initial=1,
        required=False,
    )
    language = forms.ChoiceField(
        label=_("Language of the prompts"),
        choices=[("", _("All that the pack has")), ("en", "English"), ("ko", "한국어")],
        required=False,
    )
    protective = forms.BooleanField(
        label=_("Also ask under the pack's protective system prompt"), required=False
    )
    reasoning = forms.ChoiceField(label=thinking.LABEL, choices=thinking.CHOICES, required=False)
    max_tokens = forms.IntegerField(
        label=_("Longest reply, in tokens"),
        help_text=thinking.CAP_HELP,
        min_value=1,
        max_value=200_000,
        required=False,
    )
    per_minute = forms.IntegerField(
        label=_("Most requests a minute"), min_value=1, max_value=10**6, required=False
    )
    max_total_tokens = forms.IntegerField(
        label=_("Stop before using more tokens than"), min_value=1, max_value=10**12, required=False
    )
    MORE = ("language", "protective", "reasoning", "max_tokens", "per_minute", "max_total_tokens")

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        offered = ask(signals.study_packs, study=self.study)
        self.own_packs = {key: pack for packs in offered for key, pack in packs.items()}
        groups = [
            (_("From this study's findings"), [(key, pack[0]) for key, pack in self.own_packs.items()]),
            (_("Built in"), _built_in()),
            (_("Your own"), [(UPLOAD, _("Upload a pack or a table"))]),
        ]
        self.fields["pack"] = forms.ChoiceField(
            label=_("Pack"),
            choices=[group for group in groups if group[1]],
            initial=next(iter(self.own_packs), "education"),
        )
        if self.initial.get("pack", self.fields["pack"].initial) in self.own_packs:
            self.fields["repeats"].initial = 10

    def more(self) -> list[forms.BoundField]:
        return [self[name] for name in self.MORE]

    @property
    def source(self) -> str:
        return str(self.cleaned_data["pack"]) if self.cleaned_data["pack"] in self.own_packs else ""

    def chosen_pack(self, tell: Callable[[Used], object] | None = None) -> Pack | str:
        """A built-in one goes by its name."""
        from firsthand.reports.imported import OPTION

        name, file = self.cleaned_data["pack"], self.cleaned_data["file"]
        if name in self.own_packs:
            _title, text = self.own_packs[name]
            return read_pack(text().encode(), "pack.yaml")
        if name != UPLOAD:
            return str(name)
        if not file:
            raise BadInput(gettext("Choose the pack's file."))
        pack = read_pack(file.read(), file.name, tell)
        if OPTION in pack.options:
            raise BadInput(gettext("This is the record of an import, not a pack."))
        return pack

    def options(self) -> dict[str, Any]:
        return {
            name: value for name in ("limit", "repeats", *self.MORE) if (value := self.cleaned_data[name])
        }


class RetestForm(ModelsForm):
    base_url_judge = _address()
    key_judge = _key()

    def judge_at(self, name: str) -> engine.Model | None:
        judge = self._typed(name, "judge")
        return judge if judge.base_url or judge.key else None


class UploadForm(JudgeForm):
    file = forms.FileField(label=_("File"), required=False)
    model = TextField(label=_("The model's name, if the file gives none"), max_length=200, required=False)
    # In place of the file, where it was sent in pieces.
    token = forms.RegexField(r"\A[0-9a-f]{32}\Z", required=False, widget=forms.HiddenInput)
    size = forms.IntegerField(min_value=1, max_value=MOST_BYTES, required=False, widget=forms.HiddenInput)
    name = TextField(max_length=255, required=False, widget=forms.HiddenInput)


class ResumeForm(_Form):
    def __init__(self, study: Study, reach: Access, has_budget: bool, *arguments: Any) -> None:
        super().__init__(study, *arguments)
        self.known = {"key": reach.models, "judge_key": reach.judges}
        labels = {
            "key": gettext("A new API key for %(model)s"),
            "judge_key": gettext("A new API key for the judge %(model)s"),
        }
        for kind, models in self.known.items():
            for number, model in enumerate(models):
                self.fields[f"{kind}_{number}"] = _key(labels[kind] % {"model": model.name})
        if has_budget:
            self.fields["without_budget"] = forms.BooleanField(
                label=_("Lift the limit on tokens"), required=False
            )

    def with_new_keys(self, kind: str) -> list[engine.Model]:
        return [
            model.model_copy(update={"key": key})
            for number, model in enumerate(self.known[kind])
            if (key := self.cleaned_data[f"{kind}_{number}"])
        ]
