from firsthand.web.core import registry
from firsthand.web.governance.organiser.warming import warm_local_models
from firsthand.web.studies.callers import close_callers

registry.on_shutdown(close_callers)
registry.periodic(seconds=10)(warm_local_models)
