"""A backup that is encrypted as a whole, so that someone without the master key can keep it.

The file is a heading, then the usual ZIP in pieces: each a nonce and its AES-256-GCM ciphertext.
"""

import hmac
import secrets
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from firsthand.errors import BadInput

_HEADING = b"Firsthand encrypted backup 1\n"
_PIECE, _NONCE, _TAG = 2**20, 12, 16


def _cipher(master_key: bytes) -> AESGCM:
    return AESGCM(hmac.digest(master_key, b"backups", "sha256"))


def sealed(plain: IO[bytes], master_key: bytes) -> Iterator[bytes]:
    cipher = _cipher(master_key)
    yield _HEADING
    for number, piece in enumerate(iter(lambda: plain.read(_PIECE), b"")):
        nonce = secrets.token_bytes(_NONCE)
        yield nonce + cipher.encrypt(nonce, piece, b"%d" % number)


def _is_sealed(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(_HEADING)) == _HEADING
    except OSError:
        # Opening it as a ZIP says why it cannot be read.
        return False


@contextmanager
def unsealed(path: Path, master_key: Callable[[], bytes]) -> Iterator[Path]:
    """The ZIP: `path` itself, or a private copy if that is encrypted."""
    if not _is_sealed(path):
        yield path
        return
    cipher = _cipher(master_key())
    with tempfile.TemporaryDirectory(prefix="firsthand-") as folder:
        with path.open("rb") as file, (copy := Path(folder, path.name)).open("wb") as plain:
            file.seek(len(_HEADING))
            try:
                for number, piece in enumerate(iter(lambda: file.read(_NONCE + _PIECE + _TAG), b"")):
                    plain.write(cipher.decrypt(piece[:_NONCE], piece[_NONCE:], b"%d" % number))
            except (InvalidTag, ValueError) as error:
                cause = "is damaged, or was made under another master key"
                raise BadInput(f"{path} {cause}. Nothing was restored.") from error
        yield copy
