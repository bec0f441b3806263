"""Compressing and encrypting bytes under a key that can be destroyed."""

import zlib

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from firsthand.web.core import vault
from firsthand.web.studies.jobs.models import Key
from firsthand.web.studies.scrubbing import scrub_after_commit


def seal(key: Key, plain: bytes) -> bytes:
    return vault.encrypt(vault.unwrap(key.wrapped), zlib.compress(plain, 1))


def unseal(key: Key, stored: bytes | memoryview) -> bytes:
    return zlib.decompress(vault.decrypt(AESGCM(vault.unwrap(key.wrapped)), bytes(stored)))


def destroy(*key_ids: int) -> None:
    """Whatever was sealed under these can no longer be read, even from the database's old pages."""
    if Key.objects.filter(pk__in=key_ids).delete()[0]:
        scrub_after_commit()
