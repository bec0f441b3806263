from firsthand.web.core import registry
from firsthand.web.jobs import schedule
from firsthand.web.privacy import retention, scrubbing

schedule.every(minutes=1)(retention.enforce)
registry.periodic(seconds=5)(scrubbing.scrub)
