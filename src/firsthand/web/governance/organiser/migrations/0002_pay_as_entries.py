"""Stamp each person with the version that they agreed to, and turn their two sums of pay into entries."""

from typing import Any

from django.db import migrations


def _currency(apps: Any, person: Any, versions: list[Any]) -> str:
    """That of the versions in force while they could have earned. It is empty if those differ."""
    sittings = apps.get_model("care", "Sitting")._base_manager.filter(participant=person)
    follow_ups = person.steps.filter(phase__startswith="follow_up:", questionnaire="")
    moments = [
        *sittings.values_list("started_at", flat=True),
        *person.standings.exclude(ended_at=None).values_list("ended_at", flat=True),
        *follow_ups.values_list("at", flat=True),
    ]
    if person.erased_at or not moments:
        moments += [person.joined_at, person.erased_at or versions[-1].created_at]
    first = max((each.number for each in versions if each.created_at <= min(moments)), default=1)
    in_force = (
        each for each in versions if each.number == first or min(moments) < each.created_at <= max(moments)
    )
    currencies = {each.data["pay"]["currency"] for each in in_force} - {""}
    return str(currencies.pop()) if len(currencies) == 1 else ""


def carry_over(apps: Any, schema_editor: Any) -> None:
    paid = dict(apps.get_model("organiser", "Paid").objects.values_list("participant", "amount"))
    for study in apps.get_model("studies", "Study").objects.all():
        versions = list(study.versions.order_by("number"))
        for person in study.participants.filter(is_preview=False):
            if agreed := person.consent_choices.filter(purpose="taking_part", allowed=True).first():
                person.terms_version = agreed.protocol_version
                person.save(update_fields=["terms_version"])
            currency = _currency(apps, person, versions)
            has_begun = agreed and person.standings.exclude(ended_at=None, sitting=None).exists()
            if person.pay_owed or has_begun:
                person.pay_entries.create(
                    kind="carried_over", amount=person.pay_owed, currency=currency, day=None
                )
            if amount := paid.get(person.pk):
                day = person.paid_at.date() if person.paid_at else None
                person.pay_entries.create(kind="paid", amount=amount, currency=currency, day=day)


class Migration(migrations.Migration):
    dependencies = [
        ("organiser", "0001_initial"),
        ("studies", "0005_terms_and_pay_entries"),
        ("care", "0005_no_plain_fields"),
        ("journey", "0001_initial"),
    ]
    operations = [migrations.RunPython(carry_over)]
