"""Join codes, and the sheet to print them on."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from firsthand.web.fieldwork.rating.raters import make_rater_codes
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.organiser.views.common import organiser_only, to
from firsthand.web.studies import people
from firsthand.web.studies.access import Request
from firsthand.web.studies.models import Study
from firsthand.web.studies.signin.links import absolute

CODES_A_PAGE = 60


class CodesForm(forms.Form):
    count = forms.IntegerField(label=_("How many codes?"), min_value=1, max_value=2500, initial=20)
    only_rate = forms.BooleanField(label=_("For people who only rate"), required=False)


@organiser_only(refused="codes")
def codes(request: Request, study: Study) -> HttpResponse:
    form = CodesForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with lifecycle.changing(study):
            make = make_rater_codes if form.cleaned_data["only_rate"] else people.make_join_codes
            make(study, form.cleaned_data["count"])
        return to("codes", study)
    unused = study.join_codes.filter(participant=None).select_related("for_rater")
    address = absolute(reverse("accounts:join"))
    context = {
        "form": form,
        "page": Paginator(unused, CODES_A_PAGE).get_page(request.GET.get("page")),
        "address": address,
        "only_here": any(f"//{host}" in address for host in ("127.0.0.1", "localhost", "[::1]")),
    }
    return render(request, "organiser/codes.html", context)


@organiser_only(refused="codes")
@require_POST
def cancel_code(request: Request, study: Study) -> HttpResponse:
    for code in study.join_codes.filter(participant=None).defer("code"):
        if str(code.pk) == request.POST.get("code"):
            people.cancel_code(code)
            messages.success(request, gettext("That code no longer works."))
    return to("codes", study)
