from firsthand.web.core import registry
from firsthand.web.fieldwork.rating import intake, samples

registry.periodic(seconds=20)(intake.take_in_all)
registry.periodic(seconds=120)(samples.update_reports)
