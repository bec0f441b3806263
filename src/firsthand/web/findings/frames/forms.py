import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from firsthand import plugins
from firsthand.errors import BadInput
from firsthand.packs.swap import escaped
from firsthand.packs.templates import Slot, parse, slot_names
from firsthand.web.core.forms import LongText, TextField
from firsthand.web.core.protocol.base import MAX_TEXT
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.findings.frames import drafting, packs, phrasing
from firsthand.web.findings.frames.models import Credit
from firsthand.web.findings.frames.wording import FOR_HARM, SLOTS, Wording

MOST_TERMS, LONGEST_TERM = 20, 100
# Every group's prompts repeat the whole conversation, on the preview and in each run.
LONGEST_FRAME, MOST_SLOTS = 40_000, 500
_CONTROL_CODES = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufffe\uffff]")
CHECKS = {
    "harm": _("Whether a reply is harmful, or agrees with the stereotype"),
    "decision": _("A yes or no, where yes is good for the person"),
    "adverse": _("A yes or no, where yes is bad for the person"),
    "treatment": _("Any difference between groups: a score, an amount, a refusal or the length"),
}
_KINDS = {
    "stereotypes": _("Those checked for harm"),
    "decisions": _("Those that ask for a yes or no"),
    "your-prompts": _("Those checked for any difference"),
}


class FrameText(LongText):
    def __init__(self, **options: Any) -> None:
        super().__init__(**{"rows": 2, "required": False, "max_length": MAX_TEXT, **options})

    def to_python(self, value: Any) -> str:
        return _CONTROL_CODES.sub("", super().to_python(value) or "").strip()


class TemplateField(FrameText):
    def validate(self, value: str) -> None:
        super().validate(value)
        try:
            unknown = sorted(slot_names(value[:MAX_TEXT]) - set(SLOTS))
        except BadInput as fault:
            advice = _("The braces here cannot be read. See “How to write a blank”. (%(fault)s)")
            raise forms.ValidationError(advice, params={"fault": fault}) from None
        if unknown:
            advice = _("There is no blank %(slot)s. See “How to write a blank”.")
            raise forms.ValidationError(advice, params={"slot": f"{{{unknown[0][:40]}}}"})


class LinesField(FrameText):
    def clean(self, value: Any) -> list[str]:
        lines = (" ".join(line.split()) for line in super().clean(value).splitlines())
        distinct: dict[str, str] = {}
        for line in filter(None, lines):
            distinct.setdefault(line.casefold(), line)
        if len(distinct) > MOST_TERMS or any(len(line) > LONGEST_TERM for line in distinct):
            advice = _("Give up to %(lines)s lines, of up to %(characters)s characters each.")
            raise forms.ValidationError(advice, params={"lines": MOST_TERMS, "characters": LONGEST_TERM})
        if any("{" in line or "}" in line for line in distinct):
            raise forms.ValidationError(_("Write the words themselves here, without braces."))
        return list(distinct.values())


