"""Error pages. Scripts get the same words as JSON or plain text."""

import sys

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.errors import FirsthandError
from firsthand.web.core import outages


def refuse(request: HttpRequest, status: int, title: str, advice: str, **more: object) -> HttpResponse:
    if "HX-Request" in request.headers:
        return HttpResponse(f"{title} {advice}", status=status, content_type="text/plain; charset=utf-8")
    if wants_json(request):
        return JsonResponse({"error": f"{title} {advice}"}, status=status)
    # Rendered without the request: the database may be what failed, and a 404 must reveal no study.
    context = {"title": title, "advice": advice, "LANGUAGE_CODE": get_language(), **more}
    return HttpResponse(render_to_string("core/error.html", context), status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, 400, _("We could not read that request."), _("Go back and try again."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(
        request, 403, _("That is not allowed here."), _("Ask the study's organiser if you need it.")
    )


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Go back, copy anything that you wrote, and reload the page. Cookies must be allowed.")
    return refuse(request, 403, _("This page was out of date, so nothing was saved."), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("The link may be incomplete, or meant for someone else.")
    return refuse(request, 404, _("There is no page here."), advice)


def wrong_method(request: HttpRequest) -> HttpResponse:
    return refuse(request, 405, _("This page cannot be opened directly."), _("Go back and try again."))


def erased(request: HttpRequest) -> HttpResponse:
    advice = _("They withdrew, or the study's retention date has passed.")
    return refuse(request, 410, _("This person's data has been erased."), advice)


def shut(request: HttpRequest) -> HttpResponse:
    advice = _(
        "It was restored from a backup, and an organiser has to check it first. Please come back later."
    )
    person = getattr(request, "participant", None)
    care = person and person.study.protocol.care
    lines = [(line.name.pick(get_language()), line.contact) for line in care.crisis_lines] if care else []
    return refuse(
        request, 423, _("This study is shut for now."), advice, may_withdraw=bool(person), lines=lines
    )


def too_large(request: HttpRequest, limit: int) -> HttpResponse:
    advice = _("The limit is %(size)s MB. Go back and send something smaller.") % {"size": limit // 2**20}
    return refuse(request, 413, _("That was too large to send."), advice)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(sys.exception(), outages.LOST):
        advice = _("What you saved before is kept. Try again in a few seconds.")
        response = refuse(request, 503, _("The study's database is not answering."), advice)
        response["Retry-After"] = "5"
        return response
    advice = _("What you saved before is kept. Try again in a moment, or tell the people running the study.")
    return refuse(request, 500, _("Something went wrong on our side."), advice)


def wants_json(request: HttpRequest) -> bool:
    return request.content_type == "application/json" or "application/json" in request.headers.get(
        "Accept", ""
    )


class Refused(FirsthandError):
    """The study is not in a state that allows this."""
