from firsthand.web.core import registry
from firsthand.web.fieldwork.care import rounds

registry.periodic(seconds=3)(rounds.escalate)
registry.periodic(seconds=20)(rounds.raise_forgotten)
registry.periodic(seconds=20)(rounds.notice_absences)
