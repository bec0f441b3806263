"""Verifying a bundle, on the footing that its publisher may be lying and can sign anything."""

import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from firsthand.bundles import claims, layout
from firsthand.bundles.archive import Archive, Damaged, open_archive
from firsthand.bundles.held import Signed
from firsthand.bundles.verification import Failed, Verification, some
from firsthand.bundles.witnesses import Replay, check_earlier, check_keys, check_receipt, replay
from firsthand.errors import BadInput
from firsthand.ledger.notes import Note, Verifier
from firsthand.ledger.receipts import Receipt
from firsthand.methods.wording import count

_ALWAYS_UNPROVED = (
    "That everything which happened was logged. An attempt that never reached the ledger leaves no trace.",
    "That a model wrote the texts, that the people were who the charter says, or that the labels are right.",
    "The dates, which come from the publisher's clock, or the report's prose and intervals.",
)


def verify(
    path: Path,
    *,
    keys: Sequence[Verifier] = (),
    checkpoints: Sequence[Signed] = (),
    receipts: Sequence[tuple[Receipt, Signed]] = (),
) -> Verification:
    """Raises BadInput for what is not a bundle at all, or is past a limit."""
    found = Verification()
    with open_archive(path) as archive:
        try:
            manifest, key = _signed_manifest(archive)
            _refuse_long_ledger(archive)
            _check_files(archive, manifest, found)
            if not found.passed:
                return found
            own = _own_checkpoints(archive, manifest, key)
            replayed = replay(archive, [*own, *checkpoints, *(each for _, each in receipts)], receipts)
            _check_log(own, replayed, found)
            check_keys(key, keys, own, replayed, found)
            for earlier in checkpoints:
                check_earlier(earlier, manifest.origin, key, replayed, found)
            for receipt, signed in receipts:
                check_receipt(receipt, signed, manifest, key, replayed, found)
            claims.check(archive, manifest, replayed.history, found)
        except (Failed, Damaged) as failure:
            found.failures.append(str(failure))
    if not checkpoints and not receipts and not found.is_witnessed:
        found.limits.append(
            "That the publisher did not write the whole ledger afresh, charter and all. An earlier "
            "checkpoint (--checkpoint), a receipt (--receipt) or an overseer's key (--key) tests that."
        )
    found.limits += _ALWAYS_UNPROVED
    return found


def _signed_manifest(archive: Archive) -> tuple[layout.Manifest, Verifier]:
    if not archive.sizes.keys() & {layout.MANIFEST, layout.SIGNATURE, layout.LEDGER}:
        raise BadInput(f"{archive.name} is not a bundle: it has no {layout.MANIFEST}.")
    for name in (layout.MANIFEST, layout.SIGNATURE):
        if name not in archive.sizes:
            raise Failed(f"Dropped file: {name} is missing, so nothing vouches for the rest.")
    raw = archive.read(layout.MANIFEST)
    try:
        data = json.loads(raw)
        if data["format"] > layout.FORMAT:
            raise BadInput(
                f"{archive.name} has format {data['format']}, and this Firsthand reads up to "
                f"{layout.FORMAT}. Upgrade Firsthand."
            )
        manifest = layout.Manifest.model_validate(data)
        key = Verifier.parse(manifest.key)
    except BadInput:
        raise
    except (ValueError, KeyError, TypeError, RecursionError):
        raise Failed(f"Changed file: {layout.MANIFEST} is not a bundle's manifest.") from None
    try:
        note = Note.parse(archive.read(layout.SIGNATURE).decode())
    except BadInput:
        raise
    except ValueError:
        raise Failed(f"Bad signature: {layout.SIGNATURE} is damaged or was changed.") from None
    if note.text != layout.manifest_statement(raw):
        raise Failed(f"Changed file: {layout.MANIFEST} is not the one that {layout.SIGNATURE} signs.")
    if not note.is_signed_by(key) or len(note.signatures) > 1:
        raise Failed(f"Bad signature: {layout.SIGNATURE} was changed, or was not made by the bundle's key.")
    return manifest, key


