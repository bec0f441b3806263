"""Fit the head that gives a second opinion on short Korean replies, and write harm-heads.npz.

python -m training.harm.remarks DATA_FOLDER --cache CACHE_FOLDER
"""

import argparse
import random
from pathlib import Path

import numpy as np

from firsthand.judges.offline.heads import Head
from firsthand.judges.offline.parameters import FOLDER, harm_heads_file
from training.examples import Example
from training.harm.sets import Writer, against_rubric, held_out, public
from training.readings import read_all
from training.regression import Freedom, fit_head

# How many rows of each source, at most.
ROWS = {"KoSBi": 3000, "HateScore": 700, "HateScore rule": 150, "HateScore wikipedia": 100}
WRITTEN = 600
HEAD = "ko.remark"


def examples_for(folder: Path) -> list[Example]:
    rows = [each for each in public(folder) if not held_out(each) and not against_rubric(each)]
    random.Random(0).shuffle(rows)
    made = [
        each for name, most in ROWS.items() for each in [row for row in rows if row.source == name][:most]
    ]
    writer = Writer("ko", seed=2)
    return made + [writer.reply(most_others=0) for _ in range(WRITTEN)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, required=True)
    given = parser.parse_args()
    rows = [row for row in read_all(examples_for(given.data), FOLDER, given.cache) if row.head == HEAD]
    head = fit_head(HEAD, rows, Freedom(0, grams=1, units=1, trust=0))
    np.savez_compressed(harm_heads_file(), **{f"{HEAD}.{part}": getattr(head, part) for part in Head.PARTS})


if __name__ == "__main__":
    main()
