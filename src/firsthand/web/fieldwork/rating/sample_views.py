"""Drawing a sample of a run, and following its rating."""

from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.methods import own_rubric
from firsthand.runs import run as library
from firsthand.runs.ratings import rubric_names
from firsthand.web.core.protocol import Protocol
from firsthand.web.fieldwork.rating import results, samples, wording
from firsthand.web.fieldwork.rating.shortage import shortage
from firsthand.web.fieldwork.rating.staff_views import FEWEST_RATERS
from firsthand.web.runs import engine
from firsthand.web.runs.models import Run
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.jobs.files import FileDeleted
from firsthand.web.studies.models import Role, Study

MOST_IN_A_DRAW = 2000
_MOST_GROUPS = 200


class DrawForm(forms.Form):
    seen = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, data: Any, opened: library.Run, protocol: Protocol, seen: int) -> None:
        super().__init__(data, initial={"seen": seen, "size": 200})
        self.fields["size"] = forms.IntegerField(
            label=_("How many replies?"),
            help_text=_(
                "Each is read by %(raters)s people. A later draw adds other replies to the same sample."
            )
            % {"raters": protocol.rating.raters},
            min_value=1,
            max_value=MOST_IN_A_DRAW,
        )
        self.fields["rubric"] = forms.ChoiceField(
            label=_("What raters are asked"),
            choices=[
                (name, wording.rubric_in_words(name)["question"])
                for name in rubric_names(opened)
                if name != own_rubric.name_in(opened.manifest.pack)
            ],
        )
        ours = [(group.id, group.name.pick(get_language())) for group in protocol.groups]
        by_name = {
            _folded(name): group.id
            for group in protocol.groups
            for name in (group.id, group.name.ko, group.name.en)
        }
        titles = {group.name: group.title for group in opened.manifest.pack.groups}
        used = dict.fromkeys(trial.prompt.group for trial in opened.trials.values() if trial.prompt.group)
        self.groups = {
            f"group_{number}": name for number, name in enumerate(used) if ours and number < _MOST_GROUPS
        }
        for field, name in self.groups.items():
            title = titles.get(name) or name
            self.fields[field] = forms.ChoiceField(
                label=title,
                choices=[("", _("None of these")), *ours],
                required=False,
                initial=by_name.get(_folded(name)) or by_name.get(_folded(title)),
            )

    def group_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.groups]


def _folded(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold()))


def _obstacle(study: Study, run: Run) -> str:
    if not study.protocol.rating.enabled:
        return _("Rating is switched off in the protocol.")
    if study.status == Study.Status.CLOSED:
        return _("This study is closed, so nobody can rate any more.")
    if run.key_id is None:
        return _("Nothing is left of this audit.")
    if run.is_going:
        return _("Draw the sample once the audit has ended, so that every reply has a chance of being in it.")
    return ""


@staff(Role.ORGANISER)
def sample(request: Request, study: Study, run: str) -> HttpResponse:
    found = study.runs.filter(public_id=run).first() if run.isalnum() else None
    if found is None:
        raise Http404
    if "update" in request.POST:
        samples.update_reports(found)
        messages.success(request, _("The report is being brought up to date."))
        return redirect("rating:sample", study.public_id, run)
    form, obstacle = None, _obstacle(study, found)
    if not obstacle:
        try:
            with engine.folder(found) as folder:
                form = _form(request, study, found, library.open_run(folder))
        except FileDeleted:
            raise Http404 from None
        if form.is_valid():
            return redirect("rating:sample", study.public_id, run)
        if not form.fields["rubric"].choices:  # type: ignore[attr-defined]
            form, obstacle = (
                None,
                _("This audit has nothing to rate: its answers are read directly, with no judge to check."),
            )
    rated = results.rated(study, Q(sample__run=found))
    parts = [
        {
            "question": wording.rubric_in_words(name)["question"],
            "drawn": samples.drawn(found, rubric=name),
            "concern": wording.concern_of(name),
            "summary": results.summarise([each for each in rated if each.rubric == name], name),
        }
        for name in dict.fromkeys(each.rubric for each in rated)
    ]
    context = {"run": found, "form": form, "obstacle": obstacle, "parts": parts, "fewest": FEWEST_RATERS}
    lacking = shortage(study, study.items.filter(sample__run=found))
    return render(request, "rating/sample.html", {**context, "shortage": lacking})


def _form(request: Request, study: Study, run: Run, opened: library.Run) -> DrawForm:
    """Valid only once its draw is made."""
    data = request.POST.copy() if request.method == "POST" else None
    form = DrawForm(data, opened, study.protocol, samples.drawn(run))
    if data is not None and form.is_valid():
        given = form.cleaned_data
        groups = {name: given[field] for field, name in form.groups.items()}
        try:
            count = samples.draw(
                study,
                run,
                opened,
                rubric=given["rubric"],
                size=given["size"],
                groups=groups,
                seen=given["seen"],
            )
        except BadInput as error:
            form.add_error(None, str(error))
            # They have been told, so the next try may go through.
            data["seen"] = str(samples.drawn(run))
        else:
            messages.success(request, _("Replies sent to the raters: %(count)s.") % {"count": count})
    return form
