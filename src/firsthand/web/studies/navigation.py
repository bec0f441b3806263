"""The five places of a study's staff pages, and what the base templates need on every page.

A place holds at most five pages for any one person. With the two links of the masthead, that makes twelve.
Any further page is linked from the one that it belongs to, and names that one in `beneath`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from firsthand.web.studies.models import Role, Study

_ORGANISER = frozenset({Role.ORGANISER})
_OVERSEER = frozenset({Role.OVERSEER})
_CARERS = frozenset({Role.ORGANISER, Role.FACILITATOR})
_GOVERNORS = _ORGANISER | _OVERSEER


def _has_opened(study: Study) -> bool:
    return study.status != Study.Status.DRAFT


@dataclass(frozen=True, eq=False)
class Page:
    label: Any
    # The name of a URL that takes the study's public id, and of others that count as part of this page.
    name: str
    roles: frozenset[str] = _ORGANISER
    # When the page is of use. At other times its address still works.
    suits: Callable[[Study], bool] = lambda study: True
    beneath: tuple[str, ...] = ()


PLACES = [
    (
        _("Overview"),
        [
            Page(_("Overview"), "organiser:overview", beneath=("capacity:page",)),
            Page(_("Oversight"), "oversight:oversight", _OVERSEER),
        ],
    ),
    (
        pgettext_lazy("place", "Plan"),
        [
            Page(_("Protocol"), "organiser:protocol"),
            Page(_("Charter"), "oversight:charter", _GOVERNORS),
            Page(_("Community"), "oversight:input", _GOVERNORS),
            Page(_("Team"), "organiser:team"),
            Page(_("Oversight"), "oversight:oversight"),
        ],
    ),
    (
        _("Participants"),
        [
            Page(_("Progress and pay"), "organiser:participants", suits=_has_opened),
            Page(_("Join codes"), "organiser:codes", suits=lambda study: study.status != Study.Status.CLOSED),
            Page(_("Live view"), "care:board", _CARERS, beneath=("care:words",)),
            Page(_("Incidents"), "care:incidents", _CARERS, _has_opened),
            Page(pgettext_lazy("place", "Notes of support"), "peers:moderate", _CARERS, _has_opened),
            Page(_("Well-being"), "oversight:well_being", _OVERSEER, _has_opened),
        ],
    ),
    (
        pgettext_lazy("place", "Results"),
        [
            Page(_("Findings"), "findings:listing", suits=_has_opened),
            Page(_("Rating"), "rating:overview", suits=_has_opened),
            Page(_("Themes"), "findings:themes", suits=_has_opened),
            Page(_("Reusable tests"), "frames:listing", suits=_has_opened),
            Page(
                _("Audits"), "audits:listing", suits=lambda study: _has_opened(study) or study.runs.exists()
            ),
        ],
    ),
    (
        pgettext_lazy("place", "Share"),
        [
            Page(_("Report"), "report:listing", suits=_has_opened),
            Page(_("Data"), "exports:listing", suits=_has_opened),
            Page(_("Tell the maker"), "disclosure:listing", _GOVERNORS, _has_opened),
            Page(_("Signed record"), "ledger:overview", suits=_has_opened),
            Page(_("Signed record"), "ledger:overview", _OVERSEER),
        ],
    ),
]


@dataclass(frozen=True)
class Tab:
    label: str
    url: str
    is_current: bool


def tabs(study: Study, roles: frozenset[str], path: str = "") -> tuple[list[Tab], list[Tab]]:
    """This person's places, and the pages of the place that `path` is in."""

    def url(name: str) -> str:
        return reverse(name, args=[study.public_id])

    theirs = [page for _label, pages in PLACES for page in pages if roles & page.roles]
    starts = {url(name): page for page in theirs for name in (page.name, *page.beneath)}
    current = starts.get(max(filter(path.startswith, starts), key=len, default=""))
    shown = {
        page: Tab(page.label, url(page.name), page is current)
        for page in theirs
        if page is current or page.suits(study)
    }
    if len(shown) <= len(PLACES):
        return list(shown.values()), []
    places, within = [], []
    for label, pages in PLACES:
        held = [shown[page] for page in pages if page in shown]
        if len(held) == 1:
            places.append(held[0])
        elif held:
            places.append(Tab(str(label), held[0].url, current in pages))
            within += held if current in pages else []
    return places, within


def page(request: HttpRequest) -> dict[str, Any]:
    context = {
        name: getattr(request, name) for name in ("study", "participant", "roles") if hasattr(request, name)
    }

    def study_tabs() -> tuple[list[Tab], list[Tab]]:
        return tabs(context["study"], context["roles"], request.path) if "roles" in context else ([], [])

    return {**context, "study_tabs": SimpleLazyObject(study_tabs)}
