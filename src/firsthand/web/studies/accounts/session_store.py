"""Django's database sessions, which every request reads."""

from typing import Any

from django.contrib.sessions.backends import db
from django.utils import timezone

from firsthand.web.core import sql

_LIVE = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"


class SessionStore(db.SessionStore):
    def load(self) -> Any:
        key = self.session_key or ""
        found = sql.rows(_LIVE, [key, timezone.now()]) if key.isalnum() else []
        return self.decode(found[0][0]) if found else super().load()
