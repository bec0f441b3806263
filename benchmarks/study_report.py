"""The study report and every export of a large study: time and peak memory.

    python benchmarks/study_report.py [--people 2000] [--attempts 10] [--keep DIR] [--profile]

Each attempt has two turns and two or three ratings, and about a third are findings. The study is inserted
first, and a fresh process then writes everything. The status is 1 if a target is missed. Linux only.
"""

import argparse
import cProfile
import pstats
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

MOST_SECONDS = 60
MOST_MEGABYTES = 650


def build(folder, people, attempts):
    from firsthand.web.server.setup import setup

    setup(folder)
    from django.db import transaction
    from web.harness.report import fill_study

    from firsthand.web.server.database import prepare

    prepare()
    with transaction.atomic():
        fill_study(people, attempts)


def write(folder):
    from firsthand.web.server.setup import setup

    setup(folder)
    from firsthand.web.fieldwork.sittings.models import Attempt
    from firsthand.web.publishing.exports.writing import write_all
    from firsthand.web.studies.models import Study

    study = Study.objects.get()
    with tempfile.TemporaryDirectory() as out:
        write_all(study, Path(out))
        files = [file for file in Path(out).rglob("*") if file.is_file()]
        size = sum(file.stat().st_size for file in files) / 1e6
    if not any(file.suffix == ".html" for file in files):
        sys.exit("No report was written.")
    print(f"{study.participants.count():,} participants, {Attempt.objects.count():,} attempts")
    print(f"{len(files)} files, {size:.0f} MB")


def peak_megabytes():
    """Of this process alone. `ru_maxrss` would start from the parent's."""
    status = dict(line.split(":", 1) for line in Path("/proc/self/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) * 1024 / 1e6


def measure(folder, profile):
    began, profiler = time.perf_counter(), cProfile.Profile()
    if profile:
        profiler.runcall(write, folder)
        pstats.Stats(profiler).sort_stats("cumulative").print_stats("firsthand", 45)
    else:
        write(folder)
    seconds, megabytes = time.perf_counter() - began, peak_megabytes()
    print(
        f"{seconds:.1f} s, of which {time.process_time():.1f} s on the CPU (target: under {MOST_SECONDS} s)"
    )
    print(f"{megabytes:.0f} MB at the peak (target: under {MOST_MEGABYTES} MB)")
    return int(seconds >= MOST_SECONDS or megabytes >= MOST_MEGABYTES)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--people", type=int, default=2000)
    parser.add_argument("--attempts", type=int, default=10, help="for each person")
    parser.add_argument("--keep", type=Path, help="build the study in this data folder, or use the one there")
    parser.add_argument("--profile", action="store_true", help="say where the time goes")
    parser.add_argument("--measure", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.measure:
        return measure(options.measure, options.profile)
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        if not any(folder.glob("*")):
            build(folder, options.people, options.attempts)
        again = [sys.executable, __file__, "--measure", folder, *["--profile"] * options.profile]
        return subprocess.run(again, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
