"""Encryption at rest: AES-256-GCM under a key for each participant, wrapped by the master key.

Someone who has the database but not the master key reads nothing. Someone who has both still cannot
read what belonged to a key that was erased.
"""

import hmac
import json
import secrets
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.conf import settings
from django.core.serializers.json import DjangoJSONEncoder

_VERSION = b"\x01"
_NONCE = 12
# Without padding, the length alone would tell a distress score of 10 from one of 0.
BLOCK = 32
_ENCODER, _DECODER = DjangoJSONEncoder(ensure_ascii=False), json.JSONDecoder()


class Erased(Exception):
    """The participant's key is gone: they withdrew, or their study's retention date passed."""


def derived_key(purpose: str) -> bytes:
    return _derived(settings.MASTER_KEY, purpose)


@lru_cache(maxsize=16)
def _derived(master_key: bytes, purpose: str) -> bytes:
    return hmac.digest(master_key, purpose.encode(), "sha256")


def digest(secret: str) -> str:
    """What is stored in place of a code or token. It cannot be guessed at without the master key."""
    return hmac.digest(derived_key("digests"), secret.encode(errors="replace"), "sha256").hex()


def new_wrapped_key() -> bytes:
    return encrypt(derived_key("wrapping"), AESGCM.generate_key(256))


def unwrap(wrapped: bytes | memoryview) -> bytes:
    return decrypt(AESGCM(derived_key("wrapping")), bytes(wrapped))


def seal(key: bytes, value: Any, block: int = BLOCK) -> bytes:
    plain = _ENCODER.encode(value).encode(errors="replace")
    return encrypt(key, plain + b" " * (-len(plain) % block))


def unseal(key: bytes, sealed: bytes) -> Any:
    return unsealer(key)(sealed)


def unsealer(key: bytes) -> Callable[[bytes], Any]:
    """For many values under one key, since preparing the cipher takes longer than using it."""
    cipher = AESGCM(key)
    # `json.loads` would take three times as long.
    return lambda sealed: _DECODER.raw_decode(decrypt(cipher, sealed).decode())[0]


def encrypt(key: bytes, plain: bytes) -> bytes:
    nonce = secrets.token_bytes(_NONCE)
    return _VERSION + nonce + AESGCM(key).encrypt(nonce, plain, _VERSION)


def decrypt(cipher: AESGCM, sealed: bytes) -> bytes:
    if sealed[:1] != _VERSION:
        raise ValueError("This was encrypted by a newer version of Firsthand.")
    return cipher.decrypt(sealed[1 : 1 + _NONCE], sealed[1 + _NONCE :], _VERSION)
