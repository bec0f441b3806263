"""Model fields that are plain in Python and encrypted in the database."""

from operator import attrgetter
from typing import TYPE_CHECKING, Any

from django.db import models
from django.db.models.functions import Cast

from firsthand.web.core import vault

if TYPE_CHECKING:
    _Field = models.Field[Any, Any]
else:
    _Field = models.Field


class Ciphertext(bytes):
    """A value as the database holds it."""


def as_stored(*names: str) -> list[Cast]:
    """For `values_list`: sealed columns as plain bytes, which is quicker for tens of thousands of rows."""
    return [Cast(name, models.BinaryField()) for name in names]


def sealed(row: models.Model, name: str) -> Ciphertext | None:
    """What `save()` would write to this sealed column, for plain SQL."""
    field = row._meta.get_field(name)
    assert isinstance(field, Sealed)
    return field.pre_save(row, False)


class _Unsealing:
    """A sealed field's attribute, which decrypts the value when it is first read."""

    def __init__(self, field: "Sealed") -> None:
        self.field = field

    def __get__(self, instance: Any, cls: Any = None) -> Any:
        if instance is None:
            return self
        name, values = self.field.attname, vars(instance)
        if name not in values:
            instance.refresh_from_db(fields=[name])
        value = values[name]
        if isinstance(value, Ciphertext):
            try:
                value = vault.unseal(self.field.key(instance), value)
            except vault.Erased:
                value = None
        values[name] = self.field.empty if value is None else value
        return values[name]

    def __set__(self, instance: Any, value: Any) -> None:
        vars(instance)[self.field.attname] = value


class Sealed(_Field):
    """Any JSON value, under the key of the participant at the attribute path `owner`.

    It reads as None when unset or erased. It cannot be filtered on or set by `update()`.
    """

    descriptor_class = _Unsealing
    which_key = "research"
    empty: Any = None
    # The value is padded to a multiple of this many bytes.
    block = vault.BLOCK
    empty_strings_allowed = False

    def __init__(self, *, owner: str = "participant", **options: Any) -> None:
        self.owner = owner
        super().__init__(**{**options, "null": True, "blank": True, "editable": False})

    def deconstruct(self) -> Any:
        name, path, arguments, options = super().deconstruct()
        for fixed in ("null", "blank", "editable"):
            del options[fixed]
        if self.owner != "participant":
            options["owner"] = self.owner
        return name, path, arguments, options

    def key(self, instance: models.Model) -> bytes:
        key: bytes = attrgetter(self.owner)(instance).key(self.which_key)
        return key

    def get_internal_type(self) -> str:
        return "BinaryField"

    def from_db_value(self, value: Any, *_: Any) -> Ciphertext | None:
        return None if value is None else Ciphertext(value)

    def pre_save(self, model_instance: models.Model, add: bool) -> Ciphertext | None:
        # Ciphertext is opened and sealed again, so that a stale copy cannot restore what was erased.
        value = getattr(model_instance, self.attname)
        if value is None or value == self.empty:
            return None
        return Ciphertext(vault.seal(self.key(model_instance), value, self.block))

    def get_prep_value(self, value: Any) -> bytes | None:
        if value is not None and not isinstance(value, Ciphertext):
            raise TypeError(f"{self} is encrypted. Set it on an instance and call save().")
        return None if value is None else bytes(value)


class SealedText(Sealed):
    """Text, which reads as "" when unset or erased."""

    empty = ""


class SealedContact(SealedText):
    """Under the participant's second key, so that contact details can be erased on their own."""

    which_key = "contact"


class Secret(SealedText):
    """Text that belongs to no participant, such as an API key, under the master key."""

    def key(self, instance: models.Model) -> bytes:
        return vault.derived_key("secrets")
