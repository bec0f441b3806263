from typing import Any

from django.dispatch import receiver

from firsthand.web.fieldwork.answers import importing
from firsthand.web.studies import signals


@receiver(signals.erasure_steps)
def erasure_steps(**_: Any) -> list[signals.Step]:
    return [importing.discard_all]
