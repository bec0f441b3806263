"""A message that was kept from the model as a likely crisis. Its writer can send it after talking to staff.

It is stored as a flag, since a turn without a model call would show a backup's reader who wrote it.
"""

from datetime import datetime

from firsthand.web.fieldwork.care import flags
from firsthand.web.fieldwork.care.models import Flag
from firsthand.web.studies.models import Participant


def latest(participant: Participant) -> Flag | None:
    """None once they have sent anything else."""
    unsent = flags.state_mark(participant.study_id, flags.State.UNSENT)
    flag = flags.by_writer(participant.pk).filter(state_mark=unsent).last()
    if (
        flag is None
        or participant.turns.filter(sent_at__gt=datetime.fromisoformat(flag.facts["at"])).exists()
    ):
        return None
    return flag
