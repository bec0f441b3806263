from collections import defaultdict

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from firsthand.web.studies.access import Request, signed_in, staff
from firsthand.web.studies.models import Role, Study
from firsthand.web.studies.navigation import tabs


@signed_in
@require_safe
def study_list(request: Request) -> HttpResponse:
    roles: dict[Study, list[str]] = defaultdict(list)
    for membership in request.user.memberships.select_related("study").order_by("-study_id", "pk"):
        roles[membership.study].append(membership.get_role_display())
    return render(request, "studies/list.html", {"entries": list(roles.items())})


@staff(*Role)
@require_safe
def enter(request: Request, study: Study) -> HttpResponse:
    """Each role starts at the first page that it may see."""
    places, _pages = tabs(study, request.roles)
    return redirect(places[0].url)
