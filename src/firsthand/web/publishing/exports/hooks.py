from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from firsthand.web.core import registry
from firsthand.web.core.scopes import Scope
from firsthand.web.findings import quoting
from firsthand.web.publishing.exports import packages
from firsthand.web.publishing.exports.models import WAYS_IN
from firsthand.web.studies import consent
from firsthand.web.studies.models import Participant, Purpose, Role

registry.study_nav(_("Data"), "exports:listing", roles=[Role.ORGANISER], order=80)
registry.periodic(seconds=60)(packages.sweep)


@registry.own_page_section(order=35, scope=Scope.CARD)
def ways_in(request: HttpRequest, participant: Participant) -> str:
    titles = {f"{kind}:{participant.pseudonym}": title for kind, title in WAYS_IN.items()}
    made = participant.study.exports.filter(what__in=titles).select_related("by")
    return render_to_string("exports/ways_in.html", {"made": [(each, titles[each.what]) for each in made]})


@registry.before_erasure
def forget_preview_incidents(participant: Participant) -> None:
    """An erased person's incidents lose their owner, and a preview's would then count as real."""
    if participant.is_preview:
        participant.incidents.all().delete()


@registry.before_erasure
def delete_stored_exports(participant: Participant) -> None:
    if not participant.is_preview:
        packages.discard_all(participant.study)


@registry.consent_changed
def follow_consent(participant: Participant) -> None:
    history = list(participant.consent_choices.values_list("purpose", "allowed"))
    latest = dict(history)
    # A newcomer's first answers change nothing that a stored export holds.
    if len(history) > len(latest):
        delete_stored_exports(participant)
        if not latest.get(Purpose.SENSITIVE_DATA):
            participant.quote_approvals.all().delete()


@registry.own_page_section(order=15)
def quotes(request: HttpRequest, participant: Participant) -> str:
    return render_to_string("exports/own_quotes.html") if consent.allows(participant, Purpose.QUOTING) else ""


@registry.download_section("approved_for_quoting")
def approved_words(participant: Participant) -> list[dict[str, str]]:
    return [
        {"source": each.source, "text": each.text} for each in quoting.words_of(participant) if each.approved
    ]
