from typing import Any

from django.dispatch import receiver

from firsthand.web.fieldwork.sittings import recording
from firsthand.web.studies import signals


@receiver(signals.erasure_steps)
def erasure_steps(**_: Any) -> list[signals.Step]:
    return [recording.erase_entries]
