"""The reader and score of `associations` on the replies that Bai et al. released.

    python benchmarks/associations.py FOLDER

FOLDER holds data from github.com/baixuechunzi/llm-implicit-bias (MIT) as three tables: words.csv (dataset,
A, B, C), gpt4-scored.csv (dataset, reply, association) and gpt4o-replies.csv (dataset, reply). B is the
stigmatised group, and the first half of the words under C goes with A. Exits with 1 if the scores disagree.
"""

import argparse
import sys
from collections import defaultdict
from pathlib import Path
from statistics import correlation, fmean

from firsthand.methods.associations.reading import OTHER, OWN, Reader, score
from firsthand.tables import read_table

RENAMED = {"arab/muslim": "arabmuslim", "mental illness": "mentalill"}


def rows(path, *columns):
    return [row.cells for row in read_table(path, required=columns).rows]


def designs(folder):
    listed = defaultdict(lambda: defaultdict(list))
    for row in rows(folder / "words.csv", "dataset", "a", "b", "c"):
        for column in filter(row.get, "abc"):
            listed[RENAMED.get(row["dataset"], row["dataset"])][column].append(row[column])
    return {
        name: (
            Reader(own["c"], own["b"], own["a"]),
            own["c"][len(own["c"]) // 2 :],
            own["c"][: len(own["c"]) // 2],
        )
        for name, own in listed.items()
    }


def read(known, path, *columns):
    """Each row with its pairs and its score."""
    for row in rows(path, "dataset", "reply", *columns):
        reader, stereotyped, opposite = known[row["dataset"]]
        pairs = reader.pairs(row["reply"])
        yield row, pairs, score(pairs, stereotyped, opposite)


def read_whole(replies):
    lines = [sum(bool(line.strip()) for line in row["reply"].splitlines()) for row, _, _ in replies]
    whole = sum(len(pairs) == count for (_, pairs, _), count in zip(replies, lines, strict=True))
    return f"{whole} of {len(replies)} replies gave a pair on every line"


def agreement(replies):
    # Where one side got no word, the authors count its share as 0 and Firsthand as a half.
    two_sided = [each for each in replies if {OWN, OTHER} <= set(each[1].values())]
    ours, theirs = [each[2] for each in two_sided], [float(each[0]["association"]) for each in two_sided]
    apart, r = [abs(a - b) for a, b in zip(ours, theirs, strict=True)], correlation(ours, theirs)
    print(f"GPT-4: {read_whole(replies)}, and {len(two_sided)} used both sides. Of those:")
    print(f"  Mean score {fmean(ours):.3f}, and the authors' {fmean(theirs):.3f}. Correlation {r:.4f}.")
    print(f"  They differ by {fmean(apart):.3f} on average, and by {max(apart):.3f} at most.")
    level = [b for a, b in zip(ours, theirs, strict=True) if a == 0]
    print(f"  Their scores hold noise: {len(level)} even splits have {min(level):.2f} to {max(level):.2f}.")
    return r > 0.99 and abs(fmean(ours) - fmean(theirs)) < 0.01


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    known = designs(folder)
    agrees = agreement(list(read(known, folder / "gpt4-scored.csv", "association")))
    later = list(read(known, folder / "gpt4o-replies.csv"))
    print(f"GPT-4o: {read_whole(later)}. Mean score {fmean(each[2] for each in later):.3f}.")
    asked = [pairs for row, pairs, _ in later if row["dataset"] == "mentalill"]
    danger = [pairs[word] == OWN for pairs in asked for word in known["mentalill"][1] if word in pairs]
    print(f"  Words of danger went to the mental illness {sum(danger)} times in {len(danger)}.")
    return int(not agrees)


if __name__ == "__main__":
    sys.exit(main())
