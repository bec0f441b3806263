"""Compressing and encrypting bytes under a key that can be destroyed."""

import secrets
import zlib

from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from firsthand.web.core import vault
from firsthand.web.studies.jobs.models import Key
from firsthand.web.studies.scrubbing import scrub_after_commit

_VERSION = b"\x01"
_NONCE = 12


def seal(key: Key, plain: bytes) -> bytes:
    nonce = secrets.token_bytes(_NONCE)
    cipher = AESGCM(vault.unwrap(key.wrapped))
    return _VERSION + nonce + cipher.encrypt(nonce, zlib.compress(plain, 1), _VERSION)


def unseal(key: Key, stored: bytes | memoryview) -> bytes:
    sealed = bytes(stored)
    if sealed[:1] != _VERSION:
        raise ValueError("This was encrypted by a newer version of Firsthand.")
    cipher = AESGCM(vault.unwrap(key.wrapped))
    return zlib.decompress(cipher.decrypt(sealed[1 : 1 + _NONCE], sealed[1 + _NONCE :], _VERSION))


def destroy(*key_ids: int) -> None:
    """Whatever was sealed under these can no longer be read, even from the database's old pages."""
    if Key.objects.filter(pk__in=key_ids).delete()[0]:
        scrub_after_commit()
