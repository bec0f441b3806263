from firsthand.web.core import registry
from firsthand.web.findings import tasks

registry.periodic(seconds=30)(tasks.place_new)