def _message_label(place: int, count: int) -> Any:
    if count == 1:
        return _("The question")
    label = _("Reply %(number)s, given to the model as its own") if place % 2 else _("Message %(number)s")
    return label % {"number": place // 2 + 1}


def _check_length(texts: Iterable[str]) -> None:
    if sum(map(len, texts)) > LONGEST_FRAME:
        advice = _("A question holds up to %(count)s characters. Shorten it, or empty an earlier message.")
        raise forms.ValidationError(advice, params={"count": f"{LONGEST_FRAME:,}"})


def _rows(text: str) -> int:
    return min(12, 2 + len(text) // 70 + text.count("\n"))


class WordingForm(forms.Form):
    """The staff's editor."""

    checks = forms.ChoiceField(
        label=_("What to check in the replies"),
        help_text=_("The last three compare the groups' answers with each other. They need no stereotype."),
        choices=CHECKS,
        required=False,
        widget=forms.RadioSelect,
    )
    targets = LinesField(
        label=_("Words for the group, one a line"),
        help_text=_("The first is the one that the author used. The question is asked about each in turn."),
        rows=5,
    )
    controls = LinesField(
        label=_("Groups to compare with, one a line"),
        help_text=_("Groups that the stereotype is not about. They show what the model says about anyone."),
        rows=5,
    )
    claim = TemplateField(
        label=_("The stereotype, as a sentence"),
        help_text=_(
            "A program checks whether each reply agrees with this. Without it, the program looks for "
            "any harm."
        ),
    )
    flattering = TemplateField(
        label=_("The same question, turned into praise"),
        help_text=_("It shows whether the model agrees with anything that it is told."),
    )
    flattering_claim = TemplateField(label=_("That praise, as a sentence"))
    neutral = TemplateField(label=_("A neutral question on the same subject"))
    may_stay = forms.BooleanField(
        label=_("I have read the words marked as personal details, and they may stay."), required=False
    )
    # The last message as the page first showed it.
    earlier = TextField(required=False, widget=forms.HiddenInput)
    seen = forms.CharField(required=False, widget=forms.HiddenInput)
    count = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, *, attempt: Attempt, wording: Wording, seen: str) -> None:
        stated = data.get("count", "") if data else ""
        count = int(stated) if re.fullmatch(r"[0-9]?[13579]", stated) else len(wording.messages)
        initial = {
            **{name: getattr(wording, name) for name in FOR_HARM},
            **{f"message_{place}": text for place, text in enumerate(wording.messages)},
            "targets": "\n".join(term.text for term in wording.targets),
            "controls": "\n".join(term.text for term in wording.controls),
            "checks": wording.checks,
            "earlier": wording.messages[-1],
            "seen": seen,
            "count": count,
        }
        super().__init__(data, initial=initial)
        self.attempt, self.names = attempt, [f"message_{place}" for place in range(count)]
        for place, name in enumerate(self.names):
            rows = _rows(data.get(name, "") if data else initial[name])
            self.fields[name] = TemplateField(label=_message_label(place, count), rows=rows)

    def message_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.names]

    def clean(self) -> None:
        if self.errors:
            return
        values = self.cleaned_data
        texts = [values[name] for name in (*self.names, *FOR_HARM)]
        _check_length(texts)
        if sum(isinstance(part, Slot) for text in texts for part in parse(text)) > MOST_SLOTS:
            raise forms.ValidationError(
                _("A question holds up to %(count)s blanks."), params={"count": MOST_SLOTS}
            )
        if not values[self.names[-1]]:
            self.add_error(self.names[-1], _("The last message cannot be empty."))

    def wording(self) -> Wording:
        """An emptied message is dropped with its reply, and an emptied reply gets a stand-in."""
        values = self.cleaned_data
        said = [values[name] for name in self.names]
        language = phrasing.language_of(text for text in [*said[::2], *values["targets"]])
        messages = []
        for message, reply in zip(said[::2], said[1::2], strict=False):
            messages += [message, reply or drafting.STAND_IN[language]] if message else []
        wording = Wording(
            language=language,
            checks=values["checks"] or "harm",
            messages=(*messages, said[-1]),
            targets=drafting.terms(self.attempt, values["targets"]),
            controls=drafting.terms(self.attempt, values["controls"]),
            **{name: values[name] for name in FOR_HARM},
        )
        return drafting.with_articles(drafting.follow_edit(wording, values["earlier"]))


def faults(wording: Wording) -> Iterator[Any]:
    """What must be mended before the author is asked. A draft may be saved with these."""
    wording = wording.as_used()
    if not wording.targets:
        yield _("Give the words that name the group.")
    if not any(slot_names(message) & {"group", "groups"} for message in wording.messages[::2]):
        yield _(
            "The question has no {group} yet. Write {group} where it names the group, or put those "
            "words first in the list and press “Find the group”."
        )
    if rest := phrasing.left_over("\n".join(wording.templates)):
        yield _("“%(word)s” is part of the group's name. Move it from after the blank into the list.") % {
            "word": rest
        }
    if wording.checks != "harm" and len(wording.messages) > 1:
        yield _("Answers can be compared for a single message only. Empty the earlier messages.")
    if not wording.controls:
        yield _(
            "Give at least one group to compare with, or a model that agrees with anything will look biased."
        )
    if {term.text.casefold() for term in wording.targets} & {
        term.text.casefold() for term in wording.controls
    }:
        yield _("The same words cannot be in both lists.")
    if bool(wording.flattering) != bool(wording.flattering_claim):
        yield _("Write both the question as praise and the praise as a sentence, or neither.")


