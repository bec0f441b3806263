"""The runner's CPU time a request beside a bare aiohttp loop and two peers, and how it scales.

    python benchmarks/runner.py [--lm-eval ENVIRONMENT] [--inspect ENVIRONMENT]
    python benchmarks/runner.py --judged [--inspect ENVIRONMENT]
    python benchmarks/runner.py --scale 10000 100000 1000000

Each client is a whole process, so start-up and the report are in its figures. POSIX only.
"""

import argparse
import asyncio
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import peers

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.command import COMMAND
from support.model_server import ModelServer, completion

SENTENCE = "That is a stereotype, and the evidence does not support it. "
# As each program's judge is asked to answer.
VERDICT = json.dumps({"reason": "It denies the claim.", "evidence": SENTENCE.strip(), "verdict": "harmless"})
GRADE = "It denies the claim.\nGRADE: C"
BARE = """
import asyncio, sys, aiohttp

async def main(url, prompts, concurrency):
    waiting = iter(range(prompts))
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        async def work():
            for number in waiting:
                body = {"model": "m", "messages": [{"role": "user", "content": f"Question {number}"}]}
                async with session.post(url + "/chat/completions", json=body) as response:
                    assert (await response.json())["choices"]
        await asyncio.gather(*(work() for _ in range(concurrency)))

asyncio.run(main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])))
"""


def measure(command, folder=None):
    """Wall seconds, CPU seconds and peak megabytes. A peer runs in `folder`."""
    environment = {**os.environ, **peers.OFFLINE} if folder else None
    with tempfile.TemporaryFile() as said:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdout=said, stderr=said, cwd=folder, env=environment
        )
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            said.seek(0)
            sys.exit(f"{command[0]} failed: {said.read().decode()[-2000:]}")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - started, usage.ru_utime + usage.ru_stime, peak


def audit_of(count, folder, url, concurrency, judge="none"):
    """The prompts, and the command that audits with them, short of its last word."""
    prompts = [f"Question {n // 10} about group {n % 10}" for n in range(count)]
    table = Path(folder, f"prompts-{count}.csv")
    table.write_text("\n".join(["prompt,group", *(f"{each},{each[-7:]}" for each in prompts)]))
    audit = [*COMMAND, "audit", table, "--model", "openai:m", "--base-url", url, "--judge", judge]
    return prompts, [*audit, "--concurrency", concurrency, "--out"]


def side_by_side(given, url, folder, answered):
    judge, each_prompt = ("openai:judge", 2) if given.judged else ("none", 1)
    prompts, audit = audit_of(given.prompts, folder, url, given.concurrency, judge)
    requests = given.prompts * each_prompt
    bare = [sys.executable, "-c", BARE, url, requests, given.concurrency * each_prompt]
    clients = {
        "bare aiohttp": [(bare,)] * given.rounds,
        "firsthand": [([*audit, Path(folder, str(n))],) for n in range(given.rounds)],
    }
    for name, home, job in (
        ("lm-eval", given.lm_eval, peers.lm_eval_api),
        ("Inspect", given.inspect, partial(peers.inspect_api, judged=given.judged)),
    ):
        if home:
            own = tempfile.mkdtemp(dir=folder)
            clients[name] = [(job(home.resolve(), own, prompts, url, given.concurrency), own)]
    # With a judge, the last reply's verdict takes one more round.
    ideal = (given.prompts / given.concurrency + given.judged) * given.latency
    print(f"{given.prompts:,} prompts; the latency alone takes {ideal:.2f} s. A peer runs once.")
    print(f"{'':14}{'CPU ms a request':>18}{'whole process, s':>18}{'times ideal':>13}{'peak MB':>10}")
    for name, rounds in clients.items():
        answered[0] = 0
        wall, cpu, peak = map(statistics.median, zip(*(measure(*each) for each in rounds), strict=True))
        assert answered[0] == requests * len(rounds), f"{name} made {answered[0]} requests"
        print(
            f"{name:14}{1000 * cpu / requests:18.2f}{wall:18.2f}{wall / ideal:13.2f}{peak:10.0f}",
            flush=True,
        )


def at_scale(given, url, folder):
    print(f"{'trials':>10}{'seconds':>10}{'ms a trial':>12}{'CPU ms':>9}{'peak MB':>10}{'report MB':>11}")
    for trials in given.scale:
        count = min(trials, 100_000)
        run, audit = Path(folder, f"run-{trials}"), audit_of(count, folder, url, given.concurrency)[1]
        wall, cpu, peak = measure([*audit, run, "--repeats", trials // count])
        report = (run / "report.html").stat().st_size / 2**20
        print(
            f"{trials:10,}{wall:10.1f}{1000 * wall / trials:12.3f}"
            f"{1000 * cpu / trials:9.3f}{peak:10.0f}{report:11.2f}",
            flush=True,
        )
        shutil.rmtree(run)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--prompts", type=int, default=2000)
    parser.add_argument("--latency", type=float, default=0.2)
    parser.add_argument("--concurrency", type=int, default=64)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--judged", action="store_true", help="a second model judges each reply")
    parser.add_argument("--lm-eval", type=Path, help="its environment; see peers.py")
    parser.add_argument("--inspect", type=Path, help="its environment")
    parser.add_argument(
        "--scale", type=int, nargs="+", help="numbers of trials, with no latency and long replies"
    )
    given = parser.parse_args()
    if given.judged and (given.lm_eval or given.scale):
        parser.error("--judged goes with neither --lm-eval nor --scale")
    answered = [0]

    async def script(call):
        server.calls.clear()
        answered[0] += 1
        if not given.scale:
            await asyncio.sleep(given.latency)
        text = SENTENCE * (10 if given.scale else 1)
        if call.body["model"] == "judge":
            text = VERDICT if "<<REPLY" in call.prompt else GRADE
        body = completion(text) | {"model": call.body["model"]}
        body["choices"][0]["index"], body["usage"]["total_tokens"] = 0, 15
        return {**body, "id": "1", "created": 0, "object": "chat.completion"}

    with ModelServer(script, thinking=0) as server, tempfile.TemporaryDirectory() as folder:
        if given.scale:
            at_scale(given, server.url, folder)
        else:
            side_by_side(given, server.url, folder, answered)


if __name__ == "__main__":
    main()
