"""Telling an author that a frame waits for them. The mail holds nothing that they wrote."""

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from firsthand.web.findings.frames.models import Frame, State
from firsthand.web.studies import consent, mail, people
from firsthand.web.studies.jobs.tasks import task
from firsthand.web.studies.models import Participant, Purpose
from firsthand.web.studies.signin.links import return_link


def address_of(author: Participant) -> str:
    """Empty unless the server can send mail and they agreed to follow-up."""
    can_write = mail.available() and consent.allows(author, Purpose.FOLLOW_UP)
    return str(people.contact_of(author).email) if can_write else ""


@task("frames.tell_author")
def tell_author(frame: int) -> None:
    waiting = Frame.objects.filter(state=State.ASKED).select_related("participant__keys")
    found = waiting.filter(pk=frame).first()
    # One mail will do for several frames.
    if (
        found is None
        or waiting.filter(participant=found.participant, changed_at__lt=found.changed_at).exists()
    ):
        return
    author = found.participant
    if address := address_of(author):
        with translation.override(author.language):
            body = render_to_string("frames/letter.txt", {"link": return_link(author)})
            # A subject can be seen on a locked phone, so it does not say what the study is about.
            subject = _("A question for you, when you have a moment")
            mail.send(address, subject, body, once=f"frame {found.pk} {found.changed_at}")
