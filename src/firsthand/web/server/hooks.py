from firsthand.web.core import registry
from firsthand.web.governance.overseeing import letters
from firsthand.web.server import rescreening

registry.periodic(seconds=3)(rescreening.go_on)
registry.periodic(seconds=300)(letters.send_due)
