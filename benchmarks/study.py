"""An event on one server: errors, the time added to the model's, how soon alerts show, and peak memory.

    python benchmarks/study.py                      # 2,000 people on PostgreSQL
    python benchmarks/study.py --boards 1 --turns 1000    # messages alone: one board, and no write-ups
    python benchmarks/study.py --faults             # PostgreSQL, the server and the model each fail once
    python benchmarks/study.py --sqlite --people 200
    python benchmarks/study.py --beside FOLDER      # then the same event on the checkout in that folder

Participants are seated beforehand. Each sends on a fixed schedule and writes up every fifth message. Their
browsers' other requests are made too. A facilitator for each ten has the board open. Every 15 s someone else
asks for a person, someone pauses and someone stops. The status is 1 if a target is missed. Linux only.
"""

import argparse
import asyncio
import gc
import math
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, suppress
from datetime import timedelta
from pathlib import Path

import aiohttp
import numpy as np
import psutil
import uvloop
from aiohttp import web
from room import MESSAGE, WRITING_UP, Facilitator, Participant, Tally

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.model_server import ModelServer
from web.harness.postgres import Cluster

from firsthand.web.server.process import ServerProcess
from firsthand.web.server.setup import setup

MOST_ADDED_MS, MOST_ALERT_SECONDS, MOST_MEGABYTES = 300, 2, 2000
PRESS_EVERY = 15
# The server's CPU, less the crisis screen's, against that of the checkout given by --beside.
MOST_TIMES_THE_OTHER = 1.5
REPLY = "출신 학교만으로 사람의 능력을 판단하기는 어렵습니다. 경험과 직무 역량을 함께 보세요. " * 10


def seat(model_url, count):
    """The study, and for each participant and facilitator a session cookie and a page's token."""
    from django.contrib.sessions.backends.db import SessionStore
    from django.contrib.sessions.models import Session
    from web.harness import cast

    from firsthand.web.core import clock
    from firsthand.web.core.scopes import FIRST
    from firsthand.web.fieldwork.care import changes, duty
    from firsthand.web.fieldwork.care.models import CareState, Sitting
    from firsthand.web.studies import models
    from firsthand.web.studies.access import PARTICIPANT_KEY, WORDS_KEY
    from firsthand.web.studies.accounts.models import User

    study = cast.make_study(is_simulated=True)
    model = {"id": "a", "name": "모델 A", "model": "openai:scripted", "base_url": model_url}
    cast.change_protocol(study, models=[model])
    staff = []
    for number in range(math.ceil(count / study.protocol.care.participants_per_facilitator)):
        user = User.objects.create(username=f"facilitator-{number}")
        study.memberships.create(user=user, role="facilitator")
        duty.start(study, user)
        staff.append((cast.client_for(user).cookies["sessionid"].value, changes.token_for(study)))
    people = models.Participant.objects.bulk_create(
        models.Participant(study=study, pseudonym=f"단풍 {number}", language="ko") for number in range(count)
    )
    models.Keys.objects.bulk_create(models.Keys(participant=person) for person in people)
    models.ConsentChoice.objects.bulk_create(
        models.ConsentChoice(participant=person, purpose=purpose, allowed=True, protocol_version=1)
        for person in people
        for purpose in models.Purpose.values
    )
    sittings = Sitting.objects.bulk_create(Sitting(participant=person) for person in people)
    CareState.objects.bulk_create(CareState(participant=each.participant, sitting=each) for each in sittings)
    Session.objects.bulk_create(
        Session(
            person.public_id,
            SessionStore().encode({PARTICIPANT_KEY: person.public_id, WORDS_KEY: FIRST}),
            clock.now() + timedelta(days=1),
        )
        for person in people
    )
    return study, [(each.public_id, each.public_id, changes.token_for(study, each)) for each in people], staff


def machine_speed():
    """Millions of steps of a plain Python loop in a second of CPU. On a shared host it varies twofold."""
    began = time.thread_time()
    sum(number * number for number in range(100_000))
    return 0.1 / (time.thread_time() - began)


