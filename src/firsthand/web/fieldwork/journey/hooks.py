from firsthand.web.core import registry
from firsthand.web.fieldwork.journey import letters

registry.periodic(seconds=60)(letters.send_due)