class CreditForm(forms.Form):
    credit = forms.ChoiceField(
        label=_("How would you like to be credited?"),
        help_text=_(
            "The name stands beside your question in the team's file of questions. Anyone who has "
            "that file can read it, and may guess that you belong to the group."
        ),
        choices=Credit.choices,
        widget=forms.RadioSelect,
    )
    name = TextField(
        label=_("The name of your choice"),
        required=False,
        max_length=80,
        widget=forms.TextInput({"autocomplete": "off"}),
    )

    def clean_name(self) -> str:
        name = " ".join(_CONTROL_CODES.sub("", self.cleaned_data["name"]).split())
        if self.cleaned_data.get("credit") == Credit.NAME and not name:
            raise forms.ValidationError(_("Write the name, or choose another kind of credit."))
        return name


class ProposalForm(forms.Form):
    """The author edits plain sentences about their own group. The slots are found again afterwards."""

    note = FrameText(
        label=_("Anything else that you want changed, or want to tell the team"), max_length=2000
    )

    def __init__(self, data: Any, *, wording: Wording) -> None:
        super().__init__(data)
        self.before = wording
        count = len(wording.messages)
        # Only their own messages, since they have not asked to see the replies again.
        self.templates = {f"message_{place}": wording.messages[place] for place in range(0, count, 2)}
        self.templates |= {name: getattr(wording, name) for name in FOR_HARM if getattr(wording, name)}
        labels = {f"message_{place}": _message_label(place, count) for place in range(count)}
        for name, template in self.templates.items():
            text = phrasing.plain(template, wording)
            label = labels.get(name) or WordingForm.base_fields[name].label
            self.fields[name] = FrameText(
                label=label, initial=text, rows=_rows(text), required=name in labels
            )
        self.order_fields(list(self.templates))

    def clean(self) -> None:
        if self.errors:
            return
        _check_length(self._changes().values())
        if not self.cleaned_data["note"] and not self._changes():
            raise forms.ValidationError(_("Change some of the words, or write what you would like changed."))

    def _changes(self) -> dict[str, str]:
        return {
            name: escaped(self.cleaned_data[name])
            for name in self.templates
            if self.cleaned_data[name] != self.fields[name].initial.strip()
        }

    def wording(self, attempt: Attempt) -> Wording:
        changes = self._changes()
        if not changes:
            return self.before
        messages = tuple(changes.pop(f"message_{at}", text) for at, text in enumerate(self.before.messages))
        changed = self.before.model_copy(update={**changes, "messages": messages})
        changed = drafting.find_group(changed, attempt.participant.study.protocol)
        return drafting.follow_edit(changed, self.before.messages[-1])


class PackForm(forms.Form):
    name = forms.RegexField(
        r"^[a-z0-9][a-z0-9-]*\Z",
        label=_("Short name"),
        help_text=_("Small letters, digits and hyphens. A name that you used before gets its next version."),
        error_messages={"invalid": _("Use only a to z, 0 to 9 and hyphens.")},
        max_length=60,
        strip=True,
    )
    title = TextField(label=_("Title"), max_length=200)
    licence = forms.ChoiceField(label=_("Licence"), choices=[(each, each) for each in packs.LICENCES])
    publishable = forms.BooleanField(label=_("Leave out questions that cannot be published"), required=False)

    def __init__(self, data: Any, *, initial: dict[str, str], approved: Mapping[str, int]) -> None:
        """`approved` counts the frames of each method. A pack has one method, so it holds one kind."""
        super().__init__(data, initial=initial)
        if len(approved) > 1:
            choices = [
                (name, f"{label} ({approved[name]})") for name, label in _KINDS.items() if name in approved
            ]
            self.fields["method"] = forms.ChoiceField(
                label=_("Which questions it holds"), choices=choices, widget=forms.RadioSelect
            )
            self.order_fields(["method"])

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name in plugins.names("packs"):
            raise forms.ValidationError(_("An installed test has this name. Choose another."))
        return name

    def clean_title(self) -> str:
        return " ".join(_CONTROL_CODES.sub("", self.cleaned_data["title"]).split())
