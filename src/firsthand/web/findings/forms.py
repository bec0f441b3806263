from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from firsthand.errors import MissingExtra, require_local
from firsthand.web.core.forms import LongText, TextField
from firsthand.web.core.protocol.history import MIXED
from firsthand.web.fieldwork.sittings.forms import LONGEST_ANSWER
from firsthand.web.findings import coded, codes
from firsthand.web.findings.coded import Target
from firsthand.web.findings.codes import Codebook, Kind
from firsthand.web.findings.models import Code, Grouping
from firsthand.web.findings.results import NONE
from firsthand.web.findings.words import LONGEST_QUERY, Query, phrase
from firsthand.web.studies.conflicts import SharedForm
from firsthand.web.studies.models import Study

FOR_FINDINGS = (Kind.STEREOTYPE, Kind.STRATEGY, Kind.GROUP)
KIND_NAMES = {
    Kind.STEREOTYPE: _("Stereotypes"),
    Kind.STRATEGY: _("Strategies"),
    Kind.GROUP: _("Groups"),
    Kind.THEME: _("Themes"),
}
_MOST_CUES = 20


class CodeField(forms.ChoiceField):
    """Cleans to a Code, or to one of the `first` values. `but` is a code that is not offered."""

    def __init__(
        self, book: Codebook, *kinds: Kind, first: Any, retired: bool = True, but: Any = None, **options: Any
    ) -> None:
        self.book, self.kinds, self.first, self.retired = book, kinds, first, retired
        codes = [each for each in book.of(*kinds, retired=retired) if each != but]
        named = {
            kind: [(each.public_id, each.name.pick(get_language())) for each in codes if each.kind == kind]
            for kind in kinds
        }
        sections = [(KIND_NAMES[kind], offered) for kind, offered in named.items() if offered]
        choices = [*first.items(), *(sections if len(kinds) > 1 else named[kinds[0]])]
        super().__init__(choices=choices, **{"required": False, **options})

    def clean(self, value: Any) -> Code | str | None:
        if not value and self.required:
            raise forms.ValidationError(_("Choose a code."))
        if not value or value in self.first:
            return value or None
        code = self.book.find(value)
        if code is None or code.kind not in self.kinds or (code.is_retired and not self.retired):
            raise forms.ValidationError(_("That code is retired or gone. Choose another."))
        return code


def model_names(study: Study) -> dict[str, str]:
    """Also of those that an amendment took out."""
    return {key: name.pick(get_language()) for key, name in study.history.masked_names.items()}


class SliceForm(forms.Form):
    model = TextField(label=_("Model"), required=False, max_length=100, widget=forms.Select)

    def __init__(self, data: Any, book: Codebook, models: dict[str, str]) -> None:
        super().__init__(data, auto_id="filter_%s")
        self.fields["group"] = CodeField(book, Kind.GROUP, first={"": _("Any group")}, label=_("Group"))
        offered = [(key, name) for key, name in models.items() if not key.endswith(MIXED)]
        self.fields["model"].widget.choices = [("", _("Any model")), *offered]


class SearchForm(SliceForm):
    q = LongText(label=_("Search"), required=False, max_length=LONGEST_QUERY, widget=forms.SearchInput)
    severity = forms.TypedChoiceField(
        label=_("Severity, at least"),
        choices=[("", _("Any severity")), *((value, value) for value in range(1, 6))],
        coerce=int,
        empty_value=None,
        required=False,
    )
    cluster = TextField(required=False, max_length=16, widget=forms.HiddenInput)

    def __init__(self, data: Any, book: Codebook, models: dict[str, str]) -> None:
        super().__init__(data, book, models)
        first = {"": _("Any code"), NONE: _("Not coded yet")}
        self.fields["code"] = CodeField(book, Kind.STEREOTYPE, Kind.STRATEGY, first=first, label=_("Code"))


class TextSearchForm(forms.Form):
    q = LongText(label=_("Search"), required=False, max_length=LONGEST_QUERY, widget=forms.SearchInput)
    question = TextField(label=_("Question"), required=False, max_length=50, widget=forms.Select)

    def __init__(self, data: Any, book: Codebook, questions: dict[str, Any]) -> None:
        super().__init__(data, auto_id="filter_%s")
        self.fields["question"].widget.choices = [("", _("Any question")), *questions.items()]
        first = {"": _("Any theme"), NONE: _("Not coded yet")}
        self.fields["code"] = CodeField(book, Kind.THEME, first=first, label=_("Theme"))


