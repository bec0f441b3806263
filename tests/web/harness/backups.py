"""A backup and its restore within the test's own process. `test_commands` runs the real commands."""

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction

from firsthand.web.server.backups.tables import LEFT_OUT
from firsthand.web.server.recovery import replay
from firsthand.web.studies.journal import write_out


class Backup:
    """Every row that `firsthand backup` copies, as it is now."""

    def __init__(self):
        write_out()
        names = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
        self.tables = {}
        with connection.cursor() as cursor:
            for name in sorted(names):
                if not name.startswith((*LEFT_OUT, "procrastinate")):
                    cursor.execute(f"SELECT * FROM {name}")
                    self.tables[name] = cursor.fetchall()

    def restore(self, journal=...):
        """Put the rows back, and go on as `firsthand restore` does. `journal` is the file's text, or None."""
        journal = settings.JOURNAL_FILE.read_text() if journal is ... else journal
        settings.JOURNAL_FILE.write_text("")
        with transaction.atomic(), connection.cursor() as cursor:
            for name in (*self.tables, "accounts_link", "accounts_failure", "django_session"):
                cursor.execute(f"DELETE FROM {name}")
            for name, rows in self.tables.items():
                if rows:
                    cursor.executemany(
                        f"INSERT INTO {name} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows
                    )
        return replay.after_restore(journal)
