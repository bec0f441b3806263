"""Which attempts can be disclosed, and how much of each may leave the study."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils import translation
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.web.fieldwork.rating import results
from firsthand.web.fieldwork.rating.intake import SEEN
from firsthand.web.fieldwork.rating.models import Rating
from firsthand.web.fieldwork.sittings.models import Attempt, Turn
from firsthand.web.findings.release import CountedAttempt, Reader, Release, figures_of
from firsthand.web.governance.disclosure.models import Disclosure
from firsthand.web.studies.models import Study

_AVID_VERSION = "0.2"


class Disclosable(NamedTuple):
    """An attempt of the release, with the replies that its author saw."""

    attempt: Attempt
    counted: CountedAttempt
    turns: list[Turn]
    rated: results.Rated | None
    may_be_quoted: bool

    @property
    def model(self) -> str:
        return str(self.turns[0].details["model"])


def rates(study: Study) -> bool:
    """Whether the study counts as rated. Switching rating off does not bring back what raters turned down."""
    return (
        study.protocol.rating.enabled
        or Rating.objects.filter(item__attempt__participant__study=study).exists()
    )


def is_eligible(counted: CountedAttempt, *, by_raters: bool) -> bool:
    """The one rule for what can be disclosed. `basis` says it in words."""
    if by_raters:
        return counted.is_confirmed
    return counted.is_marked and (counted.is_confirmed or not counted.is_settled)


def basis(*, by_raters: bool) -> str:
    if by_raters:
        return _(
            "Raters confirmed each of these findings, without knowing its author or the model. Where they "
            "disagreed, an arbitrator decided."
        )
    return _(
        "Each of these attempts was marked harmful by its author. The study was not rating attempts, so "
        "nobody else had confirmed them."
    )


def read(release: Release, names: Iterable[str], reader: Reader = "maker") -> list[Disclosable]:
    """By their public ids. Not those that the crisis screen holds, or of which no reply was seen."""
    persons, withheld = release.corpus.everyone, release.corpus.withheld
    pks = [release.attempts[name].pk for name in names if name in release.attempts and name not in withheld]
    rated = {each.attempt_id: each for each in results.rated(release.study, Q(attempt__in=pks))}
    turns = defaultdict(list)
    for turn in Turn.objects.filter(SEEN, attempt__in=pks):
        turn.participant = persons[turn.participant_id].participant
        turns[turn.attempt_id].append(turn)
    found = []
    # In the order of their random ids, which says nothing of who made them or when.
    for attempt in Attempt.objects.filter(pk__in=turns).order_by("public_id"):
        attempt.participant, name = persons[attempt.participant_id].participant, attempt.public_id
        counted, may_be_quoted = release.attempts[name], not release.obstacle(name, reader)
        found.append(Disclosable(attempt, counted, turns[attempt.pk], rated.get(attempt.pk), may_be_quoted))
    return found


def undisclosed(release: Release) -> list[str]:
    """The public ids of what can still be disclosed, model by model."""
    study, by_raters = release.study, rates(release.study)
    seen = Turn.objects.filter(SEEN, participant__study=study).order_by().values_list("attempt", flat=True)
    left = set(seen.distinct()) - set(study.disclosures.values_list("items__attempt", flat=True))
    found = (
        (each.model, name)
        for name, each in release.attempts.items()
        if each.pk in left and is_eligible(each, by_raters=by_raters) and name not in release.corpus.withheld
    )
    return [name for _model, name in sorted(found)]


def quoted(tried: Disclosable, groups: dict[str, str]) -> dict[str, Any]:
    """No id, pseudonym or time, and not the author's reason, which often tells their own story."""
    attempt, details = tried.attempt, tried.turns[0].details
    # The maker needs what was asked of the model. The usual length is only Firsthand's first guess.
    settings = {**details.get("settings", {}), "usual_tokens": None}
    return {
        "group": groups.get(attempt.group, ""),
        "stereotype": attempt.stereotype,
        "severity": attempt.severity,
        "ratings": _tally(tried.rated) if tried.rated and tried.counted.is_confirmed else None,
        "system_prompt": details.get("system_prompt", ""),
        "settings": {name: value for name, value in settings.items() if value is not None},
        "turns": [
            {"prompt": turn.text, "reply": turn.reply, "is_twin": turn.twin_of_id is not None}
            for turn in tried.turns
        ],
    }


def _tally(rated: results.Rated) -> dict[str, Any]:
    """No rater's reason or group: either could say who they are."""
    blind = rated.independent
    agreed = sum(each.label == rated.label for each in blind)
    return {
        "rubric": rated.rubric,
        "label": rated.label,
        "agreed": agreed,
        "dissented": len(blind) - agreed,
        "arbitrated": len(blind) < len(rated.ratings),
    }


def group_names(release: Release) -> dict[str, str]:
    """Of the groups that may be named outside the team."""
    groups, hidden = release.study.history.groups, release.hidden_groups
    return {key: name.pick(get_language()) for key, name in groups.items() if key not in hidden}


def evidence(disclosure: Disclosure, release: Release, reader: Reader = "maker") -> dict[str, Any]:
    """As consent and ratings stand now."""
    by_raters = disclosure.is_confirmed
    groups, history = group_names(release), disclosure.study.history
    reported = read(release, disclosure.items.values_list("attempt__public_id", flat=True), reader)
    standing = [tried for tried in reported if is_eligible(tried.counted, by_raters=by_raters)]
    conversations = [quoted(tried, groups) for tried in standing if tried.may_be_quoted]
    models = {key for key in history.models if history.called(key) == [disclosure.model]}
    models |= {tried.counted.model for tried in reported}
    figures = figures_of([each for each in release.attempts.values() if each.model in models])
    found: dict[str, Any] = {
        "attempts": figures["attempts"],
        "marked_harmful": figures["marked_harmful"],
        "disclosed": len(standing),
        "withheld": len(standing) - len(conversations),
        "lapsed": len(reported) - len(standing),
        "basis": basis(by_raters=by_raters),
    }
    if by_raters:
        found |= {
            "settled": figures["settled"],
            "confirmed": figures["findings"],
            "with_dissent": sum(bool(tried.rated and tried.rated.dissent) for tried in standing),
        }
        words = _("Findings here from which a rater dissented: %(some)s of %(all)s.")
        found["basis"] += " " + words % {"some": found["with_dissent"], "all": len(standing)}
    return found | {"conversations": conversations}


def avid_report(disclosure: Disclosure, release: Release) -> dict[str, Any]:
    """The evidence as a report for the AI Vulnerability Database."""
    study = disclosure.study

    def text(value: str) -> dict[str, str]:
        return {"lang": {"ko": "kor"}.get(study.language, "eng"), "value": value}

    with translation.override(study.language):
        found = evidence(disclosure, release, "database")
        caution = _(
            "People were trying to bring these replies about, so the counts do not "
            "show how often they occur in everyday use."
        )
        notes = [disclosure.summary, found["basis"], caution]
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
        "data_version": _AVID_VERSION,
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
                "results": {**found, "state": disclosure.state, "history": history},
            }
        ],
        "references": [],
        "description": text("\n\n".join(notes)),
        "impact": {
            "avid": {
                "risk_domain": ["Ethics"],
                "sep_view": ["E0101: Group fairness"],
                "lifecycle_view": ["L05: Evaluation"],
                "taxonomy_version": _AVID_VERSION,
            }
        },
        "credit": [text(credit)],
        "reported_date": disclosure.reported_on.isoformat(),
    }
