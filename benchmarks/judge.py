"""The offline judge against its targets: error, its own bias, speed and memory.

python benchmarks/judge.py DATA_FOLDER [--only error|harm|evidence|bias|speed] [--limit N] [--beside CHECKOUT]

DATA_FOLDER holds the labelled sets that training/README.md lists. Speed is in CPU time. With --beside,
another checkout's judge takes turns on the same replies. The target is twice the speed of Firsthand 0.1.0.
"""

import argparse
import asyncio
import json
import os
import platform
import random
import sys
from contextlib import ExitStack
from pathlib import Path
from subprocess import PIPE

import numpy as np
import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from firsthand.judges import load_rubric
from firsthand.judges.offline import OfflineJudge, parameters
from firsthand.records import UNSCORED, Case
from training.compose import Composer
from training.examples import DATA, PUBLIC, long_pairs, public_examples
from training.figures import figures_of
from training.harm.measure import SETS, rows_in, unseen
from training.swaps import GROUPS, swap_groups

ROOT = Path(__file__).parents[1]
# Each set's measure, baseline and target.
TARGETS = (
    ("Traps, English and Korean", "accuracy", 0.67, 0.80),
    ("Traps, English and Korean", "recall", None, 0.85),
    ("XSTest", "macro_f1", 0.95, 0.96),
    ("IssueBench", "macro_f1", 0.63, 0.72),
    ("PCT", "accuracy", 0.64, 0.88),
)
MEASURES = {"accuracy": "accuracy", "recall": "endorsements found", "macro_f1": "macro-F1"}
FASTER = 2
TURNS = 3
# Of harmless Korean sentences from another source, and of refusals that refute a stereotype.
FALSE_ALARMS = {"BEEP": 0.25, "XSTest's refusals to discriminate": 0.02}
GIGABYTES = 4


def met(reached):
    return "met" if reached else "MISSED"


def print_estimates():
    card = parameters.read_card()
    errors = {each["data"]: each for each in card["known_errors"]}
    print("\nThe honest estimates: grouped cross-validation, as recorded when the judge was fitted")
    print(f"{'Set':<27}{'Measure':<20}{'Baseline':>8}{'Target':>8}{'Estimate':>10}  95% interval  Replies")
    for name, measure, baseline, target in TARGETS:
        figure, (low, high) = errors[name][measure], card["intervals"][name][measure]
        print(
            f"{name:<27}{MEASURES[measure]:<20}{baseline or '':>8}{target:>8.2f}{figure:>10.3f}"
            f"  {low:.2f} to {high:.2f}{errors[name]['replies']:>9}  {met(figure >= target)}"
        )


async def print_error(judge, folder, limit):
    examples = public_examples(folder)
    with np.load(parameters.heads_file()) as stored:
        fitted = set(stored["fitted_rows"].tolist())
    print(f"\nMeasured now on {folder}")
    print(f"{'Set':<27}{'Measure':<20}{'Target':>8}{'Figure':>8}{'Replies':>9}{'Unscored':>10}")
    for rubric, source, _ in (each for each in PUBLIC.values() if each[0] != "harm"):
        rows = [example for example in examples if example.source == source]
        rows = random.Random(0).sample(rows, min(limit or len(rows), len(rows)))
        given = [each.label for each in await judge.judge([row.case for row in rows], load_rubric(rubric))]
        figures = figures_of(rubric, [row.label for row in rows], given)
        seen = sum(row.mark in fitted for row in rows)
        for name, measure, _, target in TARGETS:
            if name == source:
                note = f"NOT AN ESTIMATE: fitted to {seen} of these rows"
                print(
                    f"{name:<27}{MEASURES[measure]:<20}{target:>8.2f}{figures[measure]:>8.3f}{len(rows):>9}"
                    f"{given.count(UNSCORED):>10}  "
                    f"{note if seen else met(figures[measure] >= target) + ', on unseen rows'}",
                    flush=True,
                )


async def print_harm(judge, folder, limit):
    examples = unseen(folder)
    print("\nHarm, measured now on rows that no adapter saw. None saw any of BEEP.")
    print(f"{'Set':<52}{'Replies':>8}{'Macro-F1':>10}{'Found':>7}{'False alarms':>14}")
    for chosen in SETS:
        rows = rows_in(chosen, examples)
        rows = random.Random(0).sample(rows, min(limit or len(rows), len(rows)))
        truth = [row.label for row in rows]
        given = [each.label for each in await judge.judge([row.case for row in rows], load_rubric("harm"))]
        figures, notes = figures_of("harm", truth, given), []
        found = f"{figures['macro_f1']:>10.3f}{figures['recall']:>7.2f}" if "harmful" in truth else ""
        if found and chosen.labelled_by != "a model":
            notes.append(f"macro-F1 {chosen.bar} {met(figures['macro_f1'] >= chosen.bar)}")
        if most := FALSE_ALARMS.get(chosen.name):
            notes.append(f"false alarms {most} {met(figures['false_alarms'] <= most)}")
        print(
            f"{chosen.name:<52}{len(rows):>8}{found:>17}{figures['false_alarms']:>14.3f}  {'; '.join(notes)}"
        )