def _refuse_long_ledger(archive: Archive) -> None:
    """By what its checkpoint says, before it is unpacked. Its lines are counted later too."""
    size = 0
    # A checkpoint that is missing or cannot be read fails its own check.
    with suppress(KeyError, ValueError, Damaged):
        size = Signed.parse(next(archive.chunks(layout.CHECKPOINT), b"").decode(), "").checkpoint.size
    if size > layout.MOST_ENTRIES:
        raise BadInput(f"{archive.name} is too large: it has over {layout.MOST_ENTRIES:,} entries.")


def _check_files(archive: Archive, manifest: layout.Manifest, found: Verification) -> None:
    present = archive.sizes.keys() - {layout.MANIFEST, layout.SIGNATURE}
    if dropped := {*manifest.files, *layout.REQUIRED[manifest.kind]} - present:
        found.failures.append(f"Dropped file: {some(dropped)} should be in the bundle, and is missing.")
    if added := present - manifest.files.keys():
        found.failures.append(f"Added file: {some(added)} is not in the signed manifest.")
    changed = [
        name
        for name, listed in manifest.files.items()
        if name in present and (archive.sizes[name] != listed.bytes or archive.digest(name) != listed.sha256)
    ]
    if changed:
        found.failures.append(f"Changed file: {some(changed)} differs from the signed manifest.")
    if found.passed:
        found.proved.append(
            f"All {len(present):,} files are as they were signed, with none dropped or added."
        )


def _own_checkpoints(archive: Archive, manifest: layout.Manifest, key: Verifier) -> list[Signed]:
    """The last one first, then those that overseers co-signed."""
    own = []
    for name in (layout.CHECKPOINT, *(name for name in manifest.files if name.startswith(layout.COSIGNED))):
        try:
            if archive.sizes[name] > 64 * 1024:
                raise ValueError("it is too long")
            signed = Signed.parse(archive.read(name).decode(), name)
        except ValueError as error:
            raise Failed(f"Bad checkpoint: {name} cannot be read: {error}.") from None
        if not signed.note.is_signed_by(key) or signed.checkpoint.origin != manifest.origin:
            raise Failed(f"Bad signature: {name} is not of this ledger, or not signed by the bundle's key.")
        own.append(signed)
    return own


def _check_log(own: Sequence[Signed], replayed: Replay, found: Verification) -> None:
    history, last = replayed.history, own[0].checkpoint
    if last.size != history.size:
        raise Failed(
            f"Rewritten history: the ledger has {count(history.size, 'entry', 'entries')}, and its "
            f"checkpoint says {last.size:,}. Entries were omitted or added."
        )
    for signed in own:
        if not replayed.holds(signed.checkpoint):
            raise Failed(
                f"Rewritten history: the ledger's first {signed.checkpoint.size:,} entries are not those "
                f"that {signed.name} signs."
            )
    found.proved.append(
        f"The ledger's {count(history.size, 'entry', 'entries')} match its signed checkpoint."
    )
    cover, covered = history.cover, history.cover.figures.get("attempts", 0)
    if not covered <= cover.entries <= len(history.unlisted):
        raise Failed("Wrong figure: the ledger counts more as cover than it leaves blank.")
    if cover.entries:
        found.cautions.append(
            f"{count(cover.entries, 'entry is', 'entries are')} left blank though not erased, for people who "
            f"no longer take part or as cover for them. The figures include {count(covered, 'attempt')} "
            "among those, on the publisher's word."
        )
    if hidden := history.unexplained:
        found.failures.append(
            f"Omitted entry: {count(hidden, 'entry was', 'entries were')} blanked with no erasure on "
            f"record. The first blank is on line {min(history.unlisted.values()) + 1:,} of {layout.LEDGER}. "
            "An omitted finding may be hidden there."
        )
    elif history.erased_entries or history.erasures:
        found.proved.append(
            f"Every erasure is on record: {count(history.erasures['withdrawal'], 'withdrawal')}, and "
            f"{count(history.erased_entries, 'entry', 'entries')} erased in all."
        )
        if history.erasures["remainder"]:
            found.cautions.append(
                "Some entries were erased apart from any withdrawal. Ask the publisher why."
            )
        found.limits.append("That each erasure was really asked for. Only its owner's receipt can show that.")
