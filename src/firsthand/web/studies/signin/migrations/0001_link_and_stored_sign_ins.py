from django.apps.registry import Apps
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations

from firsthand.web.core.operations import AdoptModel


def keep_staff_signed_in(apps: Apps, editor: object) -> None:
    """A sign-in holds the import path of its backend, and Django ignores one whose path it does not know."""
    store = SessionStore()
    for session in apps.get_model("sessions", "Session").objects.all():
        if BACKEND_SESSION_KEY in (data := store.decode(session.session_data)):
            session.session_data = store.encode(
                data | {BACKEND_SESSION_KEY: settings.AUTHENTICATION_BACKENDS[0]}
            )
            session.save()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_failure_counts_until"), ("sessions", "0001_initial")]
    operations = [AdoptModel("accounts", "Link"), migrations.RunPython(keep_staff_signed_in)]
