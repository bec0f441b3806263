"""What the base templates need on every page."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import pgettext_lazy

from firsthand.web.core import registry
from firsthand.web.studies.models import Study

_FEW = 8
_RESULTS = pgettext_lazy("tabs", "Results")
_GOVERN = pgettext_lazy("tabs", "Govern")
# A tab belongs to the first stage whose number is above its order.
_STAGES = (
    (40, pgettext_lazy("tabs", "Prepare")),
    (50, _GOVERN),
    (60, pgettext_lazy("tabs", "Look after")),
    (75, _RESULTS),
    (76, _GOVERN),
    (85, _RESULTS),
    (1000, _GOVERN),
)


def tabs(study: Study, roles: frozenset[str]) -> list[dict[str, Any]]:
    return [
        {
            "label": item.label,
            "url": reverse(item.url_name, args=[study.public_id]),
            "current": False,
            "order": item.order,
        }
        for item in registry.nav_items
        if item.roles & roles
    ]


def in_groups(found: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """An organiser has twenty tabs, which are easier to find under the stage that they belong to."""
    if len(found) <= _FEW:
        return [{"name": "", "tabs": found}]
    groups: dict[object, list[dict[str, Any]]] = {}
    for tab in found:
        groups.setdefault(next(name for below, name in _STAGES if tab["order"] < below), []).append(tab)
    return [{"name": name, "tabs": each} for name, each in groups.items()]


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
