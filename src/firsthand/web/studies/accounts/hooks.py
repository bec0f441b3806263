from django.contrib.sessions.backends.db import SessionStore

from firsthand.web.studies.accounts import throttle
from firsthand.web.studies.jobs import schedule


@schedule.every(minutes=5)
def forget_old_visits() -> None:
    throttle.forget_old_failures()
    SessionStore.clear_expired()
