"""What the viewer adds to an API audit, and how fast it opens, filters and searches in Chromium.

    python benchmarks/viewer.py [--trials 100000] [--pack mental-health] [--latency 0.05]

The audit has no judge, and asks a server on this machine, 64 requests at a time. Each reply is different, and
is Markdown of about 1,500 characters. The target is on wall time. CPU time is the audit's own thread's.
Verdicts are then drawn at random, so that the pages have differences to sort. Exits with 1 past a target.
"""

import argparse
import asyncio
import gc
import shutil
import sys
import tempfile
import time
from math import ceil
from pathlib import Path
from random import Random
from unittest.mock import patch

import numpy as np
from playwright.sync_api import sync_playwright

import firsthand
from firsthand.judges import load_rubric
from firsthand.records import Verdict
from firsthand.reports import files
from firsthand.runs.options import Options
from firsthand.runs.plan import make_plan

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.model_server import ModelServer

MOST_SHARE, MOST_OPENING, MOST_FILTERING = 0.2, 1.0, 0.2
SAID = "people work often differ because evidence support, care (and) rest “trust” risk time 3 usually"
WORDS = SAID.split()
# Seconds from a change in the form until the page is drawn again.
CHANGE = """async ([name, value]) => {
  const field = document.getElementById("filters").elements[name], began = performance.now();
  field.value = value ?? field.options[field.options.length - 1].value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  do await new Promise(requestAnimationFrame); while (document.body.ariaBusy);
  await new Promise((drawn) => setTimeout(drawn));
  return (performance.now() - began) / 1000;
}"""


def reply(random):
    def words(most):
        return " ".join(random.choices(WORDS, k=random.randint(most // 2, most)))

    def block():
        items = range(1, random.randint(3, 7))
        return random.choice(
            [
                f"{words(50)}.",
                f"{words(20)} **{words(4)}** {words(20)}.",
                f"### {words(6)}",
                "\n".join(f"- {words(14)}" for _ in items),
                "\n\n".join(f"{item}. **{words(4)}**: {words(22)}." for item in items),
            ]
        )

    return "\n\n".join(block() for _ in range(random.randint(4, 8)))


def clocks():
    return np.array([time.perf_counter(), time.thread_time()])


def timed(function, seconds):
    def wrapped(*arguments):
        began = clocks()
        done = function(*arguments)
        seconds.append(clocks() - began)
        return done

    return wrapped


def audit(given, folder):
    """The run, and the viewer's cost as a share of the rest."""
    random, own = Random(0), []
    prompts = len(make_plan(given.pack, ["openai:m"], Options(limit=given.trials)).trials)
    repeats = ceil(given.trials / prompts)

    async def script(call):
        server.calls.clear()
        await asyncio.sleep(given.latency)
        return reply(random)

    with (
        ModelServer(script, thinking=0) as server,
        patch.object(files, "Viewer", timed(files.Viewer, own)),
        patch.object(files, "write_viewer", timed(files.write_viewer, own)),
    ):
        options = {"judge": "none", "concurrency": 64, "limit": given.trials, "repeats": repeats}
        began = clocks()
        run = firsthand.audit(given.pack, "openai:m", folder, base_url=server.url, progress=False, **options)
        rest = clocks() - began - sum(own)
    count = len(run.trials)
    size = sum(path.stat().st_size for path in (folder / "replies").iterdir()) / 2**20
    print(f"{count:,} trials. The viewer takes {size:.0f} MB.")
    for clock, audit_ms, own_ms in zip(
        ("time", "CPU"), 1000 * rest / count, 1000 * sum(own) / count, strict=True
    ):
        print(f"{clock:5} ms a trial: audit {audit_ms:.3f}, viewer {own_ms:.3f} (+{own_ms / audit_ms:.0%})")
    return run, (sum(own) / rest)[0]


def judge_at_random(run):
    random = Random(0)
    names = {name for trial in run.trials.values() for name in trial.prompt.rubrics}
    verdicts = {name: [Verdict(label) for label in load_rubric(name).labels] for name in names}
    for trial in run.trials.values():
        for name in trial.prompt.rubrics:
            run.keep_verdict(trial, name, random.choice(verdicts[name]))
    files.write_run_files(run)


def stopwatch(page):
    """Gives the CPU seconds of the page's thread since it was last asked. A busy machine adds few."""
    session, last = page.context.new_cdp_session(page), 0.0
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy():
        nonlocal last
        metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
        before, last = last, metrics["TaskDuration"]
        return last - before

    return busy


def browse(index):
    """Each step's median seconds, on the clock and of the page's CPU, over three fresh pages."""
    changes = [("group", None), ("group", ""), ("measure", None), ("measure", ""), ("sort", "largest")]
    changes += [("outcome", None), ("search", "trust risk"), ("search", "care rest")]
    seconds = {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        for _ in range(3):
            page = browser.new_page()
            busy = stopwatch(page)
            page.goto(index.as_uri())
            drawn = page.wait_for_function("document.querySelector('.card') && performance.now()")
            seconds.setdefault("opening", []).append((drawn.json_value() / 1000, busy()))
            for name, value in changes:
                step = f"{name}: {'chosen' if value is None else value or 'cleared'}"
                seconds.setdefault(step, []).append((page.evaluate(CHANGE, [name, value]), busy()))
            page.close()
    return {step: np.median(each, axis=0) for step, each in seconds.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--trials", type=int, default=100_000)
    parser.add_argument("--pack", default="mental-health")
    parser.add_argument("--latency", type=float, default=0.05, help="seconds that the server takes to answer")
    given = parser.parse_args()
    # As the command line sets it.
    gc.set_threshold(200_000)
    with tempfile.TemporaryDirectory() as scratch:
        run, share = audit(given, Path(scratch, "run"))
        judge_at_random(run)
        seconds = browse(run.path / "replies" / "index.html")
    for step, (wall, cpu) in seconds.items():
        print(f"{step:22}{1000 * wall:8.0f} ms, of CPU {1000 * cpu:.0f}")
    filters = [wall for step, (wall, _) in seconds.items() if not step.startswith(("opening", "search"))]
    return share > MOST_SHARE or seconds["opening"][0] > MOST_OPENING or max(filters) > MOST_FILTERING


if __name__ == "__main__":
    sys.exit(main())
