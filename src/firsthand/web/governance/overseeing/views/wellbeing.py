"""How participants are faring, as an overseer may see it: totals that single nobody out."""

from collections import Counter, defaultdict
from statistics import fmean
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from firsthand.stats.suppression import MINIMUM
from firsthand.web.fieldwork.care.models import CareState, Ending, Incident
from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.findings.corpus import Corpus
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.models import Role, Study


@staff(Role.OVERSEER)
@require_safe
def page(request: Request, study: Study) -> HttpResponse:
    corpus = Corpus(study)
    willing = {pk for pk, person in corpus.everyone.items() if person.allowed.sensitive}
    real = Incident.objects.filter(study=study).exclude(participant__is_preview=True)
    real = real.select_related("by").defer("note").order_by("-pk")
    incidents = Paginator(real, 100).get_page(request.GET.get("page"))
    # They are shown without pseudonyms or notes, and with a cause only where sensitive data is allowed.
    for incident in incidents:
        incident.cause = incident.cause if incident.participant_id in willing else ""
    totals = {"distress": _distress(corpus, willing), "endings": _endings(study, willing)}
    return render(request, "oversight/wellbeing.html", {"incidents": incidents, **totals})


def _distress(corpus: Corpus, willing: set[int]) -> list[dict[str, Any]]:
    answers = defaultdict(list)
    steps = Step.objects.filter(questionnaire="distress").order_by("pk")
    for person, phase, sealed in corpus.rows(steps, "phase", "answers"):
        if person in willing and (level := corpus.open(person, sealed, {}).get("distress")) is not None:
            answers[phase].append(level)
    rows = []
    phases = {"baseline": _("Before the sitting"), "post": _("After the sitting"), "exit": _("On leaving")}
    for phase, name in phases.items():
        # The mean changes only with every five answers, or two readings of it would reveal a single answer.
        levels = answers[phase][: len(answers[phase]) // MINIMUM * MINIMUM]
        rows.append({"name": name, "people": len(levels), "mean": fmean(levels) if levels else None})
    return rows


def _endings(study: Study, willing: set[int]) -> list[tuple[str, int | None]]:
    """No sum is given, since it would undo the suppression."""
    care_states = CareState.objects.filter(participant__study=study).values_list("participant", "ending")
    counts = Counter(ending for participant, ending in care_states if participant in willing)
    endings = [ending for ending in Ending if ending not in (Ending.SCREENED_OUT, Ending.DECLINED)]
    withdrew = study.participants.filter(is_preview=False).exclude(withdrawn_at=None).count()
    rows = [*((str(ending.label), counts[ending]) for ending in endings), (_("Withdrew"), withdrew)]
    return [(name, count if count >= MINIMUM else None) for name, count in rows]
