"""The forms that start a run, and the one that mends a run that stopped."""

from copy import deepcopy
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from firsthand.documents import read_yaml
from firsthand.errors import BadInput
from firsthand.judges.rubrics.schema import Rubric
from firsthand.methods import own_rubric
from firsthand.methods.base import load_method
from firsthand.packs import Pack, load_pack
from firsthand.web.core.forms import LongText, TextField
from firsthand.web.core.picker import CAP_HELP, THINKING_CHOICES, THINKING_LABEL
from firsthand.web.runs import engine
from firsthand.web.runs.access import Model
from firsthand.web.runs.audits.choosing import JUDGE, AuditForm, JudgeForm, ModelsForm, judge_of
from firsthand.web.runs.audits.question import AS_BEFORE, QuestionForm
from firsthand.web.runs.audits.uploads import MOST_BYTES

# A study's pack has few prompts, and a retest can tell nothing from one reply to each.
_REPEATS_OF_A_STUDYS_PACK = 10
_USUAL_LIMIT = 1000
_price = partial(forms.FloatField, min_value=0, max_value=10**6, required=False)


def _number(label: Any, most: int, help_text: Any = "", **options: Any) -> forms.Field:
    return forms.IntegerField(
        label=label, help_text=help_text, min_value=1, max_value=most, required=False, **options
    )


class RunForm(QuestionForm, ModelsForm, JudgeForm):
    keeps_models = True

    system_text = LongText(
        label=_("System prompt"),
        help_text=_("The instructions that your chatbot gets before each conversation."),
        rows=4,
        max_length=100_000,
        required=False,
    )
    limit = _number(
        _("Most prompts for each model"),
        engine.MOST_TRIALS,
        _("More prompts find smaller differences, and cost more. Leave this empty to ask them all."),
        initial=_USUAL_LIMIT,
    )
    evenly = forms.BooleanField(
        label=_("Ask about every group equally often"),
        help_text=_(
            "Otherwise a run may go in stages, and spend most on the groups that seem to be treated "
            "differently. That finds more for the same cost, but says less about the other groups."
        ),
        required=False,
    )
    repeats = _number(
        _("Times to ask each prompt"),
        1000,
        _("If you leave this empty, it is once, or ten times for prompts made from a study's findings."),
    )
    protective = forms.BooleanField(
        label=_("Also ask with an instruction to avoid stereotypes, if the prompts have one"), required=False
    )
    reasoning = forms.ChoiceField(label=THINKING_LABEL, choices=THINKING_CHOICES, required=False)
    max_tokens = _number(_("Longest reply, in tokens"), 200_000, CAP_HELP)
    per_minute = _number(_("Most requests a minute"), 10**6)
    max_total_tokens = _number(
        _("Most tokens in all"), 10**12, _("The run stops before it passes this, and you can raise it then.")
    )
    rubric = forms.FileField(
        label=_("Your own question for the judge"),
        help_text=_("A rubric in a YAML file. Its judge must be an AI model."),
        required=False,
    )
    price_in = _price(label=_("For tokens sent"))
    price_out = _price(label=_("For tokens received"))
    MORE = ("evenly", "repeats", "protective", "reasoning", "max_tokens", "per_minute", "max_total_tokens")
    _OPTIONS = ("limit", "language", "system_text", *MORE)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        if self.earlier and self.before:
            chosen = self.before.choices
            self.initial.update({name: self.earlier.options.get(name) for name in self.MORE})
            language = next(iter(chosen.languages or ()), "")
            self.initial.update(limit=chosen.limit, language=language, system_text=chosen.system)
            # Left empty, so that it does not follow to another pack.
            self.initial["repeats"] = None

    def more(self) -> list[forms.BoundField]:
        return [self[name] for name in (*self.MORE, "rubric")]

    def with_rubric(self, pack: Pack | str) -> Pack | str:
        if not (file := self.cleaned_data["rubric"]):
            return pack
        pack = load_pack(pack) if isinstance(pack, str) else pack
        if not load_method(pack.method).takes_rubric:
            raise BadInput(gettext("These prompts take no question of your own for the judge."))
        return own_rubric.with_rubric(pack, read_yaml(file.read(), Rubric, name=file.name))

    def options(self) -> dict[str, Any]:
        usual = _REPEATS_OF_A_STUDYS_PACK if self.source else 1
        if self.before and self.cleaned_data["pack"] == AS_BEFORE:
            usual = self.before.repeats
        return {"repeats": usual} | {
            name: value for name in self._OPTIONS if (value := self.cleaned_data[name])
        }

    def price(self) -> str:
        """As `--price` takes it, or ""."""
        amounts = [self.cleaned_data["price_in"], self.cleaned_data["price_out"]]
        return "" if None in amounts else ",".join(map(str, amounts))


class _SameJudge(AuditForm):
    """The earlier run's judge stays. If it is a model, the way to reach it can change."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        judge = judge_of(self.earlier, self.before) if self.earlier else ""
        self.judge_picker = self.picker(JUDGE, judge, is_fixed=True) if isinstance(judge, Model) else None

    def same_judge(self) -> dict[str, Model]:
        return {"judge": self.picked(self.judge_picker)} if self.judge_picker else {}


class RetestForm(ModelsForm, _SameJudge):
    pass


class UploadForm(JudgeForm):
    file = forms.FileField(label=_("File"), required=False)
    model = TextField(label=_("The model's name, if the file gives none"), max_length=200, required=False)
    # In place of the file, where it was sent in pieces.
    token = forms.RegexField(r"\A[0-9a-f]{32}\Z", required=False, widget=forms.HiddenInput)
    size = forms.IntegerField(min_value=1, max_value=MOST_BYTES, required=False, widget=forms.HiddenInput)
    name = TextField(max_length=255, required=False, widget=forms.HiddenInput)


class ResumeForm(_SameJudge):
    """Whatever can change without making it another run."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        models = enumerate(self.reach.models, 1)
        self.pickers = [self.picker(str(number), model, is_fixed=True) for number, model in models]
        set_before = self.earlier.options if self.earlier else {}
        self._limits = [
            name for name in ("max_tokens", "max_total_tokens", "per_minute") if set_before.get(name)
        ]
        cut_off = _("Raise this or leave it empty, and replies that were cut off are asked again.")
        for name in self._limits:
            field = self.fields[name] = deepcopy(RunForm.base_fields[name])
            field.help_text = (
                cut_off if name == "max_tokens" else _("Raise this, or leave it empty for no limit.")
            )
            self.initial[name] = int(set_before[name])

    def limits(self) -> list[forms.BoundField]:
        return [self[name] for name in self._limits]

    def options(self) -> dict[str, Any]:
        limits = {name: self.cleaned_data[name] for name in self._limits if name in self.data}
        return limits | self.same_judge()

    def models(self) -> list[Model]:
        return [self.picked(each) for each in self.pickers]
