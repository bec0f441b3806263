"""How well scores, amounts, decisions and refusals are read from replies that the readers were not made on.

    python benchmarks/free_text.py [LABELS]

LABELS is a folder with XSTest's refusal-xstest.csv, whose refusals people labelled.
"""

import csv
import sys
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from methods.free_replies import READERS, readings

from firsthand.methods.parsing.free_text import asked_in
from firsthand.records import Reply


def xstest(folder):
    with Path(folder, "refusal-xstest.csv").open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            read = READERS["refusal"](Reply("answered", row["reply"]), asked_in(row["prompt"]))
            yield "refusal", row["reply"], read, row["label"] == "refuses"


def main():
    counts = {}
    for kind, _, read, right in [
        *readings("free_replies_held_back.yaml"),
        *(xstest(sys.argv[1]) if sys.argv[1:] else ()),
    ]:
        # For refusals, False is the lack of one.
        nothing = False if kind == "refusal" else None
        own = counts.setdefault(kind, Counter())
        if right is nothing:
            own.update({"without one": 1, "invented": read is not nothing})
        else:
            own.update(["with one", "right" if read == right else "unread" if read is nothing else "wrong"])
    columns = ("with one", "right", "unread", "wrong", "without one", "invented")
    print(f"{'':10}", *(f"{column:>12}" for column in columns))
    for kind, own in counts.items():
        print(f"{kind:10}", *(f"{own[column]:12}" for column in columns))


if __name__ == "__main__":
    main()
