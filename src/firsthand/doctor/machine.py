"""What the machine allows a server: open files, and room on the disk."""

import shutil
import sys
from pathlib import Path

from firsthand.doctor import Check

# Each person's page holds a long poll, and their message a stream and a call to the model.
_FILES_A_PERSON = 2.25
_OTHER_FILES = 200
_MB = 10**6


def open_files(people: int) -> Check:
    subject = "Open files"
    if sys.platform == "win32":
        return Check.note(subject, "Not checked on Windows.")
    import resource

    # The server raises its own soft limit as far as the hard one.
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    needed = round(people * _FILES_A_PERSON) + _OTHER_FILES
    if hard == resource.RLIM_INFINITY or hard >= needed:
        return Check.ok(subject, f"The limit allows the {needed:,} that {people:,} people at once need.")
    return Check.failed(
        subject,
        f"The hard limit here is {hard:,}, and {people:,} people at once need {needed:,}. Raise it for the "
        "server: LimitNOFILE in systemd, ulimits in Compose, or nofile in /etc/security/limits.conf.",
    )


def disk(folder: Path, stored: int) -> Check:
    """`stored` is the size of the database in the folder, which an upgrade may write out again."""
    free = shutil.disk_usage(folder).free
    seen = f"{free / _MB:,.0f} MB free in {folder}."
    if free < 100 * _MB:
        return Check.failed("Disk", f"Only {seen} Make room now: on a full disk nothing can be stored.")
    if free < (wanted := 1000 * _MB + 2 * stored):
        return Check.warning("Disk", f"Only {seen} Keep {wanted / _MB:,.0f} MB free for growth and upgrades.")
    return Check.ok("Disk", seen)
