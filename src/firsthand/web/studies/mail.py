"""Mail by SMTP, where the operator has set it up."""

import logging
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage, get_connection
from django.core.validators import validate_email

from firsthand.web.core import vault
from firsthand.web.studies.models import SentMail

logger = logging.getLogger(__name__)


def available() -> bool:
    return bool(settings.EMAIL_HOST)


def is_address(name: str) -> bool:
    """Staff get mail only if their username is an address."""
    try:
        validate_email(name)
    except ValidationError:
        return False
    return True


def send(to: str, subject: str, body: str, *, once: str = "") -> bool:
    """Whether the mail has gone, now or earlier. This can take seconds, so hold no lock.

    Mail that `once` names never goes to an address twice, though a server dies before its caller has noted
    it. It is recorded just before it is handed over, and the record is taken back if it is refused.
    """
    if not available():
        return False
    record = SentMail.objects.filter(pk=(name := vault.digest(f"mail {to} {once}")))
    try:
        with get_connection() as server:
            if once and not record.get_or_create(pk=name)[1]:
                return True
            try:
                EmailMessage(" ".join(subject.split()), body, to=[to], connection=server).send()
            except (SMTPRecipientsRefused, SMTPResponseException, ValueError):
                record.delete()
                raise
    except (OSError, ValueError) as error:
        # The error's own words may hold the address.
        logger.warning("Mail was not sent (%s). Check SMTP_URL.", type(error).__name__)
        return False
    return True
