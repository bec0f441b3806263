"""Reading --system, which is a text or the name of a file."""

import os
import re
from pathlib import Path

from firsthand.documents import read_text
from firsthand.documents.text import plain_line_breaks
from firsthand.errors import BadInput

# A mistyped file name must not be sent as the prompt.
_FILE_NAME = re.compile(r"[\w.~:-]*(?:[/\\][\w.-]+)+|[\w-]+\.[A-Za-z]{1,8}|[^\n,]{1,200}\.(?i:txt|md)")


def read_system(given: str | Path | None, otherwise: str | None) -> tuple[str | None, str | None]:
    """The system prompt, and the file that held it."""
    if given is None:
        return otherwise or None, None
    path = os.path.expanduser(given)  # noqa: PTH111
    # Unlike Path's, this test does not raise for a text that is too long to be a name.
    is_file = isinstance(given, Path) or os.path.isfile(path) or _FILE_NAME.fullmatch(given)  # noqa: PTH113
    text = plain_line_breaks(read_text(Path(path)) if is_file else str(given)).strip()
    if not text:
        raise BadInput(f"--system: {given} is empty." if is_file else "--system is empty.")
    return text, str(given) if is_file else None
