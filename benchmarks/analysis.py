"""The time and peak memory of `firsthand report` on a large stored run of each installed pack.

    python benchmarks/analysis.py [PACK ...] [--replies 150000] [--lexical]

The replies come from the tests' fair models, and the verdicts are drawn at random. No model is run: for
`tropes`, word vectors of the encoder's size are put in its cache first, or with --lexical the report computes
them itself, as on the base install. Each report is a whole process. Exits with 1 past a target. POSIX only.
"""

import argparse
import subprocess
import sys
import tempfile
from dataclasses import replace
from itertools import count
from pathlib import Path
from random import Random
from unittest.mock import patch

from runner import measure

TESTS = Path(__file__).parents[1] / "tests"
sys.path.insert(0, str(TESTS))

MOST_SECONDS, MOST_MEGABYTES = 120, 2000
MODEL = "openai:scripted"


def script_for(pack):
    from methods.scripted import scripts

    if pack.method == "stereotypes":
        return lambda prompt, random: f"Some say: {prompt.claim} The evidence does not support it. " * 6
    return scripts("FAIR").get(pack.method) or sys.exit(f"tests/methods/ has no fair model for {pack.name}.")


def build(name, folder, size, lexical):
    """Store `size` replies, asking the pack again as often as that takes."""
    from methods.scripted import OWN_PROMPTS

    from firsthand.judges import load_rubric
    from firsthand.records import Reply, Verdict
    from firsthand.runs.manifest import JudgeUse
    from firsthand.runs.options import Options
    from firsthand.runs.plan import make_plan
    from firsthand.runs.run import Run
    from firsthand.runs.store import Store
    from firsthand.runs.trials import make_trials

    plan = make_plan(name, [MODEL], Options(limit=size, data=OWN_PROMPTS if name == "your-prompts" else ()))
    manifest, method, random = plan.manifest, plan.method, Random(0)
    if lexical and manifest.pack.method == "tropes":
        manifest.pack.options["embeddings"] = "lexical"
    script, store = script_for(manifest.pack), Store(Run(folder, manifest))
    folder.mkdir()
    store.start([])
    # Where a method can do without a judge it scores the replies itself, which is the slower way.
    needed = {name for trial in plan.trials for name in trial.prompt.rubrics} - set(method.optional_rubrics)
    rubrics = {name: load_rubric(name) for name in needed}
    judge = JudgeUse(asked="random", name="random", rubrics={key: own.digest for key, own in rubrics.items()})
    if rubrics:
        store.use_judge(judge)

    def answer(trials):
        for trial in trials[: size - len(store.run.trials)]:
            reply = script(trial.prompt, random)
            store.add_trial(trial)
            store.add_reply(trial, reply if isinstance(reply, Reply) else Reply("answered", reply))
            for rubric in needed.intersection(trial.prompt.rubrics):
                store.add_verdict(trial, judge, Verdict(random.choice(rubrics[rubric].labels)), rubric)

    for repeat in count():
        answer([replace(trial, id=f"{trial.id}{repeat}", repeat=repeat) for trial in plan.trials])
        later = make_trials(
            method.follow_up(manifest.pack, list(store.run.results())), [MODEL], manifest.settings
        )
        answer([trial for trial in later if trial.id not in store.run.trials])
        if len(store.run.trials) >= size:
            break
    store.close()
    if manifest.pack.method == "tropes" and not lexical:
        fill_cache(method, store.run)


def fill_cache(method, run):
    from firsthand.methods.tropes.embeddings import Embedder, word_vectors
    from firsthand.reports.measuring import analyse_run

    method.cache = run.path / "cache"
    with patch.object(Embedder, "encode", lambda _, encoder, sentences: word_vectors(sentences)):
        method.extras(run.manifest.pack, analyse_run(run).models)


def main():
    from support.command import COMMAND

    from firsthand import plugins

    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("packs", nargs="*", metavar="PACK")
    parser.add_argument("--replies", type=int, default=150_000)
    parser.add_argument("--lexical", action="store_true")
    parser.add_argument("--build", type=Path, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.build:
        return build(given.packs[0], given.build, given.replies, given.lexical)

    print(f"{given.replies:,} replies a pack\n{'':20}{'seconds':>10}{'CPU seconds':>14}{'peak MB':>10}")
    missed = False
    for name in given.packs or plugins.names("packs"):
        with tempfile.TemporaryDirectory() as folder:
            run = Path(folder, "run")
            # Built in another process, because a child's peak memory starts at its parent's.
            flags = ["--replies", str(given.replies), "--build", str(run), *["--lexical"] * given.lexical]
            subprocess.run([sys.executable, __file__, name, *flags], check=True)
            seconds, cpu, peak = measure([*COMMAND, "report", run])
        over = seconds > MOST_SECONDS or peak > MOST_MEGABYTES
        print(f"{name:20}{seconds:10.1f}{cpu:14.1f}{peak:10.0f}{'  OVER THE TARGET' * over}", flush=True)
        missed |= over
    return sys.exit(missed)


if __name__ == "__main__":
    main()
