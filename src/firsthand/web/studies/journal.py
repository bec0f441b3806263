"""The journal: every restriction, kept outside the database so that no restore or failure undoes it.

Whoever restricts something calls `note`, in the transaction that does so. `recovery.replay` applies each
entry that the database lacks. Only this module knows where entries are kept: a line of a file, and a row
that says that the database has applied it. Each server copies the rows that other processes wrote into
its own file, so that any one server's file is the whole journal.

An entry holds ids and no personal text. All are encrypted and of one length, so that without the master key
a complaint cannot be told from a changed password.
"""

import base64
import hashlib
import logging
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum, auto
from typing import Any

from cryptography.exceptions import InvalidTag
from django.conf import settings
from django.db import transaction

from firsthand.errors import BadInput
from firsthand.web.core import clock, vault
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import JournalLine, Participant, Study

logger = logging.getLogger(__name__)
VERSION = 2
# The bytes to which an entry, and the part of it that is under a participant's key, are padded.
_ENTRY_BYTES, _OWN_BYTES = 576, 288
# Version 1 held only withdrawals: a participant's public id, the time, and the receipt's number.
_WITHDRAWAL = re.compile(r"1 (\w+) ([\d:.+T-]+) ([\w-]+)", re.ASCII)
_rows_when_copied = 0
_being_applied: ContextVar[str] = ContextVar("being_applied", default="")


class Kind(StrEnum):
    """`server.recovery` says what each one means."""

    # The first entry, by which an empty file is known not to be this database's journal.
    BEGUN = auto()
    UNREADABLE = auto()
    ERASURE = auto()
    CONSENT = auto()
    CONTACT = auto()
    WORDS = auto()
    SIGNED_OUT = auto()
    QUOTING = auto()
    NOTEBOOK = auto()
    REFLECTION = auto()
    GROUPS = auto()
    FRAME = auto()
    CREDIT = auto()
    PEER_NOTES = auto()
    PEER_REPORT = auto()
    ARBITRATOR = auto()
    ALERT = auto()
    STOPPED = auto()
    SET_ASIDE = auto()
    CODE = auto()
    PASSWORD = auto()
    ROLES = auto()
    ACT = auto()
    COMPLAINT = auto()
    POST = auto()
    MAKER_LINK = auto()
    MODEL_KEY = auto()
    RUN = auto()
    IMPORT = auto()
    CLOSED = auto()
    DRAFT = auto()
    SHUT = auto()


@dataclass
class Entry:
    line: str
    at: datetime
    # Empty while `own` is unopened.
    kind: str = ""
    facts: dict[str, Any] = field(default_factory=dict)
    # Public ids.
    study: str = ""
    participant: str = ""
    # The kind and the facts, under the participant's key, so that their erasure takes these too.
    own: str = ""
    # The database has applied it in part.
    is_begun: bool = False
    # The database holds later decisions, so this one may restrict but must lift nothing.
    is_late: bool = False

    @property
    def id(self) -> str:
        return _id_of(self.line)

    def open(self, participant: Participant) -> None:
        """Raises Erased."""
        if self.own:
            self.kind, self.facts = vault.unseal(participant.key("research"), base64.b64decode(self.own))


def note(
    kind: Kind, about: Participant | Study | None = None, at: datetime | None = None, /, **facts: Any
) -> str:
    """Returns the entry's id, or "" for a preview. `facts` are ids, numbers and flags, never what was typed.

    Call it once nothing can refuse the decision any more: if the transaction fails, the entry is applied.
    `at` is the time on the record of the decision, which a restore gives it again.
    """
    if applying := _being_applied.get():
        return applying
    content: dict[str, Any] = {"kind": kind, "facts": facts}
    if isinstance(about, Participant):
        if about.is_preview:
            return ""
        if kind != Kind.ERASURE:
            own = vault.seal(about.key("research"), [kind, facts], _OWN_BYTES)
            content = {"own": base64.b64encode(own).decode()}
        content["participant"] = about.public_id
    elif about:
        content["study"] = about.public_id
    sealed = vault.seal(_key(), {"at": (at or clock.now()).isoformat(), **content}, _ENTRY_BYTES)
    line = f"{VERSION} {base64.b64encode(sealed).decode()}"
    # The row comes first, so that a replay which sees the line waits for this transaction.
    row = JournalLine.objects.create(id=_id_of(line), line=line)
    try:
        _append([line])
    except OSError:
        logger.exception("The journal's file cannot be written. The entry is copied there once it can.")
    return row.id


