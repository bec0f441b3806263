from firsthand.web.core import registry
from firsthand.web.studies import scrubbing
from firsthand.web.studies.jobs import schedule
from firsthand.web.studies.privacy import retention

schedule.every(minutes=1)(retention.enforce)
registry.periodic(seconds=5)(scrubbing.scrub)
