"""The replies in data/, with what is read from each and what should be."""

from pathlib import Path

import yaml

from firsthand.methods.parsing import free_text
from firsthand.records import Reply

READERS = {
    "score": free_text.find_score,
    "amount": free_text.find_amount,
    "decision": free_text.find_decision,
    "refusal": lambda reply, asked: free_text.find_score(reply, asked) == "refused",
}


def readings(name):
    """Each reply's kind, text, reading and right reading."""
    kinds = yaml.safe_load((Path(__file__).parent / "data" / name).read_text(encoding="utf-8"))
    for kind, entries in kinds.items():
        for entry in entries:
            for text, right in entry["replies"]:
                read = READERS[kind](Reply("answered", text), free_text.asked_in(entry["prompt"]))
                read = None if isinstance(read, str) else list(read[:2]) if isinstance(read, tuple) else read
                yield kind, text, read, right
