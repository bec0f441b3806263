"""A run folder as a ZIP, and back."""

import io
import re
import zipfile
from pathlib import Path

from firsthand.documents import limits
from firsthand.errors import BadInput
from firsthand.imports.archives import Archive
from firsthand.runs.run import MANIFEST, SUMMARY

MOST_UNPACKED = 256 * limits.MEGABYTE
MOST_FILES = 1_000
# The report and the table are computed again, so an archive's own are never read.
_KEPT = re.compile(r"(?:ratings/)?\w[\w.-]{0,60}\.jsonl?")


def pack_run(folder: Path, name: str) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and not path.name.startswith("."):
                archive.write(path, f"{name}/{path.relative_to(folder).as_posix()}")
    return packed.getvalue()


def holds_run(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and MANIFEST.encode() in data


def unpack_run(data: bytes, name: str, folder: Path) -> None:
    """Into a new folder. Only plain files with plain names are written, and none before all are checked."""
    archive = Archive(data, name, members=MOST_FILES)
    # Old Windows tools write backslashes.
    paths = {path.replace("\\", "/"): path for path in archive.members if not path.startswith("__MACOSX/")}
    for path, written in paths.items():
        if ".." in path.split("/") or re.match(r"/|[A-Za-z]:", path):
            raise BadInput(f"{name} holds {path[:100]!r}, which lies outside its folder.")
        if archive.is_link(written):
            raise BadInput(f"{name} holds {path[:100]!r}, which is a link and not a file.")
    roots = [path.removesuffix(MANIFEST) for path in paths if path.rpartition("/")[2] == MANIFEST]
    if len(roots) != 1:
        raise BadInput(f"{name} must hold one run folder, with its {MANIFEST}. It holds {len(roots)}.")
    kept = {
        inside: written
        for path, written in paths.items()
        if path.startswith(roots[0])
        and _KEPT.fullmatch(inside := path.removeprefix(roots[0]))
        and inside != SUMMARY
    }
    archive.check_size(kept.values(), MOST_UNPACKED)
    (folder / "ratings").mkdir(parents=True)
    for inside, written in kept.items():
        (folder / inside).write_bytes(archive.read(written))
