"""An event on two servers behind nginx, one of which is killed in the middle of sending mail.

    python benchmarks/two_servers.py

The servers have data folders of their own and one PostgreSQL database. The room asks for more than the limit
on calls at once, the model's pace and the budget allow, and the model checks all three. One person withdraws
through each server, and a backup from before the event is then restored with each server's journal alone.
The status is 1 if anything is lost or sent twice, or if a limit is passed or never reached. Linux only.
"""

import argparse
import asyncio
import math
import os
import re
import socket
import socketserver
import sqlite3
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack, closing, contextmanager
from datetime import timedelta
from pathlib import Path

import aiohttp
import numpy as np
import psutil
from room import Facilitator, Participant, Tally
from study import REPLY, seat

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.command import firsthand
from support.model_server import ModelServer, completion
from web.harness.postgres import Cluster

from firsthand.web.server.process import ServerProcess
from firsthand.web.server.setup import setup

LETTERS, KILLED_AT_LETTER = 20, 10
# The model is slow until the budget is spent, so that the limit on calls at once holds the room up. Then it
# is quick, so that the pace does.
QUICK, SLOW = 1, 4
NGINX = """
daemon off; pid nginx.pid; error_log stderr alert; worker_rlimit_nofile 16384;
events {{ worker_connections 8192; }}
http {{
    access_log off; client_body_temp_path body; proxy_temp_path proxy;
    {upstream}
    server {{ listen 127.0.0.1:{port} backlog=4096; {location} }}
}}
"""


@contextmanager
def nginx(folder, servers):
    """With the upstream and the location of deploy/nginx.conf."""
    shipped = (Path(__file__).parents[1] / "deploy/nginx.conf").read_text()
    addresses = " ".join(f"server {each.url.removeprefix('http://')};" for each in servers)
    upstream = re.search(r"upstream firsthand \{.*?\}", shipped, re.S)[0]
    location = re.search(r"location / \{\s+proxy_pass.*?\}", shipped, re.S)[0]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    upstream = upstream.replace("server 127.0.0.1:8000;", addresses)
    (folder / "nginx.conf").write_text(NGINX.format(upstream=upstream, location=location, port=port))
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        time.sleep(1)
        try:
            yield f"http://127.0.0.1:{port}"
        finally:
            process.terminate()


class Smtp(socketserver.StreamRequestHandler):
    def handle(self):
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.lower().startswith(b"data"):
                self.wfile.write(b"354 go on\r\n")
                message = b"".join(iter(self.rfile.readline, b".\r\n"))
                if not self.server.take(re.search(rb"^To: (\S+)", message, re.M)[1]):
                    return
            self.wfile.write(b"250 ok\r\n")


