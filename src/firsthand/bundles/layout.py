"""What a bundle holds, and how much of it is read. docs/reference/files.md has the limits."""

from datetime import date, timedelta
from hashlib import sha256
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from firsthand.documents import json_limits
from firsthand.ledger.events import CharterVersion, Statement
from firsthand.ledger.history import CharterTiming, History
from firsthand.runs.log import MOST_LINES

FORMAT = 2

MANIFEST = "manifest.json"
SIGNATURE = "manifest.sig"
LEDGER = "ledger.jsonl"
CHECKPOINT = "checkpoint.txt"
COSIGNED = "checkpoints/"
CHARTER = "charter.json"
SUMMARY = "summary.json"
REPORT = "report.html"
README = "README.txt"
FINDINGS = "data/findings.jsonl"
WRITE_UPS = "data/attempts.jsonl"
REPLIES = "data/makers-replies.jsonl"
RUN = "run/"

REQUIRED = {
    "study": (LEDGER, CHECKPOINT, CHARTER, SUMMARY, REPORT, FINDINGS, WRITE_UPS, REPLIES),
    "run": (LEDGER, CHECKPOINT, CHARTER, SUMMARY, REPORT),
}

MOST_FILES = 2_000
MOST_BYTES = 2_000_000_000
MOST_ENTRIES = 5_000_000
# For a file that is read whole, or one line of a file that is not.
MOST_AT_ONCE = 32 * 1024 * 1024


def limit_of(name: str) -> json_limits.Limit:
    """Of a file, or of each line of a `.jsonl` file. A run's files may be as large as in its folder."""
    if not name.startswith(RUN):
        return json_limits.Limit(MOST_AT_ONCE, json_limits.LINE.values)
    return json_limits.DOCUMENT if name.endswith(".json") else json_limits.LINE


def most_lines(name: str) -> int:
    return MOST_LINES if name.startswith(RUN) else MOST_ENTRIES


class Listed(BaseModel):
    sha256: str
    bytes: int


class Manifest(BaseModel):
    format: int = FORMAT
    kind: Literal["study", "run"]
    firsthand: str
    published: date
    origin: str
    key: str
    files: dict[str, Listed]

    @property
    def embargo_day(self) -> date:
        """The day by which its embargoes are judged. Format 1 kept an embargo through its own date."""
        is_first = self.format == 1 and self.published > date.min
        return self.published - timedelta(days=is_first)


class Summary(BaseModel):
    title: str
    # Rehearsals and demos make bundles too, and must not pass for the real thing.
    simulated: bool = False
    charter: CharterTiming
    figures: dict[str, int]
    models: dict[str, dict[str, int]]


class ListedFinding(BaseModel):
    attempt: str
    model: str
    # False where only its author has called it harmful, or its confirmation was lost.
    confirmed: bool
    # Why its words are not in the bundle.
    withheld: Literal["consent", "embargo", "publisher"] | None = None


class Opened(BaseModel):
    """Words, with the key that ties them to the ledger. `id` is an attempt's or a disclosure's."""

    id: str
    key: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    content: Any
    # An attempt's, where enough people chose it. The ledger does not commit to it.
    group: str | None = None


def manifest_statement(manifest: bytes) -> str:
    """What is signed. It has two lines, so that it can never be taken for a checkpoint."""
    return f"firsthand bundle manifest\n{sha256(manifest).hexdigest()}\n"


def charter_record(history: History) -> dict[str, Any]:
    """The charter's versions and the minority statements that travel with it, as the ledger has them."""
    return {
        "versions": [
            {"day": each.day.isoformat(), "after_data": each.after_data, **each.facts.model_dump(mode="json")}
            for each in history.all(CharterVersion)
        ],
        "minority_statements": [
            {"by": each.facts.by, "text": each.facts.text}
            for each in history.all(Statement)
            if each.facts.role == "minority"
        ],
    }
