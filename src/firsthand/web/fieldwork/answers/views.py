from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from firsthand.errors import BadInput
from firsthand.web.core.protocol import Protocol
from firsthand.web.fieldwork.answers import guessing, importing, preview
from firsthand.web.fieldwork.answers.models import Batch, Upload
from firsthand.web.fieldwork.answers.planning import Matching, make_plan
from firsthand.web.fieldwork.answers.roster import read_roster
from firsthand.web.fieldwork.answers.sheets import Sheet
from firsthand.web.fieldwork.answers.values import Numbers
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.jobs import files
from firsthand.web.studies.models import Role, Study


class UploadForm(forms.Form):
    file = forms.FileField(
        label=gettext_lazy("The exported file"),
        help_text=gettext_lazy("CSV or Excel, up to 6 MB. One column must hold each person's pseudonym."),
    )

    def __init__(self, protocol: Protocol, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.fields["phase"] = forms.ChoiceField(
            label=_("When were these answers given?"),
            choices=importing.phases(protocol).items(),
            widget=forms.RadioSelect,
        )


@staff(Role.ORGANISER)
def listing(request: Request, study: Study) -> HttpResponse:
    protocol = study.protocol
    form = UploadForm(protocol, *((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        file = form.cleaned_data["file"]
        try:
            upload = importing.hold(study, form.cleaned_data["phase"], file.read(), file.name)
        except BadInput as error:
            form.add_error("file", str(error))
        else:
            return redirect("answers:match", study.public_id, upload.public_id)
    names = importing.phases(protocol)
    batches = Batch.objects.filter(study=study).annotate(people=Count("marks__participant", distinct=True))
    rows = [
        (each, names.get(each.phase, each.phase)) for each in batches.select_related("by").order_by("-pk")
    ]
    return render(request, "answers/listing.html", {"form": form, "rows": rows})


@staff(Role.ORGANISER)
def match(request: Request, study: Study, upload: str) -> HttpResponse:
    uploads = Upload.objects.filter(study=study, public_id=upload)
    protocol, held = study.protocol, uploads.first()
    if "cancel" in request.POST:
        importing.discard(uploads)
        return redirect("answers:listing", study.public_id)
    try:
        sheet = importing.sheet_of(held) if held and held.phase in importing.phases(protocol) else None
    except files.FileDeleted:
        sheet = None
    if held is None or sheet is None:
        messages.warning(
            request, _("That file is no longer waiting. If it was not imported, upload it again.")
        )
        return redirect("answers:listing", study.public_id)
    roster = read_roster(study, held.phase)
    if request.method == "POST":
        matching = _chosen(request.POST, sheet, protocol)
    else:
        columns = guessing.item_columns(sheet, protocol.questionnaires)
        matching = Matching(guessing.pseudonym_column(sheet, roster.people), columns)
    if "import" in request.POST:
        try:
            importing.carry_out(study, held.phase, sheet, matching, request.POST["import"], request.user)
        except BadInput as error:
            messages.warning(request, str(error))
        else:
            importing.discard(uploads)
            messages.success(request, _("The answers were imported, and the file was deleted."))
            return redirect("answers:listing", study.public_id)
    plan = make_plan(sheet, protocol, roster, matching)
    context = {
        "sheet": sheet,
        "columns": list(enumerate(map(str, sheet.columns))),
        "has_unfinished": not all(response.is_finished for response in sheet.responses),
        "phase": importing.phases(protocol)[held.phase],
        "matching": matching,
        "plan": plan,
    }
    return render(request, "answers/match.html", context | preview.shown(plan, protocol, matching))


def _chosen(data: QueryDict, sheet: Sheet, protocol: Protocol) -> Matching:
    places = {str(place): place for place in range(len(sheet.columns))}
    numbers: dict[str, Numbers] = {"values": "values", "positions": "positions"}
    return Matching(
        pseudonym=places.get(data.get("pseudonym", "")),
        columns={
            (questionnaire.id, item.id): place
            for questionnaire in protocol.questionnaires
            for item in questionnaire.items
            if (place := places.get(data.get(f"column.{questionnaire.id}.{item.id}", ""))) is not None
        },
        meanings={name: data.get(name, "") for name in data if name.startswith("meaning_")},
        numbers=numbers.get(data.get("numbers", ""), ""),
        repeated={"first": "first", "last": "last"}.get(data.get("repeated", ""), ""),
        with_unfinished="with_unfinished" in data,
        without_strangers="without_strangers" in data,
    )


@staff(Role.ORGANISER)
@require_POST
def take_back(request: Request, study: Study, batch: str) -> HttpResponse:
    importing.take_back(get_object_or_404(Batch, study=study, public_id=batch))
    messages.success(request, _("The import was taken back."))
    return redirect("answers:listing", study.public_id)
