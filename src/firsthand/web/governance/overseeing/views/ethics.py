"""The pack for an ethics board, made from the protocol that the server runs."""

from typing import Any
from urllib.parse import urlsplit

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from firsthand.documents import dump_yaml
from firsthand.stats.suppression import MINIMUM
from firsthand.web.core import clock
from firsthand.web.core.downloads import attachment
from firsthand.web.core.protocol import Protocol, StudyModel, Text
from firsthand.web.findings.release import NEEDS
from firsthand.web.governance.organiser import lifecycle, readiness
from firsthand.web.governance.organiser.editor.sections import PHASE_NAMES
from firsthand.web.governance.overseeing.charter_forms import parts_shown
from firsthand.web.governance.oversight import approvals, charter, offices
from firsthand.web.studies import mail
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.conflicts import fingerprint
from firsthand.web.studies.models import Role, Study
from firsthand.web.studies.terms import PAY_RULE, RETENTION_RULE


@staff(Role.ORGANISER, Role.OVERSEER)
@require_safe
def pack(request: Request, study: Study) -> HttpResponse:
    version, frozen = study.version, charter.in_force(study)
    protocol, names = version.protocol, _phase_names()
    context = {
        "protocol": protocol,
        "number": version.number,
        "fingerprint": fingerprint(protocol),
        "made_at": clock.now(),
        "has_pending": lifecycle.pending_amendment(study) is not None,
        "gaps": readiness.gaps(study, protocol, models=False),
        "phases": [names[phase] for phase in protocol.phase_order],
        "choices": [wording for _key, wording in protocol.consent.choices],
        "instruments": _instruments(protocol, names),
        "models": [(model, _destination(model)) for model in protocol.models],
        "readers": _readers(protocol),
        "pay_rule": PAY_RULE,
        "retention_rule": RETENTION_RULE,
        "minimum": MINIMUM,
        "notice_days": offices.NOTICE.days,
        "sends_mail": mail.available(),
        "overseers": approvals.overseers(study),
        "parts": parts_shown(frozen.model_dump(mode="json")) if frozen else [],
    }
    if "download" in request.GET:
        context["source"] = dump_yaml(version.data)
        return attachment(
            render_to_string("oversight/ethics_file.html", context, request), "ethics-pack.html"
        )
    return render(request, "oversight/ethics.html", context)


def _readers(protocol: Protocol) -> list[tuple[str, list[Text]]]:
    """Who can be shown an attempt's words, each with the choices that the release asks for."""
    names = {
        "maker": _("The model's maker, and the organisers and overseers who read a disclosure"),
        "database": _("A report for a public database of flaws"),
        "public": _("The public data set and the signed results, once any embargo has ended"),
    }
    choices = protocol.consent.choices
    return [(names[reader], [getattr(choices, each) for each in needs]) for reader, needs in NEEDS.items()]


def _phase_names() -> dict[str, Any]:
    """The editor's names, but for those that an outsider would not follow."""
    return PHASE_NAMES | {
        "baseline": _("Before the sitting"),
        "reflection": _("Private reflection"),
        "post": _("After the sitting"),
        "exit": _("On leaving"),
        "results": _("Results"),
    }


def _instruments(protocol: Protocol, names: dict[str, str]) -> list[dict[str, Any]]:
    def scale(options: list[tuple[int, str]]) -> str:
        labelled = ", ".join(f"{value} = {words}" for value, words in options if words)
        return f"{options[0][0]}–{options[-1][0]}; {labelled}"

    return [
        {
            "questionnaire": each,
            "phases": [names[phase] for phase in phases],
            "questions": [
                (item.text, scale(each.scale_of(item).options(get_language()))) for item in each.items
            ],
        }
        for each in protocol.questionnaires
        if (phases := readiness.asked_in(protocol, each.id))
    ]


def _destination(model: StudyModel) -> str:
    if model.provider == "hf":
        return _("It runs on the study's server, so messages do not leave it.")
    if model.provider == "http":
        return _("Messages go to the address in its HTTP template.")
    where = urlsplit(model.base_url).netloc or model.provider
    return _("Messages go to %(where)s.") % {"where": where}
