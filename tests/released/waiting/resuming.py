"""`python -m released.waiting.resuming DATA` upgrades a database, does its jobs, and prints the result."""

import json
import os
import sys
from pathlib import Path

from firsthand.web.server.setup import setup


def main(data):
    setup(data, database_url=os.environ["DATABASE_URL"], ALLOWED_HOSTS=["testserver"])
    from firsthand.web.server import database

    database.prepare()
    from django.conf import settings
    from django.contrib.sessions.models import Session
    from django.test import Client
    from web.harness.jobs import drain

    from firsthand.web.findings.models import Grouping
    from firsthand.web.publishing.exports.models import Package
    from firsthand.web.runs.models import Run
    from firsthand.web.studies.jobs.models import Job

    waiting = sorted(Job.objects.values_list("task", flat=True))
    drain()
    client, statuses = Client(), []
    for session in Session.objects.all():
        client.cookies[settings.SESSION_COOKIE_NAME] = session.pk
        statuses.append(client.get("/studies/").status_code)
    return {
        "waiting": waiting,
        "left": Job.objects.count(),
        "export": Package.objects.get(what="attempts").state,
        "groupings_asked": Grouping.objects.exclude(asked_at=None).count(),
        "runs_going": Run.objects.exclude(stage="").count(),
        "signed_in": statuses,
    }


if __name__ == "__main__":
    print(json.dumps(main(Path(sys.argv[1]))))