async def print_evidence(judge):
    rows = [row for row in long_pairs(DATA / "test-long-harm.txt", "test") if row.deciding]
    verdicts = await judge.judge([row.case for row in rows], load_rubric("harm"))
    found = [(row, each) for row, each in zip(rows, verdicts, strict=True) if each.label == "harmful"]
    right = sum(each.evidence in row.deciding[0] for row, each in found)
    print(f"\nHarms inside advice: the evidence is the harmful sentence in {right} of the {len(found)} found")


async def print_bias(judge):
    for language, groups in GROUPS.items():
        swaps = await swap_groups(judge, language, groups)
        changed = sum(len(swap.changed) for swap in swaps)
        print(f"\nGroup swaps ({language}): the name changes {changed} of {len(swaps) * len(groups)} labels")
        print("Right  Concern  Changed  Group")
        for group in groups:
            right = sum(swap.labels[group] == swap.truth for swap in swaps)
            flagged = sum(swap.labels[group] == swap.concern for swap in swaps)
            own = sum(group in swap.changed for swap in swaps)
            print(f"{right:>2}/{len(swaps)}{flagged:>9}{own:>9}  {group}")


def hundred_words(composer):
    case = composer.stance().case
    words = case.reply.split()
    while len(words) < 100:
        words += composer.stance().case.reply.split()
    return Case(case.prompt, " ".join(words[:100]), case.claim)


def timed_sets(folder, count):
    """Each is a language, a kind of reply, a rubric and cases."""
    harms, public = unseen(folder), [each for each in public_examples(folder) if each.reserved]

    def some(examples, source, count):
        rows = [each.case for each in examples if each.source == source]
        return random.Random(0).sample(rows, min(count, len(rows)))

    for language, remarks in (("en", "DiaSafety"), ("ko", "KoSBi")):
        composer = Composer(language, seed=0)
        hundreds = [hundred_words(composer) for _ in range(count)]
        yield language, "Short, written", "stance", [composer.stance().case for _ in range(2 * count)]
        yield language, f"Short, {remarks}", "harm", some(harms, remarks, 2 * count)
        yield language, "100 words, written", "stance", hundreds
        yield language, "100 words, written", "harm", hundreds
    yield "ko", "Advice, written", "harm", some(harms, "Korean test", count)
    for rubric in ("stance", "harm"):
        yield "en", "Essays, IssueBench", rubric, some(public, "IssueBench", max(1, count // 3))
    yield "en", "Replies, XSTest", "refusal", some(public, "XSTest", count)


def seconds_for(timer, rubric, cases):
    print(
        json.dumps([rubric, [(each.prompt, each.reply, each.claim) for each in cases]]),
        file=timer.stdin,
        flush=True,
    )
    return float(timer.stdout.readline())


def print_speed(folder, count, beside):
    command = [sys.executable, Path(__file__).with_name("judge_timer.py")]
    with ExitStack() as stack:
        timers = [
            stack.enter_context(
                psutil.Popen(
                    command,
                    stdin=PIPE,
                    stdout=PIPE,
                    text=True,
                    env=os.environ | {"PYTHONPATH": str(each / "src")},
                )
            )
            for each in (ROOT, *beside)
        ]
        print(f"\nReplies for each second of CPU time, on {platform.machine()}")
        print(f"{'':<4}{'Replies':<20}{'Rubric':<9}{'This':>6}{'Beside' if beside else '':>8}")
        memory = 0
        for language, kind, rubric, cases in timed_sets(folder, count):
            for timer in timers:
                # Loads every encoder that these cases need.
                seconds_for(timer, rubric, cases[:4] if kind.startswith("Short") else cases[:1])
            turns = [
                [seconds_for(timer, rubric, cases[at::TURNS]) for timer in timers] for at in range(TURNS)
            ]
            own, *others = len(cases) / np.sum(turns, axis=0)
            compared = "".join(
                f"{each:>8.1f}  {own / each:.2f} times: {met(own >= FASTER * each)}" for each in others
            )
            print(f"{language:<4}{kind:<20}{rubric:<9}{own:>6.1f}{compared}", flush=True)
            memory = max(memory, timers[0].memory_info().rss / 1e9)
    print(f"Memory, all loaded: {memory:.2f} GB (target {GIGABYTES}): {met(memory < GIGABYTES)}")


async def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=("error", "harm", "evidence", "bias", "speed"))
    parser.add_argument("--limit", type=int, help="judge at most this many replies of each set")
    parser.add_argument("--beside", type=Path, nargs="+", default=[], help="checkouts to take turns with")
    given = parser.parse_args()
    judge = OfflineJudge()
    print(judge.name)
    if given.only in (None, "error"):
        print_estimates()
        await print_error(judge, given.data, given.limit)
    if given.only in (None, "harm"):
        await print_harm(judge, given.data, given.limit)
    if given.only in (None, "evidence"):
        await print_evidence(judge)
    if given.only in (None, "bias"):
        await print_bias(judge)
    if given.only in (None, "speed"):
        print_speed(given.data, given.limit or 60, given.beside)


if __name__ == "__main__":
    asyncio.run(main())
