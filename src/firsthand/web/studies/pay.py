"""What people have earned and been paid, as entries that are only ever added. Firsthand moves no money."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from firsthand.web.studies import terms
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Participant, PayEntry, Study

Kind = PayEntry.Kind
_RATES: dict[str, terms.Work] = {
    Kind.TAKING_PART: "amount",
    Kind.FOLLOW_UP: "follow_up_amount",
    Kind.RATING: "rating_amount",
}


@dataclass
class Balance:
    """One person's, in one currency. That is empty where an entry of 0.1.0 does not tell it."""

    currency: str
    earned: Decimal = Decimal(0)
    paid: Decimal = Decimal(0)

    @property
    def due(self) -> Decimal:
        return max(self.earned - self.paid, Decimal(0))

    @property
    def overpaid(self) -> Decimal:
        return max(self.paid - self.earned, Decimal(0))


def earn(participant: Participant, kind: Kind) -> None:
    """Hold their lock. Unpaid work gets its entry too, so that a later raise finds it settled."""
    if not participant.is_preview:
        amount, currency = terms.rate(participant, _RATES[kind])
        version = participant.study.version.number
        participant.pay_entries.create(kind=kind, amount=amount, currency=currency, protocol_version=version)


def earn_for_taking_part(participant: Participant) -> None:
    """Anyone who once agreed to take part earns the whole amount, once. Hold their lock."""
    settled = participant.pay_entries.filter(kind__in=[Kind.TAKING_PART, Kind.CARRIED_OVER])
    if participant.terms_version is not None and not settled.exists():
        earn(participant, Kind.TAKING_PART)


def record_payment(participant: Participant, amount: Decimal, currency: str, *, by: User | None) -> None:
    """A negative amount corrects an earlier entry."""
    participant.pay_entries.create(kind=Kind.PAID, amount=amount, currency=currency, by=by)


def balances(participant: Participant) -> list[Balance]:
    return _added_up(participant.pay_entries.all())


def balances_in(study: Study) -> dict[int, list[Balance]]:
    """By the participant's primary key. It is empty for someone who has earned nothing."""
    entries = defaultdict(list)
    for entry in PayEntry.objects.filter(participant__study=study):
        entries[entry.participant_id].append(entry)
    return defaultdict(list, {pk: _added_up(theirs) for pk, theirs in entries.items()})


def _added_up(entries: Iterable[PayEntry]) -> list[Balance]:
    found: dict[str, Balance] = {}
    for entry in entries:
        balance = found.setdefault(entry.currency, Balance(entry.currency))
        if entry.kind == Kind.PAID:
            balance.paid += entry.amount
        else:
            balance.earned += entry.amount
    return [balance for balance in found.values() if balance.earned or balance.paid]
