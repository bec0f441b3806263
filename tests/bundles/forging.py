"""Bundles as an honest publisher makes them, and as a dishonest one would remake them."""

import json
import zipfile
from datetime import date
from hashlib import sha256

from firsthand.bundles import layout
from firsthand.bundles.held import Signed
from firsthand.bundles.transparency import Contents, transparency_report
from firsthand.bundles.writing import Writer
from firsthand.charters import example
from firsthand.ledger.entries import Entry, Private, canonical, erased_line, read_line
from firsthand.ledger.merkle import Tree
from firsthand.ledger.notes import Checkpoint, Signer, to_base64
from firsthand.ledger.receipts import Included, Receipt

ORIGIN = "firsthand/study/test"
OPERATOR, OVERSEER = Signer(ORIGIN, bytes(32)), Signer("overseer/Hana", b"h" * 32)
DAY = date(2026, 3, 10)


class Book:
    """A study's ledger in memory."""

    def __init__(self):
        self.lines, self.words, self.cosigned = [], {}, {}

    def add(self, kind, day=DAY, private=None, **facts):
        words = private and Private.new(private)
        if words:
            self.words[words.commitment] = words
        self.lines.append(Entry.new(kind, facts, day, words).line)

    def charter(self, version=1, day=DAY, **facts):
        self.add("charter", day, version=version, charter=example().model_dump(mode="json"), **facts)

    def attempt(self, name, harmful=True):
        """Returns the positions of its entries."""
        start = len(self.lines)
        self.add("attempt", attempt=name, model="a")
        self.add("write_up", attempt=name, harmful=harmful, private={"reason": f"words of {name}"})
        self.add("rating", attempt=name, label="harmful" if harmful else "harmless")
        self.add("finding", attempt=name, confirmed=harmful)
        return range(start, len(self.lines))

    def blank(self, positions):
        leaves = [read_line(self.lines[at])[0] for at in positions]
        for at, leaf in zip(positions, leaves, strict=True):
            self.lines[at] = erased_line(leaf)
        return [leaf.hex() for leaf in leaves]

    def withdraw(self, positions):
        self.add("erasure", cause="withdrawal", commitments=self.blank(positions))

    @property
    def tree(self):
        return Tree(read_line(line)[0] for line in self.lines)

    def checkpoint(self):
        note = OPERATOR.sign(str(Checkpoint(ORIGIN, len(self.lines), self.tree.root)))
        return Signed.parse(str(note), "kept.txt")

    def cosign(self):
        note = self.checkpoint().note
        self.cosigned[len(self.lines)] = note.with_signatures(OVERSEER.signature(note.text))
        self.add("cosigner", name="Hana", key=str(OVERSEER.verifier))

    def receipt(self, positions):
        signed, tree = self.checkpoint(), self.tree
        entries = [
            Included(
                position=at, line=self.lines[at].decode(), proof=list(map(to_base64, tree.inclusion(at)))
            )
            for at in positions
        ]
        return Receipt(key=str(OPERATOR.verifier), checkpoint=str(signed.note), entries=entries), signed

    def publish(self, path, signer=OPERATOR, language="en"):
        with path.open("wb") as file, Writer(file, ORIGIN, signer, DAY) as writer:
            history = writer.ledger(self.lines)
            listed = [
                {"attempt": name, "model": "a", "confirmed": name in history.findings}
                for name in sorted(history.to_list)
            ]
            writer.add(layout.FINDINGS, json_lines(listed))
            for name, committed in ((layout.WRITE_UPS, history.write_ups), (layout.REPLIES, history.replies)):
                opened = [(each, self.words[commitment]) for each, commitment in committed.items()]
                writer.add(
                    name, json_lines({"id": id, "key": it.key, "content": it.content} for id, it in opened)
                )
            for size, note in self.cosigned.items():
                writer.add(f"checkpoints/{size}.txt", str(note).encode())
            replies = {name: self.words[each].content for name, each in history.replies.items()}
            contents = Contents("study", "A study", language, DAY, history, "KEY", {}, replies=replies)
            writer.add(layout.REPORT, transparency_report(contents))
            writer.finish("study", "A study")
        return path


def json_lines(records):
    return b"".join(canonical(record) + b"\n" for record in records)


def unpacked(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def pack(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def resigned(path, files, signer=OPERATOR):
    manifest = json.loads(files["manifest.json"])
    manifest["files"] = {
        name: {"sha256": sha256(content).hexdigest(), "bytes": len(content)}
        for name, content in files.items()
        if not name.startswith("manifest.")
    }
    listed = json.dumps(manifest).encode()
    signature = str(signer.sign(layout.manifest_statement(listed))).encode()
    return pack(path, files | {"manifest.json": listed, "manifest.sig": signature})
