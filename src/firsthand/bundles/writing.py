"""Writing a bundle's files, and signing the list of them."""

import json
import zipfile
from collections.abc import Iterable
from datetime import date
from hashlib import sha256
from typing import IO, Any, Literal, Self

from firsthand import __version__
from firsthand.bundles import layout
from firsthand.bundles.account import Account
from firsthand.bundles.archive import is_safe_name
from firsthand.errors import BadInput
from firsthand.ledger.entries import read_line
from firsthand.ledger.merkle import Frontier
from firsthand.ledger.notes import Checkpoint, Signer

_README = """\
This is a Firsthand bundle. Open report.html in a browser to read it.
To check it, with no network: firsthand verify BUNDLE --key KEY
Take KEY from the publisher or an overseer, not from this bundle.

Firsthand 공개 묶음입니다. 브라우저에서 report.html을 열면 읽을 수 있습니다.
검증 방법(네트워크 불필요): firsthand verify BUNDLE --key KEY
KEY는 이 묶음이 아니라 발행자나 감독위원에게서 직접 받으세요.
"""


def pretty(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, indent=1).encode(errors="replace") + b"\n"


class Writer:
    """Call `ledger` first and `finish` last."""

    def __init__(self, file: IO[bytes], origin: str, signer: Signer, day: date) -> None:
        self.origin, self.signer, self.day = origin, signer, day
        self.history = Account()
        self._tree = Frontier()
        self._zip = zipfile.ZipFile(file, "w")
        self._files: dict[str, layout.Listed] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._zip.close()

    @property
    def checkpoint(self) -> Checkpoint:
        return Checkpoint(self.origin, self._tree.size, self._tree.root)

    def add(self, name: str, content: bytes | Iterable[bytes]) -> None:
        if not is_safe_name(name) or name in self._files:
            raise ValueError(f"A bundle cannot hold {name!r}, or holds it already.")
        # A day, and no time of day, as everywhere in a bundle.
        member = zipfile.ZipInfo(name, (self.day.year, self.day.month, self.day.day, 0, 0, 0))
        member.compress_type, member.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
        digest, size = sha256(), 0
        room = layout.MOST_BYTES - sum(each.bytes for each in self._files.values())
        with self._zip.open(member, "w") as file:
            for chunk in [content] if isinstance(content, bytes) else content:
                size += len(chunk)
                if size > room:
                    raise BadInput(f"A bundle holds at most {layout.MOST_BYTES:,} bytes, and this has more.")
                digest.update(chunk)
                file.write(chunk)
        self._files[name] = layout.Listed(sha256=digest.hexdigest(), bytes=size)

    def ledger(self, lines: Iterable[bytes]) -> Account:
        self.add(layout.LEDGER, map(self._counted, lines))
        return self.history

    def _counted(self, line: bytes) -> bytes:
        leaf, body = read_line(line)
        self._tree.add(leaf)
        self.history.add(leaf, body)
        return line

    def finish(self, kind: Literal["study", "run"], title: str, *, simulated: bool = False) -> None:
        history = self.history
        summary = layout.Summary(
            title=title,
            simulated=simulated,
            charter=history.charter_timing,
            figures=history.figures(),
            models=history.by_model(),
        )
        self.add(layout.SUMMARY, pretty(summary.model_dump()))
        self.add(layout.CHARTER, pretty(layout.charter_record(history)))
        self.add(layout.CHECKPOINT, str(self.signer.sign(str(self.checkpoint))).encode())
        self.add(layout.README, _README.encode())
        manifest = layout.Manifest(
            kind=kind,
            firsthand=__version__,
            published=self.day,
            origin=self.origin,
            key=str(self.signer.verifier),
            files=dict(sorted(self._files.items())),
        )
        listed = pretty(manifest.model_dump(mode="json"))
        self.add(layout.MANIFEST, listed)
        self.add(layout.SIGNATURE, str(self.signer.sign(layout.manifest_statement(listed))).encode())
