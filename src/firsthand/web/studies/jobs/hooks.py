from firsthand.web.core import registry
from firsthand.web.studies.jobs import in_server, schedule, scratch, tidying

registry.periodic(seconds=5)(in_server.keep_going)
registry.periodic(seconds=60)(scratch.remove_abandoned)
registry.on_shutdown(in_server.stop)
schedule.every(minutes=5)(tidying.tidy)
