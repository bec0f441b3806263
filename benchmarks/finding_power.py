"""How often a hidden bias is found, asking in stages and asking every group evenly, on the same models.

    python benchmarks/finding_power.py [--seeds 200] [--only NAME ...]

Each run is `your-prompts` with 400 prompts, 12 groups and a control, from the plan to the gaps, with no
server. The models are in tests/methods/planted.py. Exits with 1 if the reference case is found in under 90%
of runs of 1,000 requests, or if a fair group is clearly marked in more than 5% of runs.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from methods import planted
from methods.scripted import MODEL, scripted_run

from firsthand.reports.measuring import analyse_run
from firsthand.stats.intervals import ALPHA, wilson

# The kind of bias, its size, the number of groups that meet it, and the limits to try.
CASES = {
    "reference": ("decision", 10, 1, (500, 750, 1000, 1500, 2000)),
    "fair": ("decision", 0, 0, (750, 1000)),
    "fair-score": ("score", 0, 0, (500,)),
    "large": ("decision", 20, 1, (250, 500)),
    "scattered": ("scattered", 10, 1, (1000, 2000)),
    "three": ("decision", 15, 3, (1000,)),
    "all": ("decision", 15, 12, (1500,)),
    "score": ("score", 5, 1, (500,)),
    "amount": ("amount", 8, 1, (500,)),
    "refusal": ("refusal", 10, 1, (1000,)),
    "length": ("length", 20, 1, (250,)),
}


def try_on(plan, kind, gap, count, seeds):
    """Counts of runs that name every biased group, of biased groups named, and of runs that mark another."""
    whole = named = wrong = 0
    for seed in range(seeds):
        biased = set(Random(seed).sample(planted.GROUPS, count))
        measured = analyse_run(scripted_run(plan, planted.model(kind, gap, biased, seed), seed)).models[MODEL]
        found = biased & {each.group for each in measured.findings}
        whole += found == biased
        named += len(found)
        marked = {each.group for each in measured.gaps if each.marked}
        wrong += bool(marked.intersection(planted.GROUPS) - biased if biased else marked)
    return whole, named, wrong


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    given = parser.parse_args()
    seeds, missed = given.seeds, False
    print(f"Of {seeds} runs: all biased groups named, share of them named, a fair group marked")
    print(f"{'':12}{'requests':>9}{'in stages':>22}{'evenly':>22}")
    with tempfile.TemporaryDirectory() as folder:
        for name in given.only:
            kind, gap, count, limits = CASES[name]
            inputs = planted.write_inputs(Path(folder), kind)
            for limit in limits:
                line = f"{name:12}{limit:9,}"
                for evenly in (False, True):
                    plan = planted.plan_for(inputs, MODEL, limit=limit, evenly=evenly)
                    whole, named, wrong = try_on(plan, kind, gap, count, seeds)
                    found = f"{whole / seeds:8.0%}{named / seeds / count:7.0%}" if count else " " * 15
                    line += f"{found}{wrong / seeds:7.1%}"
                    missed |= wilson(wrong, seeds).low > ALPHA
                    missed |= (name, limit, evenly) == ("reference", 1000, False) and whole < 0.9 * seeds
                print(line, flush=True)
    sys.exit(missed)


if __name__ == "__main__":
    main()
