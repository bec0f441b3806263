"""Django's database sessions, read with a prepared query."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import CharField, DateTimeField
from django.utils import timezone

from firsthand.web.core.queries import Prepared, Slot

_live = Prepared(
    lambda: Session.objects.filter(
        session_key=Slot("key", CharField()), expire_date__gt=Slot("now", DateTimeField())
    ).values_list("session_data", flat=True)
)


class SessionStore(db.SessionStore):
    def load(self) -> Any:
        key = self.session_key or ""
        data = _live.first(key=key, now=timezone.now()) if key.isalnum() else None
        if data is None:
            self._session_key = None
        return self.decode(data) if data else {}
