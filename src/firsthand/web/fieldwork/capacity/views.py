"""The organiser's page: the queues now, what has been spent, and the limits."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from firsthand.web.core.forms import posted
from firsthand.web.fieldwork.capacity import sharing
from firsthand.web.fieldwork.capacity.dispatching import Route
from firsthand.web.fieldwork.capacity.models import Capacity
from firsthand.web.fieldwork.capacity.queues import Queue
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.conflicts import SharedForm, posts_take_turns
from firsthand.web.studies.models import Role, Study

_REASONS = {
    "full": _("The limit on calls at once"),
    "quota": _("The provider's quota"),
    "budget": _("The budget is used up"),
    "outage": _("The model is not answering"),
}


class CapacityForm(SharedForm):
    at_once = forms.IntegerField(
        label=_("Calls at once, for each model"),
        help_text=_("Lower it for a model on a server of your own. Further messages wait their turn."),
        min_value=1,
        max_value=10_000,
    )
    budget = forms.IntegerField(
        label=_("Budget for the whole study, in tokens"),
        help_text=_(
            "Providers charge by the token, for the conversation so far and for the reply. Once what is left "
            "cannot cover the longest possible reply, messages wait until you raise it. Leave it empty for "
            "no limit."
        ),
        required=False,
        min_value=0,
        max_value=10**15,
    )


@staff(Role.ORGANISER)
@posts_take_turns
def page(request: Request, study: Study) -> HttpResponse:
    capacity = Capacity.objects.get_or_create(study=study)[0]
    form = CapacityForm(posted(request), initial={"at_once": capacity.at_once, "budget": capacity.budget})
    if form.is_valid():
        Capacity.objects.filter(study=study).update(**form.cleaned_data)
        messages.success(request, _("Saved. It holds within a few seconds."))
        return redirect("capacity:page", study.public_id)
    each = capacity.tokens // capacity.replies if capacity.replies else 0
    left = max(0, capacity.budget - capacity.tokens) // each if each and capacity.budget is not None else None
    context = {"form": form, "capacity": capacity, "each": each, "left": left, "queues": _queues(study)}
    template = "capacity/live.html" if "live" in request.GET else "capacity/page.html"
    return TemplateResponse(request, template, context, status=form.status)


def _queues(study: Study) -> list[dict[str, Any]]:
    queues, now = sharing.read(study)[1:]
    rows = []
    for model in study.protocol.models:
        queue = queues.get(Route(study, model).name, Queue())
        waiting = len(queue.waiting(now))
        rows.append(
            {
                "model": model.model,
                "running": queue.running(now),
                "waiting": waiting,
                "reason": _REASONS[queue.reason] if waiting else "",
                "error": queue.error if waiting and queue.health.is_down else "",
            }
        )
    return rows
