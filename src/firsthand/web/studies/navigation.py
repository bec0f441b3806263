"""The tabs of a study's staff pages, and what the base templates need on every page."""

from itertools import groupby
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from firsthand.web.studies.models import Role, Study

_FEW = 8
_ORGANISER = {Role.ORGANISER}
_CARERS = {Role.ORGANISER, Role.FACILITATOR}
_GOVERNORS = {Role.ORGANISER, Role.OVERSEER}
# Under each stage, its tabs: a label, the name of a URL that takes the study's public id, and who sees it.
STAGES = [
    (
        pgettext_lazy("tabs", "Prepare"),
        [
            (_("Overview"), "organiser:overview", _ORGANISER),
            (_("Protocol"), "organiser:protocol", _ORGANISER),
            (_("Team"), "organiser:team", _ORGANISER),
            (_("Join codes"), "organiser:codes", _ORGANISER),
            (_("Participants"), "organiser:participants", _ORGANISER),
        ],
    ),
    (
        pgettext_lazy("tabs", "Govern"),
        [
            (_("Oversight"), "oversight:oversight", _GOVERNORS),
            (_("Community"), "oversight:input", _GOVERNORS),
            (_("Charter"), "oversight:charter", _GOVERNORS),
            (_("Well-being"), "oversight:well_being", {Role.OVERSEER}),
            (_("Disclosure"), "disclosure:listing", _GOVERNORS),
            (_("Ledger"), "ledger:overview", _GOVERNORS),
        ],
    ),
    (
        pgettext_lazy("tabs", "Look after"),
        [
            (_("Board"), "care:board", _CARERS),
            (_("Incidents"), "care:incidents", _CARERS),
            (_("Capacity"), "capacity:page", _ORGANISER),
            (_("Peer notes"), "peers:moderate", _CARERS),
        ],
    ),
    (
        pgettext_lazy("tabs", "Results"),
        [
            (_("Rating"), "rating:overview", _ORGANISER),
            (_("Findings"), "findings:listing", _ORGANISER),
            (_("Packs"), "frames:listing", _ORGANISER),
            (pgettext_lazy("audits", "Runs"), "audits:listing", _ORGANISER),
            (_("Report"), "report:listing", _ORGANISER),
            (_("Data"), "exports:listing", _ORGANISER),
        ],
    ),
]


def tabs(study: Study, roles: frozenset[str]) -> list[dict[str, Any]]:
    return [
        {"stage": stage, "label": label, "url": reverse(name, args=[study.public_id]), "current": False}
        for stage, entries in STAGES
        for label, name, seen_by in entries
        if roles & seen_by
    ]


def in_groups(found: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """An organiser has twenty tabs, which are easier to find under the stage that they belong to."""
    if len(found) <= _FEW:
        return [{"name": "", "tabs": found}]
    return [{"name": stage, "tabs": list(each)} for stage, each in groupby(found, lambda tab: tab["stage"])]


def page(request: HttpRequest) -> dict[str, Any]:
    context = {
        name: getattr(request, name) for name in ("study", "participant", "roles") if hasattr(request, name)
    }

    def study_tabs() -> list[dict[str, Any]]:
        found = tabs(context["study"], context["roles"]) if "roles" in context else []
        if matching := [tab for tab in found if request.path.startswith(tab["url"])]:
            max(matching, key=lambda tab: len(tab["url"]))["current"] = True
        return in_groups(found)

    return {**context, "study_tabs": study_tabs}
