"""The note in a run folder that says that workers have the run. It goes when the run is fetched."""

from pathlib import Path

from pydantic import BaseModel

from firsthand.errors import BadInput
from firsthand.judges.versioned import read_versioned
from firsthand.runs.log import write_json

NOTE = "workers.json"


class _Note(BaseModel):
    format_version: int = 1
    run: str


def note_handed_over(folder: Path, run_id: str) -> None:
    write_json(folder / NOTE, _Note(run=run_id).model_dump())


def handed_over_as(folder: Path) -> str | None:
    path = folder / NOTE
    return read_versioned(path, _Note, "a note of a run that workers have").run if path.exists() else None


def refuse_if_handed_over(folder: Path) -> None:
    if (folder / NOTE).exists():
        raise BadInput(
            f"Workers have the run in {folder}, and asking here too would pay twice. Add --workers to fetch "
            f"it. If their database is gone, delete {NOTE} there."
        )