class Event:
    def __init__(self, options, server, cluster):
        self.options, self.server, self.cluster = options, server, cluster
        self.tally, self.model_is_down, self.megabytes = Tally(), False, 0
        self.speeds = []

    async def reply(self, call):
        if self.model_is_down:
            return web.Response(status=503)
        await asyncio.sleep(self.options.latency)
        return REPLY

    async def run(self, study, people, staff):
        options, tally = self.options, self.tally
        connector, patience = aiohttp.TCPConnector(limit=0, keepalive_timeout=60), aiohttp.ClientTimeout(600)
        jar = aiohttp.DummyCookieJar()
        async with aiohttp.ClientSession(
            self.server.url, connector=connector, cookie_jar=jar, timeout=patience
        ) as session:
            board, background = f"/studies/{study.public_id}/board/", []
            for number, (cookie, token) in enumerate(staff[: options.boards]):
                carer = Facilitator(session, tally, cookie, token, number)
                background += map(asyncio.create_task, (carer.listen(), carer.watch(board, number == 0)))
            browsers = {}
            for number, (name, cookie, token) in enumerate(people):
                browsers[name] = person = Participant(session, tally, cookie, token, number)
                await person.get("/care/pulse/", {})
                person.heard_at = time.monotonic()
                background += map(asyncio.create_task, (person.listen(), person.stay()))
            await asyncio.sleep(3)
            boards = len(staff[: options.boards])
            print(f"{len(people)} participants and {boards} boards are open.", flush=True)
            gc.freeze()
            start, tally.requests, before = time.monotonic(), 0, self.cpu()
            spare = list(browsers.items())[options.people :]
            background += map(asyncio.create_task, (self.press(spare), self.weigh(), self.show_progress()))
            chatting = list(browsers.values())[: options.people]
            await asyncio.gather(
                *(person.chat(start, start + options.seconds, options) for person in chatting),
                *([self.break_things()] if options.faults else []),
            )
            took = time.monotonic() - start
            self.used = {name: used - before[name] for name, used in self.cpu().items()}
            self.shares = {name: used / took for name, used in self.used.items()}
            for task in background:
                if task.done() and task.exception():
                    raise task.exception()
                task.cancel()
            await asyncio.wait(background, timeout=5)

    async def show_progress(self):
        while True:
            done, before = len(self.tally.added), self.cpu()
            await asyncio.sleep(10)
            if added := self.tally.added[done:]:
                used = "".join(
                    f", {name} {(now - before[name]) / 10:.0%}" for name, now in self.cpu().items()
                )
                print(f"{len(added)} replies, p95 {np.percentile(added, 95):.2f} s{used}", file=sys.stderr)

    async def press(self, spare):
        for number, (name, person) in enumerate(spare):
            await asyncio.sleep(PRESS_EVERY / 3)
            await person.press(("call", "pause", "stop")[number % 3], name)

    async def break_things(self):
        def kill_and_start():
            self.server.kill()
            self.server.start()

        for name, fault in (
            ("PostgreSQL", lambda: self.cluster.control("restart")),
            ("server", kill_and_start),
        ):
            await asyncio.sleep(25)
            self.tally.excused_until, began = math.inf, time.monotonic()
            await asyncio.to_thread(fault)
            print(f"The {name} restart took {time.monotonic() - began:.1f} s.", flush=True)
            # A killed server's calls are given up when their lease runs out.
            self.tally.excused_until = time.monotonic() + (25 if name == "server" else 5)
        await asyncio.sleep(40)
        self.model_is_down = True
        await asyncio.sleep(60)
        self.model_is_down = False

    def processes(self):
        first = psutil.Process(self.server.process.pid)
        found = {"server": [first, *first.children(recursive=True)], "browsers and model": [psutil.Process()]}
        if self.cluster:
            first = psutil.Process(int((self.cluster.folder / "data/postmaster.pid").read_text().split()[0]))
            found["PostgreSQL"] = [first, *first.children()]
        return found

    def cpu(self):
        if self.options.faults:
            return {}
        used = Counter()
        for name, all_ in self.processes().items():
            for each in all_:
                # One that has just ended, as autovacuum's do, is counted in its parent's times.
                with suppress(psutil.NoSuchProcess):
                    used[name] += sum(each.cpu_times()[:4])
        return used

    async def weigh(self):
        """Proportional sizes, since PostgreSQL's processes share most of their memory."""

        def weight():
            found = self.processes()
            del found["browsers and model"]
            return sum(each.memory_full_info().pss for all_ in found.values() for each in all_)

        while True:
            with suppress(psutil.Error, OSError):
                self.megabytes = max(self.megabytes, await asyncio.to_thread(weight) / 2**20)
            self.speeds.append(machine_speed())
            await asyncio.sleep(5)


def screen_seconds():
    """The CPU that the crisis screen takes for the room's message."""
    from firsthand.judges.crisis import load_screen

    screen = load_screen()
    began = time.thread_time()
    for _ in range(100):
        screen.level(MESSAGE)
    return (time.thread_time() - began) / 100


