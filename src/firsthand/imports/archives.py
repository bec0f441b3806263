"""Reading a ZIP within limits. Python before 3.14 cannot unpack Zstandard members by itself."""

import io
import stat
import struct
import zipfile
import zlib
from collections.abc import Iterable

from firsthand.documents import limits
from firsthand.errors import BadInput

_ZSTANDARD = 93
_LOCAL_HEADER = struct.Struct("<4s22xHH")
# Logs repeat themselves, so they pack far tighter than a workbook does.
_RATIO = 500


class Archive:
    """Never unpacks more than a member declares, so the declared sizes can be trusted."""

    def __init__(self, data: bytes, name: str, *, members: int = limits.ZIP_MEMBERS) -> None:
        self.name, self._data = name, data
        # Counted before zipfile builds an object for each.
        if data.count(b"PK\x01\x02") > members:
            raise BadInput(f"{name} holds more than the limit of {members:,} files.")
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(data))
        except (zipfile.BadZipFile, NotImplementedError, ValueError, OSError) as error:
            raise BadInput(f"{name} is not a ZIP archive, or was cut short.") from error
        # Of two members with one name the later holds, as when Inspect runs a sample again.
        self.members = {each.filename: each for each in self._zip.infolist() if not each.is_dir()}

    def check_size(self, paths: Iterable[str], limit: int = limits.UNPACKED_BYTES) -> None:
        """For the members that will be read."""
        unpacked = sum(self.members[path].file_size for path in paths)
        if unpacked > min(limit, max(limits.UNPACKED_HARMLESS_BYTES, _RATIO * len(self._data))):
            raise BadInput(
                f"{self.name} would unpack to {unpacked // limits.MEGABYTE:,} MB. The limit is "
                f"{limit // limits.MEGABYTE} MB, or {_RATIO} times its size."
            )

    def is_link(self, path: str) -> bool:
        return stat.S_IFMT(self.members[path].external_attr >> 16) not in (0, stat.S_IFREG)

    def read(self, path: str) -> bytes:
        member = self.members[path]
        if member.flag_bits & 1:
            raise BadInput(f"{self.name} has a password. Pack it again without one.")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, _ZSTANDARD):
            raise BadInput(f"{self.name} is packed in a way that cannot be read. Make an ordinary ZIP.")
        try:
            if member.compress_type == _ZSTANDARD:
                return self._zstandard(member)
            with self._zip.open(member) as file:
                return file.read(member.file_size + 1)
        except (
            zipfile.BadZipFile,
            zlib.error,
            struct.error,
            EOFError,
            ValueError,
            NotImplementedError,
        ) as error:
            raise BadInput(f"{self.name} is damaged at {path[:100]}.") from error

    def _zstandard(self, member: zipfile.ZipInfo) -> bytes:
        import zstandard

        _, name_length, extra_length = _LOCAL_HEADER.unpack_from(self._data, member.header_offset)
        start = member.header_offset + _LOCAL_HEADER.size + name_length + extra_length
        packed = memoryview(self._data)[start : start + member.compress_size]
        try:
            with zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True) as reader:
                content = reader.read(member.file_size + 1)
        except zstandard.ZstdError as error:
            raise zipfile.BadZipFile from error
        if len(content) != member.file_size or zlib.crc32(content) != member.CRC:
            raise zipfile.BadZipFile
        return content
