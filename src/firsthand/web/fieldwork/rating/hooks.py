from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from firsthand.web.core import registry
from firsthand.web.fieldwork.rating import intake, raters, samples
from firsthand.web.runs import engine
from firsthand.web.studies import consent
from firsthand.web.studies.ledger.models import Opening
from firsthand.web.studies.models import Participant, Purpose, Role

registry.study_nav(_("Rating"), "rating:overview", roles=[Role.ORGANISER], order=60)
registry.periodic(seconds=20)(intake.take_in_all)
registry.periodic(seconds=120)(samples.update_reports)
engine.before_report(samples.put_in)
engine.on_forgetting(samples.forget)


@registry.consent_changed
def follow_consent(participant: Participant) -> None:
    if not consent.allows(participant, Purpose.SENSITIVE_DATA):
        participant.declarations.all().delete()
    intake.follow(participant)


@registry.before_erasure
def take_back_ratings(participant: Participant) -> None:
    """What their ratings had settled goes back to other raters."""
    intake.follow(participant, leaving=True)
    transaction.on_commit(raters.forget_members)


@receiver(post_save, sender=Opening)
def follow_exclusion(instance: Opening, **signal: Any) -> None:
    """An exclusion is recorded in the ledger alone, under the author's lock."""
    if instance.kind == "exclusion":
        intake.follow(instance.participant)


@registry.own_page_section(order=18)
def own_rating(request: HttpRequest, participant: Participant) -> str:
    protocol, given = participant.study.protocol, participant.ratings.count()
    declared = raters.declared_by(participant)
    if not (given or declared is not None or (protocol.rating.enabled and consent.allows(participant))):
        return ""
    context = {
        "given": given,
        "has_groups": protocol.groups,
        "declared": declared,
        "names": [
            group.name.pick(get_language()) for group in protocol.groups if group.id in (declared or ())
        ],
    }
    return render_to_string("rating/own_page.html", context, request)


@registry.download_section("rating")
def download(participant: Participant) -> dict[str, Any]:
    """Their own labels and words. What they rated is someone else's, and would be exposure besides."""
    return {
        "declared_groups": raters.declared_by(participant),
        "is_arbitrator": raters.arbitrates(participant),
        "ratings": [
            {
                "item": each.item.public_id,
                "rubric": each.item.rubric,
                **{
                    name: getattr(each, name)
                    for name in ("label", "severity", "reason", "is_arbitration", "at")
                },
            }
            for each in participant.ratings.select_related("item")
        ],
        "skipped": list(participant.places.filter(state="skipped").values_list("item__public_id", flat=True)),
    }
