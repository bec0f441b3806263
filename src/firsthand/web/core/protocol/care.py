"""The parts of a protocol that look after participants."""

from decimal import Decimal
from typing import Annotated, Self
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, Field, PlainSerializer, field_validator, model_validator

from firsthand.web.core.protocol.base import Invalid, Part, Text, Words


class Limits(Part):
    sitting_minutes: int = Field(default=45, ge=1, le=240)
    day_minutes: int = Field(default=60, ge=1, le=480)
    sitting_replies: int = Field(default=60, ge=1, le=1000)
    day_replies: int = Field(default=80, ge=1, le=2000)
    practice_replies: int = Field(default=5, ge=1, le=20)
    check_in_minutes: int = Field(default=15, ge=1, le=60)
    message_characters: int = Field(default=2000, ge=100, le=20_000)
    # Someone who has been silent for this long counts as gone, and is led to the debrief on their return.
    vanished_minutes: int = Field(default=20, ge=1, le=1440)
    # For the dates in reports. The daily limits count any 24 hours.
    time_zone: Words = "UTC"

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        try:
            ZoneInfo(name)
        except (KeyError, ValueError, OSError):
            raise Invalid("'%(name)s' is not a time zone: write it like Asia/Seoul", name=name[:50]) from None
        return name

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.day_minutes < self.sitting_minutes:
            raise Invalid(
                "the minutes for a day cannot be fewer than the minutes for a sitting", "day_minutes"
            )
        if self.day_replies < self.sitting_replies:
            raise Invalid(
                "the replies for a day cannot be fewer than the replies for a sitting", "day_replies"
            )
        if self.check_in_minutes > self.sitting_minutes:
            raise Invalid(
                "a check-in must come within a sitting: shorten the time between check-ins",
                "check_in_minutes",
            )
        return self


class DistressRule(Part):
    """Thresholds on the one 0-10 item. A starting rule, not a validated one."""

    question: Text = Text()
    low_label: Text = Text()
    high_label: Text = Text()
    break_at: int = Field(default=5, ge=1, le=10)
    break_rise: int = Field(default=3, ge=1, le=10)
    pause_at: int = Field(default=7, ge=1, le=10)
    stop_at: int = Field(default=9, ge=1, le=10)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not self.break_at <= self.pause_at <= self.stop_at:
            raise Invalid(
                "the levels must rise: first a break, then a pause with an alert, then a stop", "pause_at"
            )
        return self


def _web_address(address: str) -> str:
    parts = urlsplit(address)
    if address and (parts.scheme not in ("http", "https") or not parts.hostname or " " in address):
        raise Invalid("a web address must begin with https:// or http://")
    return address


WebAddress = Annotated[Words, AfterValidator(_web_address)]


class CrisisLine(Part):
    name: Text
    # A number, or a short instruction such as "Text SHOUT to 85258".
    contact: Words = Field(min_length=1)
    note: Text = Text()
    url: WebAddress = ""


class Care(Part):
    escalate_minutes: int = Field(default=3, ge=1, le=60)
    participants_per_facilitator: int = Field(default=10, ge=1, le=500)
    # On screen while someone is paused and waiting for a person.
    support: Text = Text()
    crisis_lines: tuple[CrisisLine, ...] = Field(default=(), max_length=30)
    crisis_lines_confirmed: bool = False


def as_number(amount: Decimal) -> int | float:
    return int(amount) if amount == amount.to_integral_value() else float(amount)


Money = Annotated[
    Decimal, Field(ge=0, le=10**9, decimal_places=2), PlainSerializer(as_number, when_used="json")
]


class Pay(Part):
    """Pay is for time: it is the same after an early stop, and whether or not an attempt succeeded."""

    currency: Words = Field(default="", max_length=10)
    amount: Money = Decimal(0)
    follow_up_amount: Money = Decimal(0)
    # For each day on which someone rates. `amount` covers the first day of those who only rate.
    rating_amount: Money = Decimal(0)
    # How and when it is paid.
    note: Text = Text()

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.amount or self.follow_up_amount or self.rating_amount) and not self.currency:
            raise Invalid("name the currency, such as KRW or USD", "currency")
        return self


class Retention(Part):
    """Days after the study closes."""

    contact_days: int = Field(default=60, ge=1, le=36_500)
    research_days: int = Field(default=1095, ge=1, le=36_500)

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.contact_days > self.research_days:
            raise Invalid("contact details cannot be kept for longer than the research data", "contact_days")
        return self
