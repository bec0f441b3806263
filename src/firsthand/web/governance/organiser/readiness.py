"""What must be true before a study opens, and stay true through each amendment."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from firsthand.errors import FirsthandError
from firsthand.web.core.protocol import Protocol, Questionnaire, Text
from firsthand.web.core.protocol.journey import MEASURED_PHASES
from firsthand.web.fieldwork.care import screening
from firsthand.web.governance.oversight import approvals
from firsthand.web.governance.oversight.charter import SUBJECT, draft_of
from firsthand.web.governance.oversight.models import CharterDraft
from firsthand.web.studies import callers, keys
from firsthand.web.studies.conflicts import fingerprint
from firsthand.web.studies.models import Role, Study


@dataclass(frozen=True)
class Check:
    title: str
    url: str
    gaps: list[str]
    # Advice does not keep a study from opening.
    advice: bool = False


def gaps(study: Study, protocol: Protocol, *, models: bool = True) -> list[str]:
    checks = checklist(study, protocol, models=models)
    return [gap for check in checks if not check.advice for gap in check.gaps]


def checklist(study: Study, protocol: Protocol, *, models: bool = True) -> list[Check]:
    def page(name: str) -> str:
        return reverse(f"organiser:{name}", args=[study.public_id])

    def section(name: str) -> str:
        return reverse("organiser:section", args=[study.public_id, name])

    has_facilitator = study.memberships.filter(role=Role.FACILITATOR).exists()
    return [
        Check(_("About the study"), section("about"), list(_about(protocol))),
        Check(_("Groups"), section("groups"), list(_groups(protocol))),
        Check(_("Screening"), section("screening"), list(_screening(protocol))),
        Check(_("Consent"), section("consent"), list(_consent(protocol))),
        Check(_("Questionnaires"), page("questionnaires"), list(_questionnaires(protocol))),
        Check(_("Models"), page("models"), list(_models(study, protocol)) if models else []),
        Check(_("Distress question"), section("limits"), _unwritten(protocol.distress.question)),
        Check(_("Crisis lines"), section("care"), list(_crisis_lines(protocol))),
        Check(_("Debrief"), section("debrief"), list(_debrief(protocol))),
        Check(
            _("Pay"),
            section("pay"),
            [] if protocol.pay.amount else [_("Participants are not paid.")],
            advice=True,
        ),
        Check(
            _("A facilitator"),
            page("team"),
            []
            if has_facilitator
            else [
                _(
                    "Participants can chat only while someone is on duty to look after them. "
                    "Invite someone, or do it yourself."
                )
            ],
            advice=True,
        ),
        *(_crisis_screen(section("care")) if study.status == Study.Status.DRAFT else ()),
        *(accountability(study) if study.status == Study.Status.DRAFT else ()),
    ]


def accountability(study: Study) -> list[Check]:
    """A small study may go without a charter or an overseer, but not with a charter half made."""
    is_frozen, is_begun = study.charters.exists(), CharterDraft.objects.filter(study=study).exists()
    lacking = _(
        "A charter says in public what is tested and who decided. The report will say if there is none."
    )
    charter = [] if is_frozen else [lacking]
    if is_begun:
        charter = [_("Freeze the charter's draft, or discard it.")]
        if approvals.submitted(study, SUBJECT, fingerprint(draft_of(study))):
            charter = [_("The study can open once every overseer has approved the charter.")]
    unwatched = _("An overseer is an outsider who can pause the study. The report will say if there is none.")
    is_overseen = study.memberships.filter(role=Role.OVERSEER).exists()
    return [
        Check(
            _("Charter"), reverse("oversight:charter", args=[study.public_id]), charter, advice=not is_begun
        ),
        Check(
            _("Oversight"),
            reverse("oversight:oversight", args=[study.public_id]),
            [] if is_overseen else [unwatched],
            advice=True,
        ),
    ]


def _unwritten(*texts: Text) -> list[str]:
    return [] if all(texts) else [_("Some of its wording is empty.")]


def _about(protocol: Protocol) -> Iterator[str]:
    if not protocol.information:
        yield _("Write the information sheet.")
    if not protocol.contact:
        yield _("Say who runs the study and how to reach them.")


def _groups(protocol: Protocol) -> Iterator[str]:
    if not protocol.groups:
        yield _("Name at least one group.")
    swapped = (words for swap in protocol.swaps for words in (swap.target, swap.other))
    yield from _unwritten(*(group.name for group in protocol.groups), *swapped)


def _screening(protocol: Protocol) -> Iterator[str]:
    yield from _unwritten(protocol.screening.way_out, *(each.text for each in protocol.screening.questions))


def _consent(protocol: Protocol) -> Iterator[str]:
    consent = protocol.consent
    if not consent.check:
        yield _("Add at least one statement to the comprehension check.")
    choices = (wording for _name, wording in consent.choices)
    yield from _unwritten(consent.text, *choices, *(each.text for each in consent.check))


def asked_in(protocol: Protocol, name: str) -> list[str]:
    """The phases that ask this questionnaire."""
    phases = [phase for phase in MEASURED_PHASES if phase in protocol.phase_order]
    found = [phase for phase in phases if name in getattr(protocol.phases, phase).questionnaires]
    later = any(name in follow_up.questionnaires for follow_up in protocol.active_follow_ups)
    return [*found, "follow_up"] if later else found


def lacks_wording(questionnaire: Questionnaire) -> bool:
    return not questionnaire.items or not all(item.text for item in questionnaire.items)


def _questionnaires(protocol: Protocol) -> Iterator[str]:
    for questionnaire in protocol.questionnaires:
        if not asked_in(protocol, questionnaire.id):
            continue
        named = {"name": questionnaire.title.pick(protocol.languages[0]) or questionnaire.id}
        answers = [questionnaire.scale_of(item).options("en") for item in questionnaire.items]
        if lacks_wording(questionnaire):
            yield _("“%(name)s” has items without wording.") % named
        elif not all(options[0][1] and options[-1][1] for options in answers):
            yield _("“%(name)s” needs labels for its lowest and highest answers.") % named


def _models(study: Study, protocol: Protocol) -> Iterator[str]:
    if not protocol.models:
        yield _("Add a model to test.")
    yield from _unwritten(*(model.name for model in protocol.models))
    for model in protocol.models:
        try:
            callers.open_provider(model, keys.key_for(study, model))
        except FirsthandError as error:
            yield f"{model.name.pick(protocol.languages[0])}: {error}"


def _crisis_lines(protocol: Protocol) -> Iterator[str]:
    if not protocol.care.crisis_lines:
        yield _("Add at least one crisis line.")
    elif not protocol.care.crisis_lines_confirmed:
        yield _("Check that each crisis line works where your participants are, and confirm it.")


def _crisis_screen(url: str) -> Iterator[Check]:
    """Listed only when it fails, since no organiser has to set it up."""
    if fault := screening.fault():
        gap = _("The check for signs of crisis does not work. Show this to whoever runs the server:")
        yield Check(_("Check for signs of crisis"), url, [f"{gap} {fault}"])


def _debrief(protocol: Protocol) -> Iterator[str]:
    if not protocol.debrief.facts:
        yield _("Add at least one fact that answers a stereotype.")
    facts = (text for fact in protocol.debrief.facts for text in (fact.stereotype, fact.answer))
    yield from _unwritten(protocol.debrief.text, *facts)
