from firsthand.web.core import registry
from firsthand.web.findings.frames import removal

registry.periodic(seconds=60)(removal.sweep)
