"""Adding, wording, editing and removing questionnaires."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from firsthand.errors import BadInput
from firsthand.web.core.errors import Refused
from firsthand.web.core.forms import clean_text, posted
from firsthand.web.core.protocol import Protocol, Questionnaire
from firsthand.web.core.protocol.files import own_questionnaires, standard_keys
from firsthand.web.core.protocol.history import is_restored
from firsthand.web.governance.organiser import lifecycle, wording
from firsthand.web.governance.organiser.editor import changes
from firsthand.web.governance.organiser.editor.entries import QUESTIONNAIRE
from firsthand.web.governance.organiser.editor.form import Form, faults_of
from firsthand.web.governance.organiser.editor.layout import Data, free_id
from firsthand.web.governance.organiser.editor.sections import PHASE_NAMES
from firsthand.web.governance.organiser.readiness import asked_in, lacks_wording
from firsthand.web.governance.organiser.views.common import organiser_only, save, to, uploaded
from firsthand.web.governance.organiser.views.protocol import edited
from firsthand.web.studies.access import Request
from firsthand.web.studies.conflicts import ConflictCheck, Removed, posts_take_turns
from firsthand.web.studies.models import Study


def _on_offer(protocol: Protocol) -> dict[str, Questionnaire]:
    present = {questionnaire.id for questionnaire in protocol.questionnaires}
    return {each.id: each for each in (*standard_keys(), *own_questionnaires()) if each.id not in present}


def _checked(data: Data) -> Protocol:
    try:
        return Protocol.model_validate(data)
    except ValidationError as error:
        raise Refused(" ".join(dict.fromkeys(faults_of(error).values()))) from None


@organiser_only()
def listing(request: Request, study: Study) -> HttpResponse:
    protocol = lifecycle.working_copy(study)
    rows = [
        (each, [PHASE_NAMES[phase] for phase in asked_in(protocol, each.id)], lacks_wording(each))
        for each in protocol.questionnaires
    ]
    context = {"rows": rows, "offers": _on_offer(protocol).values()}
    return render(request, "organiser/questionnaires.html", context)


@organiser_only(refused="questionnaires")
@require_POST
def add(request: Request, study: Study) -> HttpResponse:
    with lifecycle.changing(study):
        protocol = lifecycle.working_copy(study)
        data = protocol.model_dump(mode="json")
        taken = [entry for each in (data, *lifecycle.recorded(study)) for entry in each["questionnaires"]]
        if name := request.POST.get("name"):
            if (offer := _on_offer(protocol).get(name)) is None:
                return to("questionnaires", study)
            new = offer.model_dump(mode="json")
            had_its_id = map(Questionnaire.model_validate, lifecycle.recorded(study, "questionnaires", name))
            if not all(is_restored(each, offer) for each in had_its_id):
                new["id"] = free_id("own", taken)
        else:
            new = {"id": free_id("own", taken), "scale": {"labels": [{"value": 1}, {"value": 5}]}}
        if not new["scale"]["labels"]:
            values = Questionnaire.model_validate(new).scale.values
            labelled = values if len(values) <= 7 else (values[0], values[-1])
            new["scale"]["labels"] = [{"value": value} for value in labelled]
        data["questionnaires"].append(new)
        protocol = _checked(data)
        lifecycle.save(study, protocol)
    return to("wording" if lacks_wording(protocol.questionnaires[-1]) else "questionnaire", study, new["id"])


@organiser_only(refused="questionnaires")
def edit(request: Request, study: Study, name: str) -> HttpResponse:
    form = Form(study, QUESTIONNAIRE, "questionnaires", name)
    stored, is_asked = form.protocol.questionnaire(name), bool(asked_in(form.protocol, name))
    context = {"questionnaire": stored, "unscored": changes.unscored(stored), "is_asked": is_asked}
    return edited(request, form) or form.page(request, "organiser/questionnaire.html", **context)


@organiser_only(refused="questionnaires")
@posts_take_turns
def word(request: Request, study: Study, name: str) -> HttpResponse:
    protocol, fault = lifecycle.working_copy(study), ""
    questionnaire = next((each for each in protocol.questionnaires if each.id == name), None)
    if questionnaire is None:
        raise Removed
    check = ConflictCheck(questionnaire, posted(request))
    if request.method == "POST":
        try:
            worded = _worded(request, protocol, questionnaire)
            if check.passes(lambda: changes.differences(protocol, worded)):
                lifecycle.save(study, worded)
                messages.success(
                    request, _("The wording is in. Check the reversed items, and label the answers.")
                )
                return to("questionnaire", study, name)
        except (BadInput, Refused) as error:
            fault = str(error)
    context = {
        "questionnaire": questionnaire,
        "language": request.POST.get("language", protocol.languages[0]),
        "pasted": clean_text(request.POST.get("pasted", "")),
        "check": check,
        "fault": fault,
    }
    status = 409 if check.failed else 422 if fault else 200
    return render(request, "organiser/wording.html", context, status=status)


def _worded(request: Request, protocol: Protocol, questionnaire: Questionnaire) -> Protocol:
    language = "ko" if request.POST.get("language") == "ko" else "en"
    file = uploaded(request)
    pasted = clean_text(request.POST.get("pasted", ""))
    given = wording.from_file(*file, language) if file else wording.from_text(pasted, language)
    data = protocol.model_dump(mode="json")
    recorded = lifecycle.recorded(request.study, "questionnaires", questionnaire.id)
    earlier = [item for each in recorded for item in each["items"]]
    wording.apply(data["questionnaires"][protocol.questionnaires.index(questionnaire)], given, earlier)
    return _checked(data)


@organiser_only(refused="questionnaires")
@require_POST
def remove(request: Request, study: Study, name: str) -> HttpResponse:
    with lifecycle.changing(study):
        data = lifecycle.working_copy(study).model_dump(mode="json")
        data["questionnaires"] = [each for each in data["questionnaires"] if each["id"] != name]
        for part in (*data["phases"].values(), *data["follow_ups"]):
            part["questionnaires"] = [each for each in part["questionnaires"] if each != name]
        if any(cutoff["questionnaire"] == name for cutoff in data["screening"]["cutoffs"]):
            raise Refused(_("A screening cutoff uses this questionnaire. Remove the cutoff first."))
        save(request, study, _checked(data))
    return to("questionnaires", study)