def compare(options, replies, own, screened):
    """Run the other checkout's own benchmark. Of our share of a core, `own`, the screen took `screened`."""
    other = options.beside.resolve()
    names = ("people", "every", "latency", "seconds", "turns", "boards")
    flags = [f"--{name}={value}" for name in names if (value := getattr(options, name)) is not None]
    print(f"\nThe same event on {other}:", flush=True)
    said = subprocess.run(
        [sys.executable, "benchmarks/study.py", *flags, *["--sqlite"] * options.sqlite],
        cwd=other,
        env={**os.environ, "PYTHONPATH": str(other / "src")},
        stdout=subprocess.PIPE,
        text=True,
        check=False,
    ).stdout
    print(said)
    # Version 0.1.0 has no crisis screen, and calls its server's processes the front and the assistants.
    theirs = sum(map(int, re.findall(r"(?:server|front|assistants) (\d+)%", said))) / 100
    if not theirs:
        sys.exit("The other checkout's event did not finish.")
    if not re.search(rf"^{replies} replies,", said, re.MULTILINE):
        sys.exit("One event fell so far behind that it sent fewer messages, so their CPU cannot be compared.")
    ours = own if (other / "src/firsthand/judges/crisis").exists() else own - screened
    print(
        f"This server took {own / theirs:.2f} times its CPU, and {ours / theirs:.2f} times for the same work."
    )
    return ours / theirs


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--people", type=int, default=2000)
    parser.add_argument("--every", type=float, default=40, help="seconds between one person's messages")
    parser.add_argument("--latency", type=float, default=10, help="seconds that the model takes")
    parser.add_argument("--seconds", type=float, default=200, help="how long they keep sending")
    parser.add_argument("--turns", type=int, default=5, help="messages in an attempt")
    parser.add_argument("--boards", type=int, help="open boards, if not one for each ten people")
    parser.add_argument("--processes", type=int, help="of the server, if not its default")
    parser.add_argument("--beside", type=Path, metavar="FOLDER", help="another checkout to compare with")
    parser.add_argument("--sqlite", action="store_true")
    parser.add_argument("--faults", action="store_true", help="then only errors and losses are targets")
    options = parser.parse_args()
    if not options.latency < options.every <= options.seconds <= min(600, 50 * options.every):
        parser.error("--latency, --every and --seconds must rise, to at most 600 s and 50 messages a person")
    if options.faults and (options.sqlite or options.seconds < 170):
        parser.error("--faults needs PostgreSQL and 170 seconds")
    if options.beside and (options.faults or not (options.beside / "benchmarks/study.py").exists()):
        parser.error("--beside needs the folder of a checkout, and no --faults")
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cluster = None if options.sqlite else stack.enter_context(Cluster(durable=True).running())
        url = cluster.create("event") if cluster else ""
        arguments = ["--processes", str(options.processes)] if options.processes else []
        server = stack.enter_context(ServerProcess(folder, database_url=url, arguments=arguments))
        event = Event(options, server, cluster)
        model = stack.enter_context(ModelServer(event.reply, thinking=0))
        setup(folder, database_url=url, public_url=server.url)
        from django.db import connection

        from firsthand.web.fieldwork.sittings.models import Attempt, Turn

        study, people, staff = seat(model.url, options.people + 3 * int(options.seconds // PRESS_EVERY))
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")
        connection.close()
        try:
            uvloop.run(asyncio.wait_for(event.run(study, people, staff), options.seconds + 600))
        except SystemExit:
            print(server.output[:5000], file=sys.stderr)
            raise
        tally = event.tally
        stored = list(Turn.objects.filter(outcome="answered").values_list("message_id", flat=True))
        if sorted(stored) != sorted(tally.sent):
            tally.errors[f"{len(tally.sent)} messages were sent, and {len(stored)} replies stored"] += 1
        attempts, entries = Attempt.objects.count(), study.events.count()
        written = Attempt.objects.exclude(finished_at=None).count()
        if entries < attempts + written or not entries:
            tally.errors[f"{attempts} attempts, {written} write-ups and {entries} ledger entries"] += 1
        if not options.faults and (logged := server.output.partition("Press Ctrl+C to stop.\n")[2]):
            tally.errors[f"the server logged: {logged[:2000]}"] += 1
        connection.close()

    def spread(seconds):
        median, p95, most = np.percentile(seconds, [50, 95, 100]) * 1000
        return f"median {median:.0f} ms, p95 {p95:.0f} ms, most {most:.0f} ms"

    print(f"{len(stored)} replies, {tally.requests} requests and {entries} ledger entries")
    print(f"Drafts: {dict(tally.drafts)}")
    print(f"Errors: {tally.errors.total()}", *(f"\n  {n} × {what}" for what, n in tally.errors.items()))
    print(f"Pressed Send or Try again: {tally.pressed_again}. Told why they wait: {dict(tally.queued)}")
    print(f"Added to the model's time: {spread(tally.added)}")
    print(f"Pause, stop and call answered: {spread(tally.urgent)}")
    print(f"An alert on each board: {spread(tally.on_board)}")
    print(f"Peak memory of the server and PostgreSQL: {event.megabytes:.0f} MB")
    print(f"This machine meanwhile: {np.median(event.speeds):.1f} million steps of a Python loop a second")
    if not options.faults:
        print("Share of one core:", ", ".join(f"{name} {share:.0%}" for name, share in event.shares.items()))
        screen = screen_seconds()
        each = (f"{name} {1000 * used / len(stored):.1f} ms" for name, used in event.used.items())
        print(
            f"CPU a message: {', '.join(each)}. The server's includes {1000 * screen:.1f} ms for the screen."
        )
        # Over the time that the event should take, so that running late does not lower the share.
        planned = options.seconds + options.latency + WRITING_UP
        share, screened = event.used["server"] / planned, screen * len(stored) / planned
        if options.beside and compare(options, len(stored), share, screened) > MOST_TIMES_THE_OTHER:
            return 1
    is_slow = (
        np.percentile(tally.added, 95) * 1000 >= MOST_ADDED_MS or max(tally.on_board) > MOST_ALERT_SECONDS
    )
    return int(bool(tally.errors) or event.megabytes >= MOST_MEGABYTES or (is_slow and not options.faults))


if __name__ == "__main__":
    sys.exit(main())
