"""The tables for paying and reaching people. They hold no research data."""

from collections.abc import Iterator

from firsthand.web.exports.gathering import Gathered, Row
from firsthand.web.organiser.pay import paid_so_far
from firsthand.web.protocol.care import as_number
from firsthand.web.studies.models import Contact


def pay(data: Gathered) -> Iterator[Row]:
    """What is owed outlives a withdrawal. Nothing here tells whether an attempt succeeded."""
    currency, paid = data.protocol.pay.currency, paid_so_far(data.study)
    for pk, person in data.everyone.items():
        participant = person.participant
        if participant.pay_owed:
            yield {
                "pseudonym": participant.pseudonym,
                "currency": currency,
                "earned": as_number(participant.pay_owed),
                "paid": as_number(paid[pk]),
                "due": as_number(participant.pay_owed - paid[pk]),
            }


def contacts(data: Gathered) -> Iterator[Row]:
    for contact in Contact.objects.filter(participant__study=data.study).order_by("pk"):
        person = data.everyone.get(contact.pk)
        if person and person.allowed.contact:
            contact.participant = participant = person.participant
            if contact.email or contact.phone:
                yield {
                    "pseudonym": participant.pseudonym,
                    "language": participant.language,
                    "email": contact.email,
                    "phone": contact.phone,
                }
