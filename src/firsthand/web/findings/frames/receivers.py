from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from django.dispatch import receiver

from firsthand.web.findings.frames import recurrence
from firsthand.web.findings.frames.packs import pack_text, packs_of
from firsthand.web.runs.models import Run
from firsthand.web.runs.signals import folder_made, study_packs
from firsthand.web.studies.models import Study


@receiver(folder_made)
def count_recurrence(run: Run, folder: Path, **_: Any) -> None:
    recurrence.count(run, folder)


@receiver(study_packs)
def offer_packs(study: Study, **_: Any) -> dict[str, tuple[str, Callable[[], str]]]:
    return {pack.public_id: (str(pack), partial(pack_text, pack, credits=False)) for pack in packs_of(study)}
