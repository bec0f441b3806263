"""The user's own data files, which a run names by checksum and does not copy."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator

from firsthand.analysis.words import say
from firsthand.documents.text import read_bytes, tidy
from firsthand.errors import BadInput
from firsthand.methods.base import Choices
from firsthand.methods.blocks import Table
from firsthand.methods.options import Strict

T = TypeVar("T")


def _listed(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


OneOrMore = Annotated[tuple[T, ...], BeforeValidator(_listed)]


class FileRecord(Strict):
    name: str
    sha256: str


@dataclass(frozen=True, slots=True)
class UserFile:
    path: Path
    content: bytes

    def record(self) -> dict[str, Any]:
        return {"name": tidy(self.path.name), "sha256": hashlib.sha256(self.content).hexdigest()}


def user_files(
    choices: Choices, listed: Sequence[str], folder: Path, inside: Sequence[str] = ()
) -> list[UserFile]:
    """Those of `--data`, or else the pack's. A folder gives its files that have the suffixes `inside`."""
    paths = []
    for path in [Path(each).expanduser() for each in choices.data] or [folder / each for each in listed]:
        if not (inside and path.is_dir()):
            paths.append(path)
            continue
        found = [each for each in path.glob("[!.]*") if each.suffix.lower() in inside]
        if not found:
            raise BadInput(f"{path} holds no {' or '.join(inside)} file.")
        paths += sorted(found, key=lambda each: each.name)
    files: dict[bytes, UserFile] = {}
    for path in paths:
        content = read_bytes(path)
        if content in files:
            raise BadInput(f"{path} has the same content as {files[content].path}. Give it once.")
        files[content] = UserFile(path, content)
    return list(files.values())


def files_table(files: Sequence[FileRecord]) -> Table:
    # In pieces, so that a narrow page can wrap it.
    rows = [[file.name, " ".join(file.sha256[n : n + 16] for n in range(0, 64, 16))] for file in files]
    return Table(say("Files read"), [say("File"), "SHA-256"], rows, folded=True)
