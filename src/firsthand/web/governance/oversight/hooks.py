from firsthand.web.governance.oversight import complaints, votes
from firsthand.web.studies.jobs import schedule

schedule.every(minutes=1)(votes.close_due)
schedule.every(minutes=5)(complaints.erase_all_spent)
