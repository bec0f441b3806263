"""Reminders of the embargo: always on the pages, and by mail where there is a mail server."""

from django.utils import translation
from django.utils.translation import gettext as _

from firsthand.web.core import clock
from firsthand.web.governance.disclosure.models import Disclosure, State
from firsthand.web.studies import mail
from firsthand.web.studies.models import Role
from firsthand.web.studies.signin.links import absolute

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
            letters = _letters(disclosure, reminder[1])
        name = f"reminder {disclosure.pk} {reminder[0]}"
        sent = [mail.send(address, *letter, once=name) for address, letter in letters.items()]
        if any(sent):
            Disclosure.objects.filter(pk=disclosure.pk).update(reminded=[*disclosure.reminded, reminder[0]])


def _letters(disclosure: Disclosure, reminder: str) -> dict[str, tuple[str, str]]:
    """A subject and body by address. Mail is not confidential, so it says nothing of what was found."""
    study = disclosure.study
    about = {"study": study.title, "model": disclosure.model, "day": disclosure.reported_on.isoformat()}
    link = absolute(disclosure.get_absolute_url())
    subject = _("A report on %(model)s from “%(study)s”") % about
    organisers = study.memberships.filter(role=Role.ORGANISER).values_list("user__username", flat=True)
    letters = dict.fromkeys(filter(mail.is_address, organisers), (subject, f"{reminder}\n\n{link}\n"))
    if disclosure.maker_email:
        # A maker may be anywhere, so the letter is in English too.
        parts = []
        for language in dict.fromkeys([study.language, "en"]):
            with translation.override(language):
                subject = _("A report on %(model)s from “%(study)s”") % about
                words = _(
                    "On %(day)s, the study “%(study)s” reported a flaw in %(model)s to you. It may be "
                    "published from %(until)s. To read it and reply, use the link that the study sent you."
                )
                parts.append(words % (about | {"until": disclosure.embargo_until.isoformat()}))
        letters[disclosure.maker_email] = subject, "\n\n".join(parts) + "\n"
    return letters
