"""The tables for paying and reaching people. They hold no research data."""

from collections.abc import Iterator

from firsthand.web.core.protocol.care import as_number
from firsthand.web.publishing.exports.gathering import Row, StudyData
from firsthand.web.studies.models import Contact
from firsthand.web.studies.pay import balances_in


def pay(data: StudyData) -> Iterator[Row]:
    """What is owed outlives a withdrawal. Nothing here tells whether an attempt succeeded."""
    balances = balances_in(data.study)
    for pk, person in data.everyone.items():
        for balance in balances[pk]:
            sums = {name: as_number(getattr(balance, name)) for name in ("earned", "paid", "due", "overpaid")}
            currency = balance.currency or "not recorded"
            yield {"pseudonym": person.participant.pseudonym, "currency": currency, **sums}


def contacts(data: StudyData) -> Iterator[Row]:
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
