from firsthand.web.core import registry
from firsthand.web.governance.disclosure import reminders

registry.periodic(seconds=600)(reminders.send_due)
