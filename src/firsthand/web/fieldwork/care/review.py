"""The page on which facilitators read the words that the screen noticed, and decide who else may."""

from contextlib import nullcontext
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from firsthand.web.core.errors import Refused
from firsthand.web.fieldwork.care import flags
from firsthand.web.fieldwork.care.flags import Source, State
from firsthand.web.fieldwork.care.models import Flag
from firsthand.web.fieldwork.care.signals import passing_words_on
from firsthand.web.fieldwork.care.staff_views import carers
from firsthand.web.studies.access import Request
from firsthand.web.studies.locks import locked, locked_study
from firsthand.web.studies.models import Study

_AT_ONCE = 30


@carers
def page(request: Request, study: Study) -> HttpResponse:
    if request.method == "POST":
        try:
            messages.success(request, _decide(request, study))
        except Refused as refusal:
            messages.warning(request, str(refusal))
        return redirect(request.get_full_path())
    is_kept = "kept" in request.GET
    listed = list(flags.in_state(study, State.KEPT_BACK if is_kept else State.WAITING))
    listed.sort(key=lambda flag: flag.facts["level"] != "likely")
    shown = Paginator(listed, _AT_ONCE).get_page(request.GET.get("page"))
    context = {
        "page": shown,
        "rows": [_row(flag) for flag in shown],
        "is_kept": is_kept,
        "kept_count": flags.in_state(study, State.KEPT_BACK).count(),
    }
    return TemplateResponse(request, "care/words.html", context)


def _row(flag: Flag) -> dict[str, Any]:
    # A post is shown without its writer, so that a false alarm cannot tell an organiser who dissents.
    person = None if flag.facts["source"] == Source.POST else flag.participant
    return flags.described(flag) | {"words": flag.words, "person": person}


def _decide(request: Request, study: Study) -> str:
    name = "".join(filter(str.isalnum, request.POST.get("id", "")))
    passed = request.POST.get("action") == "pass"
    undecided = flags.in_state(study, State.WAITING, State.KEPT_BACK).filter(public_id=name)
    with locked_study(study):
        writer = found.participant if (found := undecided.first()) else None
        with locked(writer) if writer else nullcontext():
            # Read again, now that its writer cannot change it.
            if (flag := undecided.first()) is None:
                raise Refused(_("That is no longer there. A colleague dealt with it, or it was erased."))
            if passed:
                passing_words_on.send(Flag, flag=flag)
            flags.decide(flag, request.user, passed=passed)
    return _("It is passed on.") if passed else _("Kept back. No rater, export or publication gets it.")
