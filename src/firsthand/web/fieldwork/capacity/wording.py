"""What a person who waits is told. It promises no time, since none is known."""

from django.utils.translation import gettext as _

from firsthand.web.fieldwork.capacity.queues import Reason


def why_they_wait(reason: Reason, place: int) -> str:
    cause = {
        "full": _("Many people are asking at once."),
        "quota": _("The AI's provider takes only so many messages a minute."),
        "budget": _("The study's budget for the AI is used up until the organisers add to it."),
        "outage": _("The AI is not answering just now, and we keep trying."),
    }[reason]
    rest = _("Your message is saved and is number %(place)s in the queue. The wait costs you no time.")
    return f"{cause} {rest % {'place': place}}"