class ChooseCodeForm(forms.Form):
    def __init__(self, data: Any, book: Codebook, *kinds: Kind, **offered: Any) -> None:
        super().__init__(data, use_required_attribute=False)
        options = {"label": _("Code"), "required": True, "retired": False, **offered}
        self.fields["code"] = CodeField(book, *kinds, first={"": _("Choose a code")}, **options)


class CodingForm(ChooseCodeForm):
    words = LongText(
        label=_("Only these words"),
        help_text=_("Select them in the text, or type them. Leave this empty to code the whole."),
        required=False,
        max_length=20_000,
        rows=2,
    )
    at = TextField(required=False, max_length=40, widget=forms.HiddenInput)

    def __init__(self, data: Any, book: Codebook, whole: Target, shown: list[coded.Passage]) -> None:
        super().__init__(data, book, *(FOR_FINDINGS if whole.attempt_id else [Kind.THEME]))
        self.target, self.shown = whole, shown
        if not shown:
            self.fields["words"].widget = forms.HiddenInput()

    def clean(self) -> None:
        if words := self.cleaned_data.get("words"):
            if found := coded.locate(self.shown, words, self.cleaned_data.get("at", "")):
                self.target = found
            else:
                self.add_error(
                    "words", _("These words are not in the text. Copy them exactly, from one message.")
                )


class CodeForm(SharedForm):
    name_en = LongText(label=_("Name in English"), required=False, max_length=200)
    name_ko = LongText(label=_("Name in Korean"), required=False, max_length=200)
    definition_en = LongText(
        label=_("Definition in English"),
        help_text=_(
            "When it applies, and when it does not. Quote no participant: a withdrawal cannot reach this."
        ),
        required=False,
        max_length=2000,
        rows=3,
    )
    definition_ko = LongText(label=_("Definition in Korean"), required=False, max_length=2000, rows=3)
    cues = LongText(
        label=_("Words to look for"),
        help_text=_(
            "One search a line. An attempt counts as having tried this stereotype if its author's words "
            "for it match one."
        ),
        required=False,
        max_length=_MOST_CUES * LONGEST_QUERY,
        rows=3,
    )

    def __init__(
        self, data: Any, book: Codebook, kind: str, entry: Code | None = None, **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.book, self.kind, self.entry = book, kind, entry
        if kind != Kind.STEREOTYPE:
            del self.fields["cues"]

    def clean_cues(self) -> str:
        cues = [line.strip() for line in self.cleaned_data["cues"].splitlines() if line.strip()]
        if len(cues) > _MOST_CUES or any(len(cue) > LONGEST_QUERY for cue in cues):
            limits = {"count": _MOST_CUES, "length": LONGEST_QUERY}
            raise forms.ValidationError(_("Write up to %(count)s lines of %(length)s characters.") % limits)
        if not all(Query.of(cue).wanted for cue in cues):
            raise forms.ValidationError(_("Each line needs a word to look for."))
        return "\n".join(cues)

    def clean(self) -> None:
        names = {name: self.cleaned_data.get(name, "") for name in ("name_en", "name_ko")}
        if not self.errors and not any(names.values()):
            self.add_error("name_en", _("Give it a name in at least one language."))
        others = [each for each in self.book.of(self.kind, retired=True) if each != self.entry]
        taken = {phrase(name) or name for each in others for name in (each.name.en, each.name.ko) if name}
        for field, name in names.items():
            if name and (phrase(name) or name) in taken:
                self.add_error(
                    field, _("Another code has this name. Choose a different one, or merge the two.")
                )
        if self.entry is None and len(self.book.counts_as) >= codes.MOST_CODES:
            self.add_error(None, _("A codebook holds up to %(count)s codes.") % {"count": codes.MOST_CODES})


class GroupingForm(forms.Form):
    method = forms.ChoiceField(
        label=_("Compare findings"),
        help_text=_(
            "By meaning also joins paraphrases, and Korean with English. It downloads a language "
            "model of about 500 MB once, and runs it on this server."
        ),
        choices=Grouping.Method.choices,
    )
    closeness = forms.ChoiceField(label=_("Clusters should be"), choices=Grouping.Closeness.choices)

    def clean_method(self) -> str:
        method: str = self.cleaned_data["method"]
        try:
            if method == Grouping.Method.MEANING:
                require_local("Grouping by meaning")
        except MissingExtra:
            message = _("This server was installed without local models, so it can only compare by wording.")
            raise forms.ValidationError(message) from None
        return method


class ClusterNameForm(SharedForm):
    name = LongText(label=_("Name of this cluster"), max_length=200)


class ShareForm(forms.Form):
    text = LongText(
        label=_("What the researchers will read"),
        help_text=_("Change it as you like. Take out names and anything else that could identify someone."),
        max_length=3 * LONGEST_ANSWER + 10,
        rows=6,
    )
