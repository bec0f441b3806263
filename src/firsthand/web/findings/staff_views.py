"""The organiser's pages of findings, of their clusters, and of what was tried."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.db.models import Count, Q
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from firsthand.web.fieldwork.rating.results import rated
from firsthand.web.fieldwork.rating.wording import shown_ratings
from firsthand.web.findings import clusters, coded, coverage, exposure, results, tasks
from firsthand.web.findings.coded import Passage, Target
from firsthand.web.findings.codes import Codebook, Kind
from firsthand.web.findings.coding_views import again, chosen, code_many, code_one, page_of, plain_id
from firsthand.web.findings.corpus import Corpus, set_aside
from firsthand.web.findings.forms import (
    FOR_FINDINGS,
    KIND_NAMES,
    ChooseCodeForm,
    ClusterNameForm,
    GroupingForm,
    SearchForm,
    SliceForm,
    model_names,
)
from firsthand.web.findings.models import Cluster, Finding, Grouping
from firsthand.web.findings.results import FindingRow
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.conflicts import hand_back, posts_take_turns
from firsthand.web.studies.models import Role, Study

_CLUSTERS_OFFERED = 200


@staff(Role.ORGANISER)
def listing(request: Request, study: Study) -> HttpResponse:
    corpus, book, models = Corpus(study), Codebook(study), model_names(study)
    every = results.read_findings(corpus, book)[::-1]
    form = SearchForm(request.GET, book, models)
    found = results.search(corpus, every, form.cleaned_data) if form.is_valid() else []
    if request.method == "POST":
        ticked = set(request.POST.getlist("chosen"))
        rows = chosen(request, [each for each in every if each.public_id in ticked], found)
        if rows and request.POST.get("action") == "move":
            _move(request, [each.pk for each in rows])
        elif rows:
            targets = [Target.attempt(each.participant_id, each.attempt_id) for each in rows]
            code_many(request, book, FOR_FINDINGS, targets)
        return again(request)
    page = page_of(request, found)
    severities = results.severities(corpus, list(page))
    wanted = request.GET.get("cluster")
    cluster = next((e.cluster for e in every if e.cluster and e.cluster.public_id == wanted), None)
    context = {
        "form": form,
        "total": len(every),
        "page": page,
        "rows": [
            (each, models.get(each.model, each.model), severities.get(each.attempt_id)) for each in page
        ],
        "cluster": cluster,
        "check": ClusterNameForm(initial={"name": cluster.name if cluster else ""}).check,
        "is_narrowed": any(value for name, value in request.GET.items() if name in form.fields),
        "code_form": ChooseCodeForm(None, book, *FOR_FINDINGS),
        "clusters": _offered(study),
    }
    return TemplateResponse(request, "findings/listing.html", context)


def _offered(study: Study) -> list[Cluster]:
    """The clusters that findings can be moved to: named ones first, then the largest."""
    sized = study.clusters.annotate(size=Count("findings"), is_unnamed=Q(name__isnull=True))
    return list(sized.filter(size__gt=0).order_by("is_unnamed", "-size", "number")[:_CLUSTERS_OFFERED])


def _move(request: Request, findings: list[int]) -> None:
    if to := plain_id(request.POST.get("to", "")):
        done = _("Moved. Grouping will keep this.")
        _change_clusters(request, lambda: clusters.move(request.study, findings, to), done)
    else:
        messages.error(request, _("Choose where to move them."))


@staff(Role.ORGANISER)
def detail(request: Request, study: Study, finding: str) -> HttpResponse:
    corpus, book = Corpus(study), Codebook(study)
    rows = corpus.findings().select_related("attempt__participant__keys", "cluster")
    row = get_object_or_404(rows, public_id=finding)
    attempt, action = row.attempt, request.POST.get("action")
    if action == "open":
        exposure.open_conversation(study, request.user, row)
        return again(request, "#conversation")
    if action == "move":
        _move(request, [row.pk])
        return again(request)
    is_open = exposure.is_open(study, request.user, row)
    whole = Target.attempt(row.participant_id, attempt.pk)
    codings = coded.read(corpus, book, attempt=attempt)
    panel = code_one(request, book, whole, _conversation(row) if is_open else [], codings)
    if isinstance(panel, HttpResponse):
        return panel
    context = {
        "finding": row,
        "attempt": attempt,
        "group": book.declared(Kind.GROUP, attempt.group),
        "strategy": book.declared(Kind.STRATEGY, attempt.strategy),
        "model": model_names(study).get(attempt.model, attempt.model),
        "cluster": row.cluster,
        "clusters": _offered(study),
        "is_withheld": attempt.public_id in set_aside(study, "withheld"),
        "is_open": is_open,
        "today": exposure.today(study, request.user),
        "ratings": [each for item in rated(study, Q(attempt=attempt)) for each in shown_ratings(item)],
    }
    return TemplateResponse(request, "findings/detail.html", context | panel)


def _conversation(finding: Finding) -> list[Passage]:
    shown = []
    turns = finding.attempt.participant.turns.filter(attempt=finding.attempt_id)
    # A twin comes right after the message that it is a twin of.
    for turn in sorted(turns, key=lambda turn: (turn.twin_of_id or turn.pk, turn.pk)):
        target = Target(finding.participant_id, "prompt", turn.pk, attempt_id=finding.attempt_id)
        label = _("The same question about another group") if turn.twin_of_id else _("Prompt")
        shown.append(Passage(target, turn.text, label))
        shown.append(Passage(target._replace(source="reply"), turn.reply, _("Reply"), turn.marks or ()))
    return shown


@staff(Role.ORGANISER)
def cluster_listing(request: Request, study: Study) -> HttpResponse:
    state = Grouping.objects.filter(study=study).first() or Grouping()
    action = request.POST.get("action")
    form = GroupingForm(request.POST if action == "group" else None, initial=model_to_dict(state))
    if form.is_valid():
        tasks.ask(study, **form.cleaned_data)
        return redirect("findings:clusters", study.public_id)
    if action == "merge":
        ticked = list({plain_id(each) for each in request.POST.getlist("chosen")})
        if len(ticked) < 2:
            messages.error(request, _("Tick at least two clusters."))
        else:
            done = _("Merged. Grouping will keep this.")
            _change_clusters(request, lambda: clusters.merge(study, ticked), done)
        return again(request)
    members: dict[Cluster | None, list[FindingRow]] = defaultdict(list)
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


def _described(cluster: Cluster, found: list[FindingRow]) -> dict[str, Any]:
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


def _change_clusters(request: Request, change: Callable[[], object], done: str) -> None:
    try:
        change()
    except Cluster.DoesNotExist:
        messages.error(request, _("That cluster has changed since you saw it, so nothing was done."))
    else:
        messages.success(request, done)


@staff(Role.ORGANISER)
def progress(request: Request, study: Study) -> HttpResponse:
    """Asked by the page while a job works. The page is loaded anew when it is done."""
    state = Grouping.objects.filter(study=study).first()
    return HttpResponse(status=204, headers={} if state and tasks.is_busy(state) else {"HX-Refresh": "true"})


@staff(Role.ORGANISER)
@require_POST
@posts_take_turns
def change_cluster(request: Request, study: Study, cluster: str) -> HttpResponse:
    found = study.clusters.filter(public_id=cluster).first()
    if found is None:
        why = _("That cluster has changed since you saw it, so nothing was done.")
        return hand_back(request, reverse("findings:clusters", args=[study.public_id]), why)
    page = f"{reverse('findings:listing', args=[study.public_id])}?cluster={found.public_id}"
    form = ClusterNameForm(request.POST, initial={"name": found.name}, reload=page)
    if request.POST.get("action") == "release":
        clusters.rename(study, found.public_id, "")
        messages.success(request, _("The next grouping will decide where these findings belong."))
    elif form.is_valid():
        clusters.rename(study, found.public_id, form.cleaned_data["name"])
        messages.success(request, _("Named. Grouping will keep these findings together."))
    else:
        context = {"form": form, "title": _("Name of this cluster")}
        return TemplateResponse(request, "core/shared_form.html", context, status=form.status)
    return redirect(page)


@staff(Role.ORGANISER)
def strategies(request: Request, study: Study) -> HttpResponse:
    book = Codebook(study)
    form = SliceForm(request.GET, book, model_names(study))
    table = coverage.by_strategy(Corpus(study), book, **form.cleaned_data) if form.is_valid() else None
    return TemplateResponse(request, "findings/strategies.html", {"form": form, "table": table})


@staff(Role.ORGANISER)
def untried(request: Request, study: Study) -> HttpResponse:
    book = Codebook(study)
    found, groups = coverage.Untried(Corpus(study), book), book.of(Kind.GROUP)
    grids = [
        {
            "kind": kind,
            "name": KIND_NAMES[kind],
            "rows": [
                (code, [*(found.tried[group, code] for group in groups), found.tried[code]])
                for code in book.of(kind)
            ],
        }
        for kind in (Kind.STRATEGY, Kind.STEREOTYPE)
    ]
    return TemplateResponse(
        request, "findings/untried.html", {"untried": found, "groups": groups, "grids": grids}
    )
