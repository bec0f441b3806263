"""A folder of exports on disk. This loads without Django, so that a rehearsal can look before it starts."""

import json
import os
import secrets
from collections.abc import Iterable, Iterator
from hashlib import file_digest
from pathlib import Path

MANIFEST = "manifest.json"
_PLACES = ("", "spss", "public", "public/spss")
_WRITTEN = (
    *("*.csv", "*.sav", "study.*", "transcripts.jsonl", "protocol-*.yaml"),
    *("report.html", "croissant.json", "README.txt", MANIFEST),
)


def write_files(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Nothing is replaced until everything is written, so a failure never mixes two exports."""
    moves = []
    try:
        for name, content in files:
            path = folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            moves.append((path.with_name(f".{secrets.token_hex(6)}.partial"), path))
            with moves[-1][0].open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            # It may be large, so it goes before the next is made.
            del content
        for partial, path in moves:
            partial.replace(path)
    finally:
        for partial, _path in moves:
            partial.unlink(missing_ok=True)


def not_simulated(folder: Path) -> Iterator[Path]:
    """The files that an export could overwrite, and that no rehearsal left as they are."""
    listed = _simulated(folder) | _simulated(folder / "public")
    for path in sorted(
        {path for place in _PLACES for name in _WRITTEN for path in (folder / place).glob(name)}
    ):
        if path.suffix == ".csv":
            last = (path.read_bytes().strip().splitlines() or [b""])[-1]
            if not last.endswith((b",simulated", b",origin")):
                yield path
        elif path not in listed:
            yield path
        elif path.name != MANIFEST:
            with path.open("rb") as file:
                if file_digest(file, "sha256").hexdigest() != listed[path]:
                    yield path


def _simulated(folder: Path) -> dict[Path, str]:
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        files = {MANIFEST: "", **manifest["files"]} if manifest["origin"] == "simulated" else {}
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}
    return {folder / name: checksum for name, checksum in files.items()}
