"""Reminders of the embargo: always on the pages, and by mail where there is a mail server."""

from contextlib import suppress

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils import translation
from django.utils.translation import gettext as _

from firsthand.web.core import clock
from firsthand.web.governance.disclosure.models import Disclosure, State
from firsthand.web.studies import mail
from firsthand.web.studies.models import Role

_DAYS_BEFORE = (1, 7, 14)
_DAYS_OF_SILENCE = 7


def due(disclosure: Disclosure) -> tuple[str, str] | None:
    """The reminder that stands today: a name for it, and its words."""
    left, until = disclosure.days_left, disclosure.embargo_until.isoformat()
    if disclosure.state == State.PUBLISHED:
        return None
    if not left:
        return f"{until} over", _("The embargo is over, so this can be published.")
    if near := next((days for days in _DAYS_BEFORE if left <= days), None):
        return f"{until} {near}", _("The embargo ends soon, on %(date)s.") % {"date": until}
    waited = (clock.now().date() - disclosure.reported_on).days
    if disclosure.state == State.REPORTED and waited >= _DAYS_OF_SILENCE:
        return "silence", _("The maker has not acknowledged this report after a week.")
    return None


def send_due() -> None:
    if not mail.available():
        return
    for disclosure in Disclosure.objects.exclude(state=State.PUBLISHED).select_related("study"):
        with translation.override(disclosure.study.language):
            reminder = due(disclosure)
            if reminder is None or reminder[0] in disclosure.reminded:
                continue
            # Mail is not confidential, so it names the study and nothing that was found.
            subject = _("Disclosure from %(study)s") % {"study": disclosure.study.title}
            body = f"{disclosure.model}, {disclosure.reported_on.isoformat()}\n\n{reminder[1]}\n"
        name = f"reminder {disclosure.pk} {reminder[0]}"
        sent = [mail.send(address, subject, body, once=name) for address in _addresses(disclosure)]
        if any(sent):
            Disclosure.objects.filter(pk=disclosure.pk).update(reminded=[*disclosure.reminded, reminder[0]])


def _addresses(disclosure: Disclosure) -> list[str]:
    organisers = disclosure.study.memberships.filter(role=Role.ORGANISER)
    found = []
    for name in (*organisers.values_list("user__username", flat=True), disclosure.maker_email):
        with suppress(ValidationError):
            validate_email(name)
            found.append(name)
    return found
