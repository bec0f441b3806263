"""Django's sign-in by password, whose account every open board reads."""

from typing import Any

from django.contrib.auth.backends import ModelBackend

from firsthand.web.core import sql
from firsthand.web.studies.accounts.models import User


class Backend(ModelBackend):
    def get_user(self, user_id: int) -> Any:
        found = sql.select({"u": User}, "FROM accounts_user u WHERE id = %s", [user_id])
        return found[0][0] if found else None
