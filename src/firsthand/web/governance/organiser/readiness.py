"""What must be true before a study opens, and stay true through each amendment."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from firsthand.errors import FirsthandError
from firsthand.web.core.protocol import Protocol, Questionnaire, Text
from firsthand.web.fieldwork.care import screening
from firsthand.web.governance.oversight import approvals
from firsthand.web.governance.oversight.charter import SUBJECT, draft_of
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


def _check(title: str, url: str, *needs: tuple[object, str], advice: bool = False) -> Check:
    """A need is whether it is met, and what to say if it is not."""
    return Check(title, url, [words for is_met, words in needs if not is_met], advice)


def _worded(*texts: Text) -> tuple[bool, str]:
    return all(texts), _("Some of its wording is empty.")


def checklist(study: Study, protocol: Protocol, *, models: bool = True) -> list[Check]:
    def page(name: str, *more: str) -> str:
        return reverse(f"organiser:{name}", args=[study.public_id, *more])

    def section(title: str, name: str, *needs: tuple[object, str], advice: bool = False) -> Check:
        return _check(title, page("section", name), *needs, advice=advice)

    consent, care, facts = protocol.consent, protocol.care, protocol.debrief.facts
    questions = (each.text for each in protocol.screening.questions)
    swapped = (words for swap in protocol.swaps for words in (swap.target, swap.other))
    unconfirmed = _("Check that each crisis line works where your participants are, and confirm it.")
    unstaffed = _(
        "Participants can chat only while someone is on duty to look after them. "
        "Invite someone, or do it yourself."
    )
    has_facilitator = study.memberships.filter(role=Role.FACILITATOR).exists()
    checks = [
        section(
            _("About the study"),
            "about",
            (protocol.information, _("Write the information sheet.")),
            (protocol.contact, _("Say who runs the study and how to reach them.")),
        ),
        section(
            _("Groups"),
            "groups",
            (protocol.groups, _("Name at least one group.")),
            _worded(*(group.name for group in protocol.groups), *swapped),
        ),
        section(_("Screening"), "screening", _worded(protocol.screening.way_out, *questions)),
        section(
            _("Consent"),
            "consent",
            (consent.check, _("Add at least one statement to the comprehension check.")),
            _worded(consent.text, *dict(consent.choices).values(), *(each.text for each in consent.check)),
        ),
        Check(_("Questionnaires"), page("questionnaires"), list(_questionnaires(protocol))),
        _check(_("Models"), page("models"), *(_models(study, protocol) if models else ())),
        section(_("Distress question"), "limits", _worded(protocol.distress.question)),
        section(
            _("Crisis lines"),
            "care",
            (care.crisis_lines, _("Add at least one crisis line.")),
            (care.crisis_lines_confirmed or not care.crisis_lines, unconfirmed),
        ),
        section(
            _("Debrief"),
            "debrief",
            (facts, _("Add at least one fact that answers a stereotype.")),
            _worded(
                protocol.debrief.text, *(text for fact in facts for text in (fact.stereotype, fact.answer))
            ),
        ),
        section(_("Pay"), "pay", (protocol.pay.amount, _("Participants are not paid.")), advice=True),
        _check(_("A facilitator"), page("team"), (has_facilitator, unstaffed), advice=True),
    ]
    if study.status != Study.Status.DRAFT:
        return checks
    # Listed only when it fails, since no organiser has to set it up.
    if fault := screening.fault():
        gap = _("The check for signs of crisis does not work. Show this to whoever runs the server:")
        checks.append(section(_("Check for signs of crisis"), "care", (False, f"{gap} {fault}")))
    return [*checks, *accountability(study)]


def accountability(study: Study) -> list[Check]:
    """A small study may go without a charter or an overseer, but not with a charter half made."""
    draft = draft_of(study)
    if not draft:
        gap = _(
            "A charter says in public what is tested and who decided. The report will say if there is none."
        )
    elif approvals.submitted(study, SUBJECT, fingerprint(draft)):
        gap = _("The study can open once every overseer has approved the charter.")
    else:
        gap = _("Freeze the charter's draft, or discard it.")
    unwatched = _("An overseer is an outsider who can pause the study. The report will say if there is none.")
    charter, oversight = (
        reverse(f"oversight:{name}", args=[study.public_id]) for name in ("charter", "oversight")
    )
    return [
        _check(_("Charter"), charter, (not draft and study.charters.exists(), gap), advice=not draft),
        _check(_("Oversight"), oversight, (approvals.overseers(study), unwatched), advice=True),
    ]


def asked_in(protocol: Protocol, name: str) -> list[str]:
    """The phases that ask this questionnaire, with the follow-ups as one."""
    return list(dict.fromkeys(when.partition(":")[0] for when, asked in protocol.asked if asked == name))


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


def _models(study: Study, protocol: Protocol) -> Iterator[tuple[object, str]]:
    yield protocol.models, _("Add a model to test.")
    yield _worded(*(model.name for model in protocol.models))
    for model in protocol.models:
        try:
            callers.open_provider(model, keys.key_for(study, model))
        except FirsthandError as error:
            yield False, f"{model.name.pick(protocol.languages[0])}: {error}"
