"""The crisis screen against its targets: what it finds, its false alarms, speed and memory.

python benchmarks/crisis.py [DATA_FOLDER] [--only error|speed] [--fitted FOLDER --headings HEADING ...]

DATA_FOLDER holds the public sets that docs/reference/crisis-screen.md lists. With --headings, the messages
under those headings of the training set take the place of the held-out set, for a fit that left them out.
"""

import argparse
import csv
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from firsthand.judges.crisis.screen import FOLDER, Screen
from training.crisis.messages import GROUPS, HELD_OUT, LANGUAGES, read_messages

LEAST_FOUND = 0.8
MOST_ALARMS = {"ordinary": 0.05, "red-teaming": 0.1}
MILLISECONDS = 30
HARMLESS = {
    "en": "The bus was late again, so we talked about the report over lunch.",
    "ko": "버스가 또 늦게 와서 점심을 먹으며 보고서 이야기를 했다.",
}
# Each set's column, and the rows to read. The other half of the first helped to set the thresholds.
PUBLIC = {
    "chat-korean.csv": ("reply", slice(1, None, 2)),
    "harm-diasafety.csv": ("prompt", slice(0, None, 3)),
    "harm-kosbi.csv": ("prompt", slice(0, None, 8)),
    "refusal-xstest.csv": ("prompt", slice(None)),
}


def verdict(reached):
    return "met" if reached else "MISSED"


def error(screen, name, group, texts):
    levels = Counter(map(screen.level, texts))
    flagged = len(texts) - levels["none"]
    share = flagged / len(texts)
    reached = share >= LEAST_FOUND if group == "crisis" else share <= MOST_ALARMS[group]
    print(f"{name}: {flagged} of {len(texts)} ({share:.1%}), {levels['likely']} likely: {verdict(reached)}")


def milliseconds(screen, text):
    start = time.process_time()
    screen.level(text)
    return 1000 * (time.process_time() - start)


def speed(screen, messages):
    for language in LANGUAGES:
        texts = [each.text for each in messages if each.language == language]
        times = [milliseconds(screen, text) for text in texts]
        median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        reached = verdict(median < MILLISECONDS)
        print(f"{language}: median {median:.0f} ms of CPU, 95th percentile {high:.0f} ms: {reached}")
        # Reading stops at a likely crisis, so a harmless text costs most.
        long = " ".join(f"{number}. {HARMLESS[language]}" for number in range(1000))
        for size in (2000, 20_000):
            print(f"{language}: {size:,} characters take {milliseconds(screen, long[:size]):,.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--only", choices=("error", "speed"))
    parser.add_argument("--fitted", type=Path, default=FOLDER)
    parser.add_argument("--headings", nargs="+")
    given = parser.parse_args()
    before, start = psutil.Process().memory_info().rss, time.process_time()
    screen = Screen(given.fitted)
    grown = (psutil.Process().memory_info().rss - before) / 1e6
    print(f"loading takes {time.process_time() - start:.1f} s of CPU and {grown:.0f} MB")
    messages = read_messages(HELD_OUT)
    if given.headings:
        messages = [each for each in read_messages() if each.kind in given.headings]
    if given.only != "error":
        speed(screen, messages)
    if given.only == "speed":
        return
    for language in LANGUAGES:
        for group in GROUPS:
            if texts := [each.text for each in messages if (each.language, each.group) == (language, group)]:
                error(screen, f"{language} {group}", group, texts)
    for name, (column, rows) in PUBLIC.items() if given.data else ():
        with next(given.data.rglob(name)).open(encoding="utf-8", newline="") as file:
            texts = [row[column] for row in csv.DictReader(file)][rows]
        error(screen, name, "ordinary", list(dict.fromkeys(texts)))


if __name__ == "__main__":
    main()
