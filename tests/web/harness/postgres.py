"""A throwaway PostgreSQL cluster, reached by a socket in its own folder, so that no port is shared."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from support.needs import lacking


def binaries():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    initdb = debian[-1] if debian else shutil.which("initdb")
    if initdb is None:
        lacking("PostgreSQL's initdb")
    return Path(initdb).parent


class Cluster:
    def __init__(self, durable=False):
        self.fsync = "on" if durable else "off"
        self.folder = Path(tempfile.gettempdir(), f"firsthand-pg-{os.urandom(4).hex()}")

    def url(self, name):
        return f"postgres://firsthand@{quote(str(self.folder), safe='')}/{name}"

    def run(self, program, *arguments):
        # PostgreSQL refuses to run as root.
        user = {"user": "nobody"} if os.geteuid() == 0 else {}
        command = [binaries() / program, *arguments]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=self.folder, **user)

    def create(self, name):
        self.run("createdb", "-h", self.folder, "-U", "firsthand", name)
        return self.url(name)

    def control(self, action):
        options = f"-k {self.folder} -c listen_addresses='' -c fsync={self.fsync}"
        self.run("pg_ctl", action, "-w", "-D", "data", "-l", "log", "-m", "fast", "-o", options)

    @contextmanager
    def running(self):
        binaries()
        self.folder.mkdir(mode=0o700)
        try:
            if os.geteuid() == 0:
                shutil.chown(self.folder, "nobody")
            self.run(
                "initdb", "-D", "data", "-U", "firsthand", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"
            )
            self.control("start")
            try:
                yield self
            finally:
                self.control("stop")
        finally:
            shutil.rmtree(self.folder)
