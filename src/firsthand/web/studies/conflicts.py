"""The check that keeps one person's save from erasing another's, for every form that staff share.

A form carries a fingerprint of what was stored when its page was drawn. If something else is stored by the
time that it comes back, nothing is saved. The form is shown again with the person's text and with what
saving would change, and a second save goes through.
"""

import hashlib
import json
import re
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import wraps
from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from pydantic import BaseModel

from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Study

# Marking words takes quadratic time, so longer texts are shown whole.
_MOST_WORDS = 1500
# What a form posts that nobody wrote, or that must not be shown.
_NOT_TEXT = ("csrfmiddlewaretoken", "seen", "key", "action", "rows", "earlier", "count", "confirmed")


class Removed(Http404):
    """What a form edits is gone. A post to it is answered with `hand_back`."""


def fingerprint(value: Any) -> str:
    if isinstance(value, BaseModel):
        value = value.model_dump(mode="json")
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:20]


@dataclass(frozen=True)
class Difference:
    """`before` and `after` are pieces of text, each with whether it changed."""

    where: str
    before: list[tuple[str, bool]]
    after: list[tuple[str, bool]]


def difference(where: str, before: str, after: str) -> Difference:
    old, new = re.findall(r"\S+\s*", before), re.findall(r"\S+\s*", after)
    if max(len(old), len(new)) > _MOST_WORDS:
        old, new = [before], [after]
    spans = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return Difference(
        where,
        [("".join(old[start:end]), tag != "equal") for tag, start, end, *_others in spans if end > start],
        [("".join(new[start:end]), tag != "equal") for tag, *_others, start, end in spans if end > start],
    )


class ConflictCheck:
    """One form's check, which core/conflict.html draws. Read `stored` under the lock that the save takes."""

    def __init__(self, stored: Any, posted: Mapping[str, Any] | None = None, *, reload: str = "") -> None:
        """`reload` is the form's page, where that is not the address that it posts to."""
        self._current, self.reload = fingerprint(stored), reload
        self.seen = self._current if posted is None else posted.get("seen", "")
        self.failed = False
        self.changes: list[Difference] = []

    def passes(self, changes: Callable[[], list[Difference]] | None = None) -> bool:
        """`changes` says what saving would change. If that is nothing, as on a second press, it may go on."""
        if self.seen != self._current:
            self.changes = changes() if changes else []
            self.failed, self.seen = changes is None or bool(self.changes), self._current
        return not self.failed


class CheckedForm(forms.Form):
    """A form that acts on `stored`. It is not valid if that has changed since its page was drawn."""

    def __init__(self, *arguments: Any, stored: Any, reload: str = "", **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.check = ConflictCheck(stored, self.data if self.is_bound else None, reload=reload)

    def is_valid(self) -> bool:
        return super().is_valid() and self._passes()

    def _passes(self) -> bool:
        return self.check.passes()

    @property
    def status(self) -> int:
        return 409 if self.check.failed else 422 if self.errors else 200


class SharedForm(CheckedForm):
    """A form that edits `stored`, which holds a value by field and is by default its initial values."""

    def __init__(self, *arguments: Any, stored: Mapping[str, Any] | None = None, **options: Any) -> None:
        self.stored = options.get("initial", {}) if stored is None else stored
        super().__init__(*arguments, stored=self.stored, **options)

    def _passes(self) -> bool:
        return self.check.passes(lambda: changes_by(self, self.stored))


def changes_by(form: forms.Form, stored: Mapping[str, Any]) -> list[Difference]:
    """What saving this valid form would change."""
    return [
        difference(str(field.label), _in_words(field, stored[name]), _in_words(field, mine))
        for name, field in form.fields.items()
        if name in stored
        and not field.widget.is_hidden
        and field.to_python(stored[name]) != (mine := form.cleaned_data[name])
    ]


def _in_words(field: forms.Field, value: Any) -> str:
    labels = dict(getattr(field, "choices", ()))
    values = value if isinstance(value, list) else [value]
    return ", ".join(str(labels.get(each, each)) for each in values if each is not None)


def posts_take_turns(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Holds the study's lock over a post, so that no other save falls between the check and this one."""

    @wraps(view)
    def in_turn(request: HttpRequest, study: Study, **arguments: Any) -> HttpResponse:
        with locked_study(study) if request.method == "POST" else nullcontext():
            return view(request, study, **arguments)

    return in_turn


def hand_back(request: HttpRequest, back: str, why: str = "") -> HttpResponse:
    """Show what was typed into a form whose subject is gone, so that the person can copy it."""
    written = (each for name, values in request.POST.lists() if name not in _NOT_TEXT for each in values)
    context = {
        "why": why or _("What you were editing was removed after you loaded the page."),
        "written": "\n\n".join(filter(str.strip, written)),
        "back": back,
    }
    return render(request, "core/handed_back.html", context, status=409)
