from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.db.models import BigIntegerField

from firsthand.web.core.queries import Prepared, Slot
from firsthand.web.studies.accounts.models import User

_user = Prepared(lambda: User.objects.filter(pk=Slot("pk", BigIntegerField())))


class Backend(ModelBackend):
    """Django's own, with a prepared query for what each of the board's requests asks."""

    def get_user(self, user_id: Any) -> User | None:
        return _user.first(pk=user_id)
