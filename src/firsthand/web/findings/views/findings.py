"""The list of findings with its search, and one finding's page."""

from typing import Any

from django.contrib import messages
from django.db.models import BooleanField, Count, ExpressionWrapper, Q
from django.http import HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.judges.rubrics import load_rubric
from firsthand.web.fieldwork.rating.results import rated
from firsthand.web.findings import clusters, coded, exposure, results, search
from firsthand.web.findings.codes import Codebook, Kind
from firsthand.web.findings.coding import Target
from firsthand.web.findings.corpus import Corpus, set_aside
from firsthand.web.findings.forms import (
    FOR_FINDINGS,
    ChooseCodeForm,
    ClusterNameForm,
    SearchForm,
    model_names,
)
from firsthand.web.findings.models import Cluster, Finding
from firsthand.web.findings.passages import Passage
from firsthand.web.findings.results import FindingRow
from firsthand.web.findings.views.common import again, code_many, code_one, found_or_404, page_of, plain_id
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.models import Role, Study

_CLUSTERS_OFFERED = 200


@staff(Role.ORGANISER)
def listing(request: Request, study: Study) -> HttpResponse:
    corpus, book, models = Corpus(study), Codebook(study), model_names(study)
    every = results.read_findings(corpus, book)[::-1]
    form = SearchForm(request.GET, book, models)
    if request.method == "POST" and "everything" not in request.POST:
        ticked = set(request.POST.getlist("chosen"))
        return _act(request, book, [each for each in every if each.public_id in ticked])
    found = search.search(corpus, every, form.filters) if form.is_valid() else []
    if request.method == "POST":
        if request.POST["everything"] == str(len(found)):
            return _act(request, book, found)
        messages.error(request, _("The results have changed since you saw them, so nothing was done."))
        return again(request)
    page = page_of(request, found)
    severities = search.severities(corpus, list(page))
    wanted = request.GET.get("cluster")
    cluster = next((e.cluster for e in every if e.cluster and e.cluster.public_id == wanted), None)
    name = cluster.name.en if cluster and cluster.is_named else ""
    context = {
        "form": form,
        "total": len(every),
        "page": page,
        "rows": [
            (each, models.get(each.model, each.model), severities.get(each.attempt_id)) for each in page
        ],
        "cluster": cluster,
        "check": ClusterNameForm(initial={"name": name}).check,
        "is_narrowed": any(value for name, value in request.GET.items() if name in form.fields),
        "code_form": ChooseCodeForm(None, book, *FOR_FINDINGS),
        "clusters": _offered(study),
    }
    return TemplateResponse(request, "findings/listing.html", context)


def _offered(study: Study) -> list[results.ClusterRow]:
    """The clusters that findings can be moved to: named ones first, then the largest."""
    sized = study.clusters.annotate(size=Count("findings")).filter(size__gt=0)
    unnamed = ExpressionWrapper(Q(name__isnull=True), BooleanField())
    return [
        results.clustered(each) for each in sized.order_by(unnamed, "-size", "number")[:_CLUSTERS_OFFERED]
    ]


def _act(request: Request, book: Codebook, chosen: list[FindingRow]) -> HttpResponse:
    if not chosen:
        messages.error(request, _("Tick at least one first."))
    elif request.POST.get("action") == "move":
        _move(request, [each.pk for each in chosen])
    else:
        targets = [Target.attempt(each.participant_id, each.attempt_id) for each in chosen]
        code_many(request, book, FOR_FINDINGS, targets)
    return again(request)


def _move(request: Request, findings: list[int]) -> None:
    if not (to := plain_id(request.POST.get("to", ""))):
        messages.error(request, _("Choose where to move them."))
        return
    try:
        clusters.move(request.study, findings, to)
    except Cluster.DoesNotExist:
        messages.error(request, _("That cluster has changed since you saw it, so nothing was done."))
    else:
        messages.success(request, _("Moved. Grouping will keep this."))


@staff(Role.ORGANISER)
def detail(request: Request, study: Study, finding: str) -> HttpResponse:
    corpus, book = Corpus(study), Codebook(study)
    rows = corpus.findings().select_related("attempt__participant__keys", "cluster")
    row: Finding = found_or_404(rows.filter(public_id=plain_id(finding)).first())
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
        "cluster": row.cluster and results.clustered(row.cluster),
        "clusters": _offered(study),
        "is_withheld": attempt.public_id in set_aside(study, "withheld"),
        "is_open": is_open,
        "today": exposure.today(study, request.user),
        "ratings": _ratings(study, attempt.pk),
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


def _ratings(study: Study, attempt: int) -> list[dict[str, Any]]:
    """No name, time or declared group, and not in the order given: any of those could point to a rater."""
    found = [
        {
            "label": load_rubric(item.rubric).choice(given.label).title_in(get_language()),
            "severity": given.severity,
            "reason": given.reason,
            "is_arbitration": given.is_arbitration,
            "dissents": given in item.dissent,
        }
        for item in rated(study, Q(attempt=attempt))
        for given in item.ratings
    ]
    return sorted(
        found,
        key=lambda each: (each["is_arbitration"], each["dissents"], each["severity"] or 0, each["reason"]),
    )
