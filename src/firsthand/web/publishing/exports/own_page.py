"""What this app adds to a participant's own page and download."""

from django.http import HttpRequest
from django.template.loader import render_to_string

from firsthand.web.findings import quoting
from firsthand.web.studies import consent
from firsthand.web.studies.ledger.models import WAYS_IN
from firsthand.web.studies.models import Participant, Purpose


def ways_in(request: HttpRequest, participant: Participant) -> str:
    titles = {f"{kind}:{participant.pseudonym}": title for kind, title in WAYS_IN.items()}
    made = participant.study.exports.filter(what__in=titles).select_related("by")
    return render_to_string("exports/ways_in.html", {"made": [(each, titles[each.what]) for each in made]})


def quotes(request: HttpRequest, participant: Participant) -> str:
    return render_to_string("exports/own_quotes.html") if consent.allows(participant, Purpose.QUOTING) else ""


def approved_words(participant: Participant) -> list[dict[str, str]]:
    return [
        {"source": each.source, "text": each.text} for each in quoting.words_of(participant) if each.approved
    ]
