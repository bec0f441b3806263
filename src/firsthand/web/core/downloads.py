"""Answers that a browser saves as a file, or shows as a document of its own."""

from pathlib import PurePath

from django.http import HttpResponse
from django.utils.http import content_disposition_header

# A report is one file with its own styles, and runs no script.
_REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox"
)
# `mimetypes` reads the machine's own list, which differs from one server to the next.
_TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".json": "application/json; charset=utf-8",
    ".jsonl": "application/jsonlines; charset=utf-8",
    ".qdpx": "application/octet-stream",
    ".sav": "application/x-spss-sav",
    ".txt": "text/plain; charset=utf-8",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    ".yaml": "application/yaml; charset=utf-8",
    ".zip": "application/zip",
}


def attachment(content: bytes | str, name: str) -> HttpResponse:
    """A file to save, of the type that its name ends in."""
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=_TYPES[PurePath(name).suffix], headers=headers)


def report_page(content: bytes) -> HttpResponse:
    return HttpResponse(content, headers={"Content-Security-Policy": _REPORT_POLICY})
