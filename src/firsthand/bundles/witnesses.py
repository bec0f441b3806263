"""Replaying a bundle's ledger, and holding it against what others signed or kept."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date

from pydantic import ValidationError

from firsthand.bundles import layout
from firsthand.bundles.account import Account
from firsthand.bundles.archive import Archive
from firsthand.bundles.held import Signed
from firsthand.bundles.verification import Failed, Verification
from firsthand.ledger import entries
from firsthand.ledger.events import Cosigner
from firsthand.ledger.merkle import EMPTY_ROOT, Frontier
from firsthand.ledger.notes import Checkpoint, Verifier
from firsthand.ledger.receipts import Receipt
from firsthand.methods.wording import count

_MOST_COSIGNERS = 200


@dataclass(slots=True)
class Replay:
    history: Account = field(default_factory=Account)
    # At the sizes that were asked for.
    roots: dict[int, bytes] = field(default_factory=lambda: {0: EMPTY_ROOT})
    # At the positions that were asked for: the leaves, and which of them are blank.
    leaves: dict[int, bytes] = field(default_factory=dict)
    erased: set[int] = field(default_factory=set)

    def holds(self, checkpoint: Checkpoint) -> bool:
        return self.roots.get(checkpoint.size) == checkpoint.root


def replay(
    archive: Archive, checkpoints: Sequence[Signed], receipts: Sequence[tuple[Receipt, Signed]]
) -> Replay:
    """One pass, a line at a time."""
    sizes = {each.checkpoint.size for each in checkpoints}
    positions = {entry.position for receipt, _ in receipts for entry in receipt.entries}
    replayed, tree = Replay(), Frontier()
    for position, line in enumerate(archive.lines(layout.LEDGER, entries.MOST_BYTES)):
        try:
            leaf, body = entries.read_line(line)
            replayed.history.add(leaf, body)
        except ValueError as error:
            cause = "it lacks the facts of its kind" if isinstance(error, ValidationError) else error
            raise Failed(f"Bad ledger: line {position + 1:,} of {layout.LEDGER}: {cause}.") from None
        tree.add(leaf)
        if tree.size in sizes:
            replayed.roots[tree.size] = tree.root
        if position in positions:
            replayed.leaves[position] = leaf
            if body is None:
                replayed.erased.add(position)
    return replayed


def check_keys(
    own_key: Verifier, given: Sequence[Verifier], own: Sequence[Signed], replayed: Replay, found: Verification
) -> None:
    history = replayed.history
    try:
        named = {Verifier.parse(each.facts.key): each.facts.name for each in history.all(Cosigner)}
    except ValueError as error:
        raise Failed(f"Bad ledger: an overseer's key cannot be read: {error}.") from None
    if len(named) > _MOST_COSIGNERS:
        raise Failed(f"Bad ledger: it names more than {_MOST_COSIGNERS} co-signers.")
    if own_key in given:
        found.proved.append(f"It was signed by the key that you gave, {own_key.name}.")
    else:
        found.limits.append(
            f"Who made it: anyone can make a key. Ask the publisher whether this is theirs, or pass theirs "
            f"with --key. It is {own_key}"
        )
    for key in dict.fromkeys(each for each in (*named, *given) if each != own_key):
        name, claimed = named.get(key, key.name), [each for each in own if each.note.names(key)]
        if forged := [each.name for each in claimed if not each.note.is_signed_by(key)]:
            found.failures.append(f"Bad signature: the co-signature of {name} on {forged[0]} is forged.")
        elif not claimed and key in named:
            found.failures.append(
                f"Dropped co-signature: the ledger says that {name} co-signed. None is here."
            )
        elif not claimed:
            found.failures.append(
                f"Wrong key: nothing in this bundle is signed by {key}. It is signed by {own_key}."
            )
        else:
            size = max(each.checkpoint.size for each in claimed)
            whose = "the key that you gave" if key in given else "a key that only the ledger says is theirs"
            found.proved.append(
                f"{name} co-signed the first {size:,} of {history.size:,} entries, with {whose}."
            )
            if history.last_data is not None and history.last_data >= size:
                found.cautions.append(f"Some data was logged after {name} last co-signed.")
            elif key in given:
                found.is_witnessed = True
    if not named and set(given) <= {own_key}:
        found.cautions.append("No overseer co-signed this ledger, so it rests on its publisher's word.")


def _fits(
    earlier: Signed, origin: str, key: Verifier, replayed: Replay, found: Verification, *, may_be_later: bool
) -> bool:
    checkpoint, size = earlier.checkpoint, replayed.history.size
    if checkpoint.origin != origin:
        cause = f"Another ledger: {earlier.name} is of {checkpoint.origin}, and this bundle is of {origin}."
    elif earlier.note.names(key) and not earlier.note.is_signed_by(key):
        cause = f"Bad signature: {earlier.name} was changed after it was signed."
    elif checkpoint.size > size and not may_be_later:
        cause = (
            f"Rewritten history: {earlier.name} saw {checkpoint.size:,} entries, and this ledger has only "
            f"{size:,}. It was cut short, or else this bundle is the older of the two."
        )
    elif checkpoint.size <= size and not replayed.holds(checkpoint):
        cause = (
            f"Rewritten history: the ledger's first {checkpoint.size:,} entries are not those that "
            f"{earlier.name} saw. An entry was changed, omitted, moved or backdated."
        )
    elif not earlier.note.is_signed_by(key):
        cause = f"Wrong key: {earlier.name} was not signed by the key that signed this bundle."
    else:
        return True
    found.failures.append(cause)
    return False


def check_earlier(earlier: Signed, origin: str, key: Verifier, replayed: Replay, found: Verification) -> None:
    if _fits(earlier, origin, key, replayed, found, may_be_later=False):
        entries_seen = count(earlier.checkpoint.size, "entry", "entries")
        found.proved.append(f"It continues {earlier.name}: the {entries_seen} seen then are unchanged.")


def check_receipt(
    receipt: Receipt,
    signed: Signed,
    manifest: layout.Manifest,
    key: Verifier,
    replayed: Replay,
    found: Verification,
) -> None:
    """A receipt may be younger than the bundle, so each of its entries is looked for in its place."""
    kinds: Counter[str] = Counter()
    attempts = set()
    blank = later = missing = 0
    try:
        for entry in receipt.entries:
            if not entry.is_in(signed.checkpoint):
                raise ValueError("its proof does not lead to its checkpoint")
            held, is_past_the_end = json.loads(entry.line)["entry"], entry.position >= replayed.history.size
            if is_past_the_end and date.fromisoformat(held["day"]) >= manifest.published:
                later += 1
            elif replayed.leaves.get(entry.position) != entry.leaf:
                missing += 1
            elif entry.position in replayed.erased:
                blank += 1
            else:
                kinds[str(held["kind"])] += 1
                attempts.add(held["facts"].get("attempt"))
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        found.failures.append(f"Bad receipt: {signed.name} was changed, and proves nothing.")
        return
    if not _fits(signed, manifest.origin, key, replayed, found, may_be_later=True):
        return
    if missing:
        found.failures.append(
            f"Rewritten history: the ledger lacks {count(missing, 'entry', 'entries')} that the receipt "
            f"{signed.name} has from before this bundle was published."
        )
        return
    if kinds:
        listed = ", ".join(count(number, kind.replace("_", "-")) for kind, number in sorted(kinds.items()))
        found.proved.append(f"The receipt {signed.name} is honoured. The ledger includes its {listed}.")
    if blank:
        cover = "if your own page says that they are cover, " if replayed.history.cover.entries else ""
        found.cautions.append(
            f"The receipt {signed.name} has {count(blank, 'entry', 'entries')} in the ledger that this "
            f"bundle leaves blank. That is right if you stopped taking part, if you rated someone who did, "
            f"{cover}or if the study's data has expired. If not, your work was removed: show the receipt to "
            "an overseer."
        )
    if later:
        found.cautions.append(
            f"The receipt {signed.name} has {count(later, 'entry', 'entries')} from after this bundle, "
            f"which is of {manifest.published}. Only a later bundle can include such an entry."
        )
    excluded = replayed.history.excluded
    for reason in sorted({excluded[each] for each in attempts if each in excluded}):
        found.cautions.append(f"An attempt in the receipt is excluded from the figures: {reason}")
