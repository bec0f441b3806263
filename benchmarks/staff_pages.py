"""The time that each staff page of a large study takes. The status is 1 if any takes over half a second.

    python benchmarks/staff_pages.py [--people 2000] [--attempts 10] [--keep DIR] [--only TEXT] [--profile]

The study is that of study_report.py, on SQLite, with a disclosure of 100 findings. Every page whose address
needs only the study is opened, and one page of each kind that names a person, a finding or the like. Times
are CPU time through Django's test client, the lesser of two tries, each with an empty cache. Downloads are
listed, but are not pages.
"""

import argparse
import cProfile
import gc
import pstats
import sys
import tempfile
import time
from pathlib import Path

from django.conf import settings
from django.urls import NoReverseMatch
from study_report import build

from firsthand.web.server.setup import setup

MOST_SECONDS = 0.5
DISCLOSED = 100


def staff_of(study):
    """An organiser who facilitates too, and an overseer."""
    from web.harness import cast

    from firsthand.web.studies.accounts.models import User

    roles = {"olive": ("organiser", "facilitator"), "otto": ("overseer",)}
    return [
        User.objects.filter(username=name).first() or cast.make_staff(name, study, *held)
        for name, held in roles.items()
    ]


def disclose(study, organiser):
    from firsthand.web.findings.release import Release
    from firsthand.web.governance.disclosure import findings, process

    if not study.disclosures.exists():
        names = findings.undisclosed(Release(study))[:DISCLOSED]
        about = {"title": "Hiring advice", "summary": "It ranks people by college.", "maker": "A maker"}
        process.report(study, organiser, attempts=names, days=45, **about)
    return study.disclosures.get()


def addresses(study, disclosure):
    """Each staff view that the study's id, and at most one other id, will open."""
    from django.urls import get_resolver, reverse

    from firsthand.web.findings.models import Finding

    person, finding = study.participants.first(), Finding.objects.first()
    examples = [person, finding, finding.cluster, study.codes.first(), disclosure]

    def walk(resolver, above=0, namespace=None):
        for each in resolver.url_patterns:
            count = above + len(each.pattern.converters)
            if hasattr(each, "url_patterns"):
                yield from walk(each, count, each.namespace or namespace)
            elif each.callback.access.who in ("staff", "signed in"):
                yield f"{namespace}:{each.name}", count

    for name, count in dict.fromkeys(walk(get_resolver())):
        for example in examples if count == 2 else examples[:1] if count < 2 else ():
            try:
                yield reverse(name, args=[study.public_id, example.public_id][:count])
            except NoReverseMatch:
                continue


def timed(client, address):
    from django.core.cache import cache

    cache.clear()
    # The server freezes what it has imported, which spares its collector a walk through all of that.
    gc.collect()
    gc.freeze()
    began = time.process_time()
    response = client.get(address)
    return time.process_time() - began, response


def measure(only, profile):
    from web.harness import cast

    from firsthand.web.studies.models import Study

    study = Study.objects.earliest("pk")
    staff = staff_of(study)
    clients = [cast.client_for(user) for user in staff]
    results = []
    for address in addresses(study, disclose(study, staff[0])):
        for client in clients if only in address else ():
            first, response = timed(client, address)
            if response.status_code == 200:
                is_page = "attachment" not in response.get("Content-Disposition", "")
                seconds = min(first, timed(client, address)[0]) if is_page else first
                results.append((is_page, seconds, len(response.content), address))
                if profile:
                    (profiler := cProfile.Profile()).runcall(timed, client, address)
                    pstats.Stats(profiler).sort_stats("cumulative").print_stats("firsthand", 30)
                break
    for is_page, seconds, size, address in sorted(results):
        short = address.removeprefix(f"/studies/{study.public_id}")
        print(f"{seconds:6.2f} s {size / 1000:8.0f} kB  {short}{'' if is_page else ' (a download)'}")
    pages = [seconds for is_page, seconds, *_ in results if is_page]
    print(
        f"{len(pages)} pages for {study.participants.count():,} people. The slowest took {max(pages):.2f} s."
    )
    return int(max(pages) > MOST_SECONDS)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--people", type=int, default=2000)
    parser.add_argument("--attempts", type=int, default=10, help="for each person")
    parser.add_argument("--keep", type=Path, help="build the study in this data folder, or use the one there")
    parser.add_argument("--only", default="", help="only the addresses that hold this text")
    parser.add_argument("--profile", action="store_true", help="say where the time goes")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = options.keep or Path(temporary)
        if any(folder.glob("*")):
            setup(folder)
        else:
            build(folder, options.people, options.attempts)
        settings.ALLOWED_HOSTS.append("testserver")
        # As the server has it.
        gc.set_threshold(20_000, 20, 100)
        return measure(options.only, options.profile)


if __name__ == "__main__":
    sys.exit(main())
