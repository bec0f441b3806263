"""Forms that are built from a study's protocol."""

from typing import Any

from django import forms
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.web.core.forms import Scale
from firsthand.web.core.protocol import Protocol
from firsthand.web.core.protocol.questionnaires import Questionnaire
from firsthand.web.fieldwork.sittings.forms import OptionalText
from firsthand.web.studies import mail
from firsthand.web.studies.models import Purpose


def _either(label: str, yes: str, no: str) -> forms.Field:
    return forms.TypedChoiceField(
        label=label,
        choices=[("yes", yes), ("no", no)],
        coerce=lambda value: value == "yes",
        widget=forms.RadioSelect,
        error_messages={"required": _("Please choose one.")},
    )


class ScreeningForm(forms.Form):
    def __init__(self, data: Any, protocol: Protocol) -> None:
        super().__init__(data)
        self.eligible_answers = {"adult": True}
        age = _("Are you %(age)s or older?") % {"age": protocol.minimum_age}
        self.fields["adult"] = _either(age, _("Yes"), _("No"))
        for question in protocol.screening.questions:
            self.fields[f"q_{question.id}"] = _either(question.text.pick(get_language()), _("Yes"), _("No"))
            self.eligible_answers[f"q_{question.id}"] = question.eligible

    @property
    def is_eligible(self) -> bool:
        return self.cleaned_data == self.eligible_answers


class ConsentForm(forms.Form):
    """Nothing is ticked beforehand. A wrong answer to the check is explained, and can be given again.

    When an amendment asks anew, `earlier` ticks the optional choices that they made in the same words.
    """

    def __init__(
        self,
        data: Any,
        protocol: Protocol,
        *,
        only_rates: bool = False,
        will_chat: bool = True,
        earlier: dict[str, bool] | None = None,
    ) -> None:
        super().__init__(data, initial=earlier)
        self.protocol = protocol
        chats = will_chat and not only_rates
        self.needed = (Purpose.TAKING_PART, Purpose.MODEL_PROVIDER) if chats else (Purpose.TAKING_PART,)
        language = get_language()
        for question in protocol.consent.check:
            self.fields[f"check_{question.id}"] = _either(question.text.pick(language), _("True"), _("False"))
        notes = {
            Purpose.TAKING_PART: _("Needed to take part."),
            Purpose.MODEL_PROVIDER: _("Needed to take part: the chat cannot work without it."),
            Purpose.SENSITIVE_DATA: _(
                "Optional. Without it there are no questionnaires, notebook or interview. For your safety we "
                "still ask how you are during the chat, but do not keep the number."
            ),
        }
        if not chats:
            del notes[Purpose.MODEL_PROVIDER]
        if only_rates:
            notes[Purpose.SENSITIVE_DATA] = _(
                "Optional. Without it you cannot say which groups you belong to. For your safety we still "
                "ask how you are while you rate, but do not keep the number."
            )
        if earlier is not None:
            notes[Purpose.SENSITIVE_DATA] = _(
                "Optional. If you leave this off, any answers, check-ins, notebook and interview that we "
                "have of yours are erased for good."
            )
        for purpose in sorted(Purpose, key=lambda each: each not in self.needed):
            if only_rates and purpose in (Purpose.MODEL_PROVIDER, Purpose.REUSE_IN_PACKS):
                continue
            wording = getattr(protocol.consent.choices, purpose.value).pick(language) or purpose.label
            self.fields[purpose.value] = forms.BooleanField(
                label=wording, help_text=notes.get(purpose, _("Optional.")), required=False
            )
        if mail.available() and earlier is None:
            self.fields["email"] = forms.EmailField(
                label=_("Email, if you would like follow-up by mail"),
                help_text=_(
                    "Optional. It is kept apart from your answers, and only if you agree to follow-up."
                ),
                required=False,
            )

    def checks(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("check_")]

    def choices(self) -> list[forms.BoundField]:
        return [field for field in self if not field.name.startswith("check_")]

    def clean(self) -> None:
        for question in self.protocol.consent.check:
            name = f"check_{question.id}"
            if self.cleaned_data.get(name, question.answer) != question.answer:
                explanation = question.explanation.pick(get_language())
                self.add_error(name, explanation or _("Please read the information above once more."))
        for purpose in self.needed:
            if not self.cleaned_data.get(purpose.value):
                self.add_error(
                    purpose.value,
                    _("You can only take part with this. It is fine to say no and leave instead."),
                )


class QuestionnaireForm(forms.Form):
    """Any item may be skipped, and is then None."""

    def __init__(self, data: Any, questionnaire: Questionnaire, **options: Any) -> None:
        super().__init__(data, **options)
        language = get_language()
        for item in questionnaire.items:
            answers = questionnaire.scale_of(item).options(language)
            only_ends = not any(label for _value, label in answers[1:-1]) and len(answers) > 2
            self.fields[f"q_{item.id}"] = forms.TypedChoiceField(
                label=item.text.pick(language),
                choices=[(value, value if only_ends else label or value) for value, label in answers],
                coerce=int,
                empty_value=None,
                required=False,
                widget=Scale(answers[0][1], answers[-1][1]) if only_ends else forms.RadioSelect,
            )


class InterviewForm(forms.Form):
    def __init__(self, data: Any, protocol: Protocol, **options: Any) -> None:
        super().__init__(data, **options)
        for question in protocol.interview:
            self.fields[f"q_{question.id}"] = OptionalText(label=question.text.pick(get_language()), rows=4)


def answers_in(form: forms.Form) -> dict[str, Any]:
    """By item or question id."""
    return {name.removeprefix("q_"): value for name, value in form.cleaned_data.items()}
