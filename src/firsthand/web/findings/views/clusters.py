from collections import Counter, defaultdict
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from firsthand.web.findings import clusters, results, tasks
from firsthand.web.findings.forms import ClusterNameForm, GroupingForm
from firsthand.web.findings.models import Cluster, Finding, Grouping
from firsthand.web.findings.results import ClusterRow, FindingRow
from firsthand.web.findings.views.common import again, page_of, plain_id
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.conflicts import hand_back, posts_take_turns
from firsthand.web.studies.models import Role, Study


@staff(Role.ORGANISER)
def listing(request: Request, study: Study) -> HttpResponse:
    state = Grouping.objects.filter(study=study).first() or Grouping()
    action = request.POST.get("action")
    initial = {"method": state.method, "closeness": state.closeness}
    form = GroupingForm(request.POST if action == "group" else None, initial=initial)
    if form.is_valid():
        tasks.ask(study, **form.cleaned_data)
        return redirect("findings:clusters", study.public_id)
    if action == "merge":
        _merge(request, study)
        return again(request)
    members: dict[ClusterRow | None, list[FindingRow]] = defaultdict(list)
    for found in results.findings_of(study):
        members[found.cluster].append(found)
    alone = members.pop(None, [])
    page = page_of(request, sorted(members.items(), key=lambda each: (-len(each[1]), each[1][0].pk)))
    context = {
        "form": form,
        "state": state,
        "is_busy": tasks.is_busy(state),
        "page": page,
        "rows": [_described(cluster, found) for cluster, found in page],
        "alone": len(alone),
        "waiting": Finding.objects.filter(participant__study=study, is_grouped=False).count(),
    }
    return TemplateResponse(request, "findings/clusters.html", context)


def _described(cluster: ClusterRow, found: list[FindingRow]) -> dict[str, Any]:
    """Worked out at each visit, since a stored description would outlive a withdrawal."""
    words = Counter(each.stereotype for each in found if each.stereotype)
    groups = Counter(each.group for each in found if each.group)
    return {
        "cluster": cluster,
        "findings": len(found),
        "participants": len({each.participant_id for each in found}),
        "words": next((text for text, _count in words.most_common(1)), ""),
        "groups": [group for group, _count in groups.most_common(3)],
    }


def _merge(request: Request, study: Study) -> None:
    chosen = list({plain_id(each) for each in request.POST.getlist("chosen")})
    if len(chosen) < 2:
        messages.error(request, _("Tick at least two clusters."))
        return
    try:
        clusters.merge(study, chosen)
    except Cluster.DoesNotExist:
        messages.error(request, _("That cluster has changed since you saw it, so nothing was done."))
    else:
        messages.success(request, _("Merged. Grouping will keep this."))


@staff(Role.ORGANISER)
def progress(request: Request, study: Study) -> HttpResponse:
    """Asked by the page while a job works. The page is loaded anew when it is done."""
    state = Grouping.objects.filter(study=study).first()
    return HttpResponse(status=204, headers={} if state and tasks.is_busy(state) else {"HX-Refresh": "true"})


@staff(Role.ORGANISER)
@require_POST
@posts_take_turns
def change(request: Request, study: Study, cluster: str) -> HttpResponse:
    found = study.clusters.filter(public_id=plain_id(cluster)).first()
    if found is None:
        why = _("That cluster has changed since you saw it, so nothing was done.")
        return hand_back(request, reverse("findings:clusters", args=[study.public_id]), why)
    page = f"{reverse('findings:listing', args=[study.public_id])}?cluster={found.public_id}"
    form = ClusterNameForm(request.POST, initial={"name": found.name}, reload=page)
    if request.POST.get("action") == "release":
        clusters.release(study, found.public_id)
        messages.success(request, _("The next grouping will decide where these findings belong."))
    elif form.is_valid():
        clusters.rename(study, found.public_id, form.cleaned_data["name"])
        messages.success(request, _("Named. Grouping will keep these findings together."))
    else:
        context = {"form": form, "title": _("Name of this cluster")}
        return TemplateResponse(request, "core/shared_form.html", context, status=form.status)
    return redirect(page)
