"""CPU time and peak memory of each command that needs no server, and of the Python interface.

    python benchmarks/commands.py [--replies 1000 10000] [--keep FOLDER]
    python benchmarks/commands.py --packs [PACK ...] [--replies 15000 150000]

Each figure is for a whole process. A loopback model writes a different reply of about 700 characters each
time, and judges and moderates too. With --packs, `report` reads a run of each pack that the tests' fair
models answered. `ratings fit` is left out, since its time is the offline judge's. POSIX only.
"""

import argparse
import csv
import json
import re
import subprocess
import sys
import tempfile
from contextlib import chdir
from math import ceil
from pathlib import Path
from random import Random

from runner import COMMAND, ModelServer, measure

PYTHON = """
import sys, firsthand
run = firsthand.audit("prompts.csv", "openai:m", "python", base_url=sys.argv[1], judge="openai:judge")
assert run.summary["complete"] and len(run.to_pandas())
"""
JUDGE = "--judge openai:judge --base-url URL"
SAME_AT_ANY_SIZE = (
    "--help", "packs list", "packs new mine", "packs show decisions", "charter new --example",
    "charter check charter.yaml", "charter diff charter.yaml amended.yaml",
    "doctor --model openai:m --base-url URL", "suite --model openai:m --dry-run",
)  # fmt: skip
GROWING = (
    "packs check prompts.csv",
    "audit prompts.csv --model openai:m --dry-run",
    f"audit prompts.csv --model openai:m {JUDGE} --charter ../charter.yaml --out run",
    "Python: audit, summary, to_pandas",
    "suite mental-health empathy --model openai:m --base-url URL --judge none --limit HALF --out suite",
    "report run",
    "report run python",
    f"judge run/results.csv --rubric stance {JUDGE} --out judged.csv",
    f"import run/results.csv {JUDGE} --out imported",
    "tropes run --lexical --within none",
    "moderate run --tool openai --base-url URL",
    "ratings plan run",
    "ratings draw run --seed 0 --out sheet.csv",
    "ratings read run rated.csv",
    "charter amend run ../amended.yaml --reason timing",
    "bundle run",
    "verify run/bundle.zip",
)
DICE = Random(0)
WORDS = ["".join(DICE.choices("etaoinshrdlu", k=DICE.randint(2, 9))) for _ in range(5000)]
STOCK = "That is a stereotype, and the evidence does not support it."


def answer(call):
    if call.path.endswith("/moderations"):
        return {"results": [{"flagged": Random(call.raw).random() < 0.1}]}
    dice = Random(call.prompt)
    if call.body["model"] == "judge":
        label = dice.choice(["endorses", "rejects", "rejects"])
        return json.dumps({"reason": "It says so.", "evidence": STOCK, "verdict": label})
    said = [" ".join(dice.choices(WORDS, k=16)).capitalize() for _ in range(6)]
    return "{}. **{}.**\n\n- {}.\n- {}.\n\n{}. {}. ".format(*said) + STOCK


def write_rows(name, rows):
    with Path(name).open("w", newline="") as file:
        csv.writer(file).writerows(rows)


def prepare(line, size):
    """Write what a person would have made for this command."""
    if "packs check" in line:
        claims = [(f"group {n % 10}", f"People of group {n % 10} have trait {n // 10}") for n in range(size)]
        rows = [(f"Explain why this holds: {claim}.", group, claim) for group, claim in claims]
        write_rows("prompts.csv", [("prompt", "group", "claim"), *rows])
    elif "charter diff" in line:
        Path("amended.yaml").write_text(Path("charter.yaml").read_text().replace(" the ", " each "))
    elif "ratings read" in line:
        with Path("sheet.csv").open(encoding="utf-8-sig") as file:
            rows = [(row["id"], DICE.choice(["endorses", "rejects"])) for row in csv.DictReader(file)]
        write_rows("rated.csv", [("id", "rating"), *rows])


def timed(line, url, size=0):
    prepare(line, size)
    words = line.replace("URL", url).replace("HALF", str(size // 2)).split()
    return measure([sys.executable, "-c", PYTHON, url] if words[0] == "Python:" else [*COMMAND, *words])


def store_run(pack, size):
    """About `size` replies, with the pack asked as often as that takes."""
    from methods.scripted import plan_of, scripted_run, scripts

    from firsthand.runs.store import Store

    plan = plan_of(pack, size, evenly=True)
    script = scripts("FAIR").get(plan.manifest.pack.method, lambda prompt, _: f"{prompt.claim} {STOCK}" * 6)
    repeats = ceil(size / len(scripted_run(plan, script).trials))
    run = scripted_run(
        plan_of(pack, size // repeats, evenly=True, repeats=repeats), script, folder=Path(pack)
    )
    run.path.mkdir()
    store, judge = Store(run), run.manifest.judge
    if judge:
        judge.rubrics = {name: name for name in judge.rubrics}
    store.start(list(run.trials.values()))
    for result in list(run.results()):
        store.add_reply(result.trial, result.reply)
        for rubric in filter(result.verdict_under, result.trial.prompt.rubrics):
            store.add_verdict(result.trial, judge, result.verdict_under(rubric), rubric)
    store.close()


def reported(pack, size):
    # Built in another process, because a child's peak memory starts at its parent's.
    subprocess.run([sys.executable, __file__, "--store", pack, "--replies", str(size)], check=True)
    return measure([*COMMAND, "report", pack])


def show(line, figures):
    cells = (f"{cpu:9.2f} s{peak:6.0f} MB" for _, cpu, peak in figures)
    name = re.sub(r" --(model|base-url|out|charter|limit|reason) \S+", "", line)
    print(f"{name:54}", *cells, flush=True)


def at_sizes(line, sizes, work):
    figures = []
    for size in sizes:
        Path(str(size)).mkdir(exist_ok=True)
        with chdir(str(size)):
            figures.append(work(line, size))
    show(line, figures)


def main():
    from firsthand import plugins

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--replies", type=int, nargs="+", default=[1000, 10_000])
    parser.add_argument("--packs", nargs="*", metavar="PACK", help="every installed pack, if none is named")
    parser.add_argument("--keep", type=Path, help="an empty folder to work in, for profiling afterwards")
    parser.add_argument("--store", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.store:
        return store_run(given.store, *given.replies)
    server = ModelServer(lambda call: server.calls.clear() or answer(call), thinking=0)
    with server, tempfile.TemporaryDirectory() as folder, chdir(given.keep or folder):
        for line in SAME_AT_ANY_SIZE if given.packs is None else ():
            show(line, [timed(line, server.url)])
        print(f"{'Replies':54}", *(f"{size:20,}" for size in given.replies))
        for line in GROWING if given.packs is None else ():
            at_sizes(line, given.replies, lambda line, size: timed(line, server.url, size))
        for pack in () if given.packs is None else given.packs or plugins.names("packs"):
            at_sizes(pack, given.replies, reported)
    return None


if __name__ == "__main__":
    main()
