from firsthand.web.core import registry
from firsthand.web.fieldwork.answers import importing

registry.periodic(seconds=300)(importing.discard_old)
