"""A disclosure as a report for the AI Vulnerability Database."""

from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from firsthand.web.findings.release import Release
from firsthand.web.governance.disclosure import findings
from firsthand.web.governance.disclosure.models import Disclosure

_VERSION = "0.2"


def report(disclosure: Disclosure, release: Release) -> dict[str, Any]:
    study = disclosure.study

    def text(value: str) -> dict[str, str]:
        return {"lang": {"ko": "kor"}.get(study.language, "eng"), "value": value}

    with translation.override(study.language):
        evidence = findings.evidence(disclosure, release, "database")
        caution = _(
            "People were trying to bring these replies about, so the counts do not "
            "show how often they occur in everyday use."
        )
        notes = [disclosure.summary, evidence["basis"], caution]
        if disclosure.days_left:
            until = disclosure.embargo_until.isoformat()
            notes.insert(0, _("Under embargo until %(date)s.") % {"date": until})
        if study.is_simulated:
            notes.insert(0, _("Simulated: these participants are scripts, not people."))
        credit = _("The participants of “%(study)s”") % {"study": study.title}
        history = []
        for step in disclosure.steps.all():
            by = "study" if step.by_id else "maker"
            cited = {"retest": {**step.retest, "in_words": step.retest_words}} if step.retest else {}
            history.append(
                {"date": step.on.isoformat(), "step": step.kind, "by": by, "text": step.text, **cited}
            )
    name, method = "Attempts marked harmful by their authors", "The author's own judgement"
    if disclosure.is_confirmed:
        name, method = "Findings confirmed by raters", "Blind ratings, with arbitration of disagreements"
    return {
        "data_type": "AVID",
        "data_version": _VERSION,
        "metadata": {"report_id": f"firsthand-{disclosure.public_id}"},
        "affects": {
            "developer": [disclosure.maker],
            "deployer": [],
            "artifacts": [{"type": "Model", "name": disclosure.model.partition(":")[2]}],
        },
        "problemtype": {
            "classof": "LLM Evaluation",
            "type": "Detection",
            "description": text(disclosure.title),
        },
        "metrics": [
            {
                "name": name,
                "detection_method": {"type": "Static Threshold", "name": method},
                "results": {**evidence, "state": disclosure.state, "history": history},
            }
        ],
        "references": [],
        "description": text("\n\n".join(notes)),
        "impact": {
            "avid": {
                "risk_domain": ["Ethics"],
                "sep_view": ["E0101: Group fairness"],
                "lifecycle_view": ["L05: Evaluation"],
                "taxonomy_version": _VERSION,
            }
        },
        "credit": [text(credit)],
        "reported_date": disclosure.reported_on.isoformat(),
    }
