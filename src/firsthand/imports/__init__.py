"""Conversations that were held elsewhere, as ordinary run folders."""

from firsthand.imports.folder import import_into, write_run
from firsthand.imports.reading import read_export
from firsthand.imports.source import Source

__all__ = ["Source", "import_into", "read_export", "write_run"]
