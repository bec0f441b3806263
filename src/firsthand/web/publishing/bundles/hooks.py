from firsthand.web.studies.jobs import schedule
from firsthand.web.studies.ledger import checkpoints

schedule.every(minutes=5)(checkpoints.checkpoint_all)
