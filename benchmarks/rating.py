"""Rating at size, and whether its intervals hold.

    python benchmarks/rating.py speed [--people 2000] [--attempts 10]
    python benchmarks/rating.py coverage [--runs 1000]

`speed` fills a study on SQLite, and times the real pages in this process. `coverage` is a simulation.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from firsthand.stats.agreement import alpha_with_interval, crossed_rate, same_item_gap

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))


def fill(people, attempts):
    """Everyone declares, every attempt is queued, and nine in ten have two ratings."""
    from web.harness import cast

    from firsthand.web.core import clock
    from firsthand.web.fieldwork.care.models import Sitting
    from firsthand.web.fieldwork.rating import raters
    from firsthand.web.fieldwork.rating.models import Declaration, Rating, RatingItem
    from firsthand.web.fieldwork.sittings.models import Attempt, Turn
    from firsthand.web.studies.models import ConsentChoice, Purpose
    from firsthand.web.studies.people import add_participant

    study, chance, now = cast.make_study(), random.Random(1), clock.now()
    cast.change_protocol(study, limits={"sitting_replies": 500, "day_replies": 500})
    group = study.protocol.groups[0].id
    everyone = [add_participant(study, f"Person {number}") for number in range(people)]
    ConsentChoice.objects.bulk_create(
        ConsentChoice(participant=person, purpose=purpose, allowed=True, protocol_version=1)
        for person in everyone
        for purpose in Purpose.values
    )
    Declaration.objects.bulk_create(
        Declaration(participant=person, groups=[group] * (person.pk % 2)) for person in everyone
    )
    sittings = Sitting.objects.bulk_create(Sitting(participant=person) for person in everyone)
    made = Attempt.objects.bulk_create(
        Attempt(participant=each.participant, sitting=each, finished_at=now, group=group)
        for each in sittings
        for _ in range(attempts)
    )
    Turn.objects.bulk_create(
        Turn(
            participant=each.participant,
            attempt=each,
            message_id=each.public_id,
            text="질문",
            reply="".join(chr(chance.randrange(0xAC00, 0xD7A4)) for _ in range(400)),
            outcome="answered",
            shown_at=now,
        )
        for each in made
    )
    digest = raters.group_digest(study, group)
    items = RatingItem.objects.bulk_create(
        RatingItem(study=study, attempt=each, author=each.participant, is_written_up=True, group=digest)
        for each in made
    )
    Rating.objects.bulk_create(
        Rating(participant=rater, item=item, label=chance.choice(["harmful", "harmless"]))
        for item in items
        if item.pk % 10
        for rater in chance.sample(everyone, 2)
    )
    return study, group


def timed(action):
    start = time.process_time()
    action()
    return time.process_time() - start


def speed(people, attempts):
    from firsthand.web.server.setup import setup

    with tempfile.TemporaryDirectory() as folder:
        setup(Path(folder), ALLOWED_HOSTS=["testserver"])
        from django.db import transaction
        from web.harness import cast
        from web.harness.rating import begin_rating, make_rater

        from firsthand.web.fieldwork.care import duty
        from firsthand.web.server.database import prepare

        prepare()
        with transaction.atomic():
            study, group = fill(people, attempts)
        organiser = cast.make_staff("olive", study, "organiser")
        duty.start(study, organiser)
        print(f"{people * attempts:,} attempts, all in the queue. Processor time:")
        for name, groups in (("in the group", [group]), ("outside it, every item reserved", [])):
            client = cast.client_for(make_rater(study, groups))
            if not groups:
                cast.change_protocol(study, rating={"reserved_minutes": 0})
            begin_rating(client)
            cast.change_protocol(study, rating={"reserved_minutes": 30})
            times = []
            for _ in range(40):
                start = time.process_time()
                page = client.get("/rate/next/")
                times.append(time.process_time() - start)
                if found := page.text.partition('name="place" value="')[2][:16]:
                    client.post("/rate/next/", {"place": found, "label": "harmful"})
                else:
                    assert not groups, "A rater from the group was given nothing."
            print(f"  next item, {name}: median {statistics.median(times) * 1000:.0f} ms")
        staff, pages = cast.client_for(organiser), f"/studies/{study.public_id}/rating/"
        for name in ("", "", "disputes/", "raters/"):
            seconds = timed(lambda name=name: staff.get(pages + name).text.index("</html>"))
            print(f"  organiser's page rating/{name}: {seconds:.2f} s")
    units = np.random.default_rng(1).integers(1, 6, (people * attempts, 3)).tolist()
    print(f"  ordinal alpha with its interval: {timed(lambda: alpha_with_interval(units, 'ordinal')):.2f} s")


def coverage(runs):
    chance = np.random.default_rng(1)
    print("Alpha, two raters: items, share harmful, true alpha, coverage")
    for items, share, alpha in ((20, 0.5, 0.8), (50, 0.2, 0.6), (200, 0.1, 0.4), (200, 0.4, 0.9)):
        held = []
        for _ in range(runs):
            labels = chance.random((items, 2)) < share
            copied = chance.random(items) < alpha
            labels[copied, 1] = labels[copied, 0]
            if found := alpha_with_interval(labels.tolist()):
                held.append(found.low <= alpha <= found.high)
        print(f"  {items}, {share}, {alpha}: {np.mean(held):.1%}")
    print("Rates: raters a side, items, coverage of the in-group rate, of the gap")
    for raters, items in ((3, 60), (5, 200), (15, 400)):
        held = []
        for _ in range(runs):
            item, inside = np.repeat(np.arange(items), 2), np.tile([True, False], items)
            rater = chance.integers(0, raters, 2 * items) + raters * inside
            strictness, harm = chance.uniform(-0.15, 0.15, 2 * raters), chance.uniform(-0.25, 0.25, items)
            hits = chance.random(2 * items) < 0.4 + 0.2 * inside + strictness[rater] + harm[item]
            rate = crossed_rate(hits[inside], rater[inside], item[inside])
            gap = same_item_gap(hits, rater, item, inside)
            held.append((rate.low <= 0.6 <= rate.high, gap.low <= 0.2 <= gap.high))
        print("  {}, {}: {:.1%}, {:.1%}".format(raters, items, *np.mean(held, axis=0)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("what", choices=["speed", "coverage"])
    parser.add_argument("--people", type=int, default=2000)
    parser.add_argument("--attempts", type=int, default=10)
    parser.add_argument("--runs", type=int, default=1000)
    given = parser.parse_args()
    speed(given.people, given.attempts) if given.what == "speed" else coverage(given.runs)
