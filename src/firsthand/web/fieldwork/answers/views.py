"""Uploading a file of answers, matching its columns beside a preview, and taking an import back."""

from collections import defaultdict
from typing import Any

from django import forms
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import get_language, gettext_lazy
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from firsthand.errors import BadInput
from firsthand.web.core.protocol import Protocol
from firsthand.web.core.protocol.questionnaires import Questionnaire
from firsthand.web.fieldwork.answers import importing, sheets
from firsthand.web.fieldwork.answers.models import Batch, Upload
from firsthand.web.fieldwork.answers.planning import Entry, Matching, Plan, Reading, Roster, make_plan
from firsthand.web.fieldwork.answers.sheets import SKIPPED, Meaning, Numbers, Sheet
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.jobs import files
from firsthand.web.studies.models import Role, Study

_FAULTS_SHOWN = 10
_ROWS_SHOWN = 20
_READINGS_SHOWN = 40
_PEOPLE_SHOWN = 3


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
    roster = Roster(study, held.phase)
    if request.method == "POST":
        matching = _chosen(request.POST, sheet, protocol)
    else:
        columns = sheets.item_columns(sheet, protocol.questionnaires)
        matching = Matching(sheets.pseudonym_column(sheet, roster.people), columns)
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
    return render(request, "answers/match.html", context | shown(plan, protocol, matching))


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


def shown(plan: Plan, protocol: Protocol, matching: Matching) -> dict[str, Any]:
    entries: dict[str, list[Entry]] = defaultdict(list)
    for entry in plan.entries:
        entries[entry.questionnaire.id].append(entry)
    parts = [_part(each, entries[each.id], plan, matching) for each in protocol.questionnaires]
    return {
        "faults": plan.faults[:_FAULTS_SHOWN],
        "more_faults": max(0, len(plan.faults) - _FAULTS_SHOWN),
        "people": len({entry.participant.pk for entry in plan.entries}),
        "left_out": [(reason, len(rows), _first_of(rows)) for reason, rows in plan.left_out.items()],
        "parts": sorted(parts, key=lambda part: not part["matched"]),
        "distressed": [
            entry.participant.pseudonym
            for entry in entries["distress"]
            if (entry.answers.get("distress") or 0) >= protocol.distress.pause_at
        ],
    }


def _part(
    questionnaire: Questionnaire, entries: list[Entry], plan: Plan, matching: Matching
) -> dict[str, Any]:
    language = get_language()
    items = [
        {
            "name": f"column.{questionnaire.id}.{item.id}",
            "label": item.text.pick(language) or item.id,
            "place": matching.columns.get((questionnaire.id, item.id)),
        }
        for item in questionnaire.items
    ]
    readings = [each for each in plan.readings.values() if each.questionnaire.id == questionnaire.id]
    readings.sort(key=lambda each: (each.understood is not None, _order(each.understood), each.cell))
    matched = sum(item["place"] is not None for item in items)
    return {
        "title": questionnaire.title.pick(language) or questionnaire.id,
        "items": items,
        "matched": matched,
        "people": len(entries),
        "readings": [_reading(each, matching) for each in readings[:_READINGS_SHOWN]],
        "needs_attention": 0 < matched < len(items) or any(each.understood is None for each in readings),
        "scores": [key.id for key in questionnaire.scores],
        "examples": [
            (entry, [score.value for score in questionnaire.score(entry.answers).values()])
            for entry in entries[:_PEOPLE_SHOWN]
        ],
    }


def _first_of(rows: list[int]) -> str:
    return ", ".join(map(str, sorted(rows)[:_ROWS_SHOWN])) + " …" * (len(rows) > _ROWS_SHOWN)


def _order(meaning: Meaning) -> int:
    return meaning if isinstance(meaning, int) else 1000


def _reading(reading: Reading, matching: Matching) -> dict[str, Any]:
    options = {
        str(value): f"{value} {label}".strip() for value, label in reading.scale.options(get_language())
    }
    options[SKIPPED] = _("No answer")
    first = options.get(str(reading.understood), _("Choose what this means"))
    chosen = matching.meanings.get(reading.name, "")
    return {
        "name": reading.name,
        "cell": reading.cell[:80],
        "count": reading.count,
        "is_unknown": reading.meaning is None,
        "options": [
            (value, label, value == chosen)
            for value, label in {"": first, **options}.items()
            if value != str(reading.understood)
        ],
    }