class Event:
    def __init__(self, options):
        self.options, self.tally, self.letters = options, Tally(), Counter()
        self.starts, self.running, self.most_running, self.billed = [], 0, 0, 0
        self.latency, self.billed_when_spent = SLOW, None
        self.may_kill, self.killed = threading.Event(), threading.Event()

    async def reply(self, call):
        """A call is billed in full as it begins, even if its server dies."""
        sent = sum(len(each["content"].encode()) // 3 for each in call.body["messages"])
        self.starts.append(time.monotonic())
        self.billed, self.running = self.billed + sent + call.cap, self.running + 1
        self.most_running = max(self.most_running, self.running)
        try:
            await asyncio.sleep(self.latency)
        finally:
            self.running -= 1
        return completion(REPLY) | {"usage": {"prompt_tokens": sent, "completion_tokens": call.cap}}

    def take_letter(self, address):
        """One letter is taken, and its sender is killed before it hears so."""
        self.letters[address] += 1
        if self.letters.total() != KILLED_AT_LETTER:
            return True
        self.may_kill.set()
        self.killed.wait()
        return False

    async def run(self, url, servers, study, people, staff):
        def connect(address):
            connector, jar = aiohttp.TCPConnector(limit=0), aiohttp.DummyCookieJar()
            patience = aiohttp.ClientTimeout(600)
            return aiohttp.ClientSession(address, connector=connector, cookie_jar=jar, timeout=patience)

        async def withdraw(server, person):
            async with connect(server.url) as direct:
                await Participant(direct, self.tally, *person[1:], 0).get(
                    "/me/withdraw/", {"understood": "yes"}
                )

        async def kill_the_first():
            await asyncio.to_thread(self.may_kill.wait)
            await withdraw(servers[0], people[0])
            await asyncio.sleep(2)
            await asyncio.to_thread(make_letters_due_again)
            self.tally.excused_until = math.inf
            print(f"Killed the first server, with {self.running} calls in flight on both.", flush=True)
            for worker in psutil.Process(servers[0].process.pid).children():
                worker.kill()
            servers[0].kill()
            self.killed.set()
            self.tally.excused_until = time.monotonic() + 30
            await withdraw(servers[1], people[1])
            await asyncio.sleep(25)
            await asyncio.to_thread(servers[0].start)

        async def raise_the_budget():
            while self.running or not await asyncio.to_thread(is_spent, study):
                await asyncio.sleep(1)
            await asyncio.sleep(5)
            self.billed_when_spent, self.latency = self.billed, QUICK
            await asyncio.to_thread(limit, study, budget=None)

        async with connect(url) as session:
            carer = Facilitator(session, self.tally, *staff[0], 0)
            browsers = [Participant(session, self.tally, *each[1:], n) for n, each in enumerate(people[2:])]
            pages = [carer.listen(), carer.watch(f"/studies/{study.public_id}/board/", False)]
            pages += [each for person in browsers for each in (person.listen(), person.stay())]
            background = [asyncio.create_task(each) for each in (*pages, raise_the_budget())]
            start = time.monotonic()
            chats = (person.chat(start, start + self.options.seconds, self.options) for person in browsers)
            await asyncio.gather(kill_the_first(), *chats)
            for task in background:
                task.cancel()
            await asyncio.wait(background, timeout=5)


def limit(study, **limits):
    from firsthand.web.fieldwork.capacity.models import Capacity

    Capacity.objects.update_or_create(study=study, defaults=limits)


def is_spent(study):
    from firsthand.web.fieldwork.care import board

    return board.counts(study.pk).stoppage == "budget"


def make_letters_due(study):
    """To people who finished an hour ago, and have not read the debrief."""
    from web.harness.cast import make_participant

    from firsthand.web.core import clock
    from firsthand.web.fieldwork.care.models import CareState
    from firsthand.web.studies import people

    for number in range(LETTERS):
        person = make_participant(study, consenting=True)
        people.set_contact(person, email=f"person{number}@example.org")
        ended = {"ending": "stopped", "ended_at": clock.now() - timedelta(hours=1)}
        CareState.objects.update_or_create(participant=person, defaults=ended)


def make_letters_due_again():
    """As if the hour had passed after which an unconfirmed letter is tried again."""
    from firsthand.web.core import clock
    from firsthand.web.fieldwork.journey.models import Letter

    Letter.objects.update(tried_at=clock.now() - timedelta(hours=2))


def withdrawn_after_restore(backup, server):
    folder = server.data.with_name(f"from-{server.data.name}")
    done = firsthand(
        "restore", backup, "--data", folder, "--key", server.data / "master.key", env={"DATABASE_URL": ""}
    )
    assert done.returncode == 0 and "shut" not in done.stderr, done.stderr
    with closing(sqlite3.connect(folder / "firsthand.sqlite3")) as database:
        rows = database.execute("SELECT public_id FROM studies_participant WHERE erased_at IS NOT NULL")
        return {name for (name,) in rows}


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--people", type=int, default=200)
    parser.add_argument("--processes", default="1", help="of each server")
    options = parser.parse_args(namespace=argparse.Namespace(every=15, latency=QUICK, seconds=180, turns=5))
    per_second = 0.8 * options.people / options.every
    at_once, budget = int(per_second * SLOW * 0.8), int(per_second * options.seconds * 200)
    event = Event(options)

    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        url = stack.enter_context(Cluster(durable=True).running()).create("event")
        model = stack.enter_context(ModelServer(event.reply, thinking=0))
        smtp = stack.enter_context(socketserver.TCPServer(("127.0.0.1", 0), Smtp))
        smtp.take = event.take_letter
        threading.Thread(target=smtp.serve_forever, daemon=True).start()
        stack.callback(event.killed.set)
        stack.callback(event.may_kill.set)
        environment = {
            "SMTP_URL": f"smtp+plain://127.0.0.1:{smtp.server_address[1]}",
            "MAIL_FROM": "study@example.org",
        }
        servers = []
        for name in ("first", "second"):
            arguments = ["--processes", options.processes]
            server = ServerProcess(
                folder / name, database_url=url, environment=environment, arguments=arguments
            )
            servers.append(stack.enter_context(server))
            environment["FIRSTHAND_KEY"] = (server.data / "master.key").read_text()
        front = stack.enter_context(nginx(folder, servers))

        # This process has a folder of its own too, so that it writes to neither server's journal.
        os.environ["FIRSTHAND_KEY"] = environment["FIRSTHAND_KEY"]
        setup(folder / "benchmark", database_url=url, public_url=front)
        from django.db import transaction
        from web.harness.cast import change_protocol

        from firsthand.web.fieldwork.sittings.models import Turn

        study, people, staff = seat(model.url, options.people + 2)
        paced = study.version.data["models"][0] | {"per_minute": 60 * per_second}
        change_protocol(study, models=[paced])
        limit(study, at_once=at_once, budget=budget)
        backup = folder / "before.zip"
        firsthand("backup", "--data", servers[0].data, "--out", backup, env={"DATABASE_URL": url})
        with transaction.atomic():
            make_letters_due(study)
        asyncio.run(asyncio.wait_for(event.run(front, servers, study, people, staff), options.seconds + 300))

        stored = sorted(Turn.objects.filter(outcome="answered").values_list("message_id", flat=True))
        withdrawn = [withdrawn_after_restore(backup, server) for server in servers]
        logged = "".join(server.output.partition("Press Ctrl+C to stop.\n")[2] for server in servers)

    tally, starts = event.tally, np.array(event.starts)
    in_a_minute = (np.searchsorted(starts, starts + 60) - np.arange(len(starts))).max()
    spent = event.billed_when_spent
    checks = {
        f"{len(tally.sent)} messages, {len(stored)} replies stored": stored == sorted(tally.sent),
        f"Errors but for 30 s after the kill: {dict(tally.errors)}": not tally.errors,
        f"The servers logged: {logged[:2000]!r}": not logged,
        f"At most {event.most_running} calls at once, of {at_once}": event.most_running == at_once,
        f"At most {in_a_minute} calls in a minute, of {60 * per_second:.0f}": (
            0.9 < in_a_minute / (60 * per_second) <= 1
        ),
        f"{spent} tokens billed when the budget of {budget} stopped the room": spent and spent <= budget,
        f"{event.letters.total()} letters to {len(event.letters)} people, of {LETTERS}": (
            event.letters.total() == len(event.letters) == LETTERS
        ),
        f"Withdrawals after a restore from each server's journal: {list(map(len, withdrawn))}, of 2": (
            withdrawn == [{name for name, *_ in people[:2]}] * 2
        ),
    }
    print(f"Pressed Send or Try again: {tally.pressed_again}. Told why they wait: {dict(tally.queued)}")
    for words, holds in checks.items():
        print("ok    " if holds else "FAILED", words)
    return int(not all(checks.values()))


if __name__ == "__main__":
    sys.exit(main())