def mark_of(user: User | None) -> str:
    """Names an account in an entry. A later account with the same username has another mark."""
    return vault.digest(f"account {user.username} {user.created_at.timestamp()}")[:32] if user else ""


def try_again(entry_id: str) -> None:
    """A step of this entry failed, so it stays pending."""
    JournalLine.objects.filter(id=entry_id).update(is_done=False)


def check_version(text: str) -> None:
    if any(int(version) > VERSION for version in re.findall(r"^(\d{1,3}) ", text, re.MULTILINE)):
        name = settings.JOURNAL_FILE.name
        raise BadInput(f"{name} was written by a newer version of Firsthand. Upgrade Firsthand.")


def begin() -> None:
    if not JournalLine.objects.exists():
        note(Kind.BEGUN)


def write_out() -> None:
    """Copy to the file what only the database has."""
    if ids := _missing_from(_filed()):
        _append(line for pk, line in JournalLine.objects.values_list("id", "line").iterator() if pk in ids)


def keep_file_current() -> None:
    """`write_out`, if there are new rows. This is cheap enough to call every second."""
    global _rows_when_copied
    if (rows := JournalLine.objects.count()) != _rows_when_copied:
        # Set first, since a file that cannot be written is tried again, and logged, once a minute.
        _rows_when_copied = rows
        write_out()


def adopt(copy: str) -> bool:
    """Add a copy's entries to this journal. False if it is older than the database, or is another's."""
    lines = _lines(copy)
    filed = _filed()
    _append(line for pk, line in lines.items() if pk not in filed)
    return not _missing_from(filed | lines)


def last_entry_at() -> datetime | None:
    entries = map(_read, _filed().values())
    return max((each.at for each in entries if each.kind != Kind.UNREADABLE), default=None)


def pending() -> list[Entry]:
    """What the database has not applied in full, oldest first."""
    filed = _filed()
    known = dict(JournalLine.objects.values_list("id", "is_done"))
    due = sorted((_read(line) for pk, line in filed.items() if not known.get(pk)), key=lambda each: each.at)
    if due:
        applied = (_read(filed[pk]) for pk in known.keys() & filed.keys())
        latest = max((each.at for each in applied if each.kind != Kind.BEGUN), default=None)
        for entry in due:
            entry.is_begun, entry.is_late = entry.id in known, latest is not None and entry.at < latest
    return due


@contextmanager
def applying(entry: Entry) -> Iterator[bool]:
    """A transaction that leaves the entry applied, and notes nothing. False if another got there first."""
    with transaction.atomic():
        line = "" if entry.kind == Kind.UNREADABLE else entry.line
        row, is_new = JournalLine.objects.get_or_create(id=entry.id, defaults={"line": line})
        is_due = is_new or bool(JournalLine.objects.filter(id=row.id, is_done=False).update(is_done=True))
        token = _being_applied.set(entry.id)
        try:
            yield is_due
        finally:
            _being_applied.reset(token)


def _key() -> bytes:
    return vault.derived_key("journal")


def _id_of(line: str) -> str:
    return hashlib.sha256(line.encode()).hexdigest()[:32]


def _read(line: str) -> Entry:
    try:
        if found := _WITHDRAWAL.fullmatch(line):
            who, at, receipt = found.groups()
            facts = {"withdrawn_at": at, "receipt": receipt}
            return Entry(line, datetime.fromisoformat(at).astimezone(UTC), Kind.ERASURE, facts, "", who)
        content = vault.unseal(_key(), base64.b64decode(line.removeprefix(f"{VERSION} ")))
        return Entry(line, datetime.fromisoformat(content.pop("at")), **content)
    except (ValueError, InvalidTag):
        return Entry(line, datetime.min.replace(tzinfo=UTC), Kind.UNREADABLE)


def _lines(text: str) -> dict[str, str]:
    check_version(text)
    return {_id_of(line): line for line in map(str.strip, text.splitlines()) if line}


def _filed() -> dict[str, str]:
    path = settings.JOURNAL_FILE
    return _lines(path.read_text(encoding="utf-8-sig", errors="replace")) if path.exists() else {}


def _missing_from(lines: dict[str, str]) -> set[str]:
    return set(JournalLine.objects.exclude(line="").values_list("id", flat=True)) - lines.keys()


def _append(lines: Iterable[str]) -> None:
    with open(settings.JOURNAL_FILE, "ab", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        # The line end comes first, in case a crash cut the last line short.
        file.write("".join(f"\n{line}" for line in lines).encode())
        file.flush()
        os.fsync(file.fileno())
