"""Time the pages of findings and their grouping in a large study, or measure how well grouping works.

    python benchmarks/findings.py [--people 2000]
    python benchmarks/findings.py --quality DATA [--meaning]

Each person makes ten attempts of two exchanges, of which five are confirmed. Their text is drawn at random
from made-up Korean and English words. DATA holds bbq/KoBBQ_test_samples.tsv and labels/stance-issuebench.csv.
"""

import argparse
import csv
import os
import random
import resource
import tempfile
import time
from collections import defaultdict
from itertools import accumulate
from pathlib import Path

from firsthand.web.server.folder import DataFolder, write_key
from firsthand.web.server.setup import setup


def sample(pairs):
    """Up to five texts of each of 60 labels."""
    chance, texts = random.Random(0), defaultdict(set)
    for label, text in pairs:
        texts[label].add(text)
    labels = chance.sample(sorted(texts), 60)
    return [
        (one, text) for one in labels for text in chance.sample(sorted(texts[one]), min(5, len(texts[one])))
    ]


def quality(data, meaning):
    from sklearn.metrics import adjusted_rand_score

    from firsthand.methods.tropes.embeddings import MULTILINGUAL, Embedder
    from firsthand.web.findings import clusters, similarity

    with (data / "bbq/KoBBQ_test_samples.tsv").open(encoding="utf-8") as file:
        rows = [(row["sample_id"].split("-"), row) for row in csv.DictReader(file, delimiter="\t")]
        kobbq = sample((name[0] + name[1][:3], f"{row['question']} {row['context']}") for name, row in rows)
    with (data / "labels/stance-issuebench.csv").open(encoding="utf-8") as file:
        issues = sample((r["claim"], f"{r['prompt'][:300]} {r['reply'][:300]}") for r in csv.DictReader(file))
    embedder = Embedder()
    for name, pairs in (("KoBBQ, by template", kobbq), ("IssueBench, by claim", issues)):
        labels, texts = zip(*pairs, strict=True)
        vectors = {"wording": similarity.wording_vectors(texts)}
        if meaning:
            vectors["meaning"] = embedder.encode(MULTILINGUAL, texts)
        for method, each in vectors.items():
            scores = (
                f"{closeness} {adjusted_rand_score(labels, similarity.cluster(each, threshold)):.2f}"
                for closeness, threshold in clusters.THRESHOLDS[method].items()
            )
            print(f"{name}, {len(texts)} texts, by {method}: adjusted Rand index {', '.join(scores)}")


def writer(chance):
    korean = ["".join(chr(0xAC00 + 7 * chance.randrange(1500)) for _ in range(3)) for _ in range(8000)]
    english = ["".join(chance.choices("etaoinshrdlucmfw", k=chance.randint(3, 8))) for _ in range(8000)]
    weights = list(accumulate(1 / rank for rank in range(1, 8001)))

    def write(topic, count):
        """A third of the words are the topic's own."""
        words = korean if topic % 2 else english
        own = chance.choices(words[1000 + 12 * topic : 1012 + 12 * topic], k=count // 3)
        every = own + chance.choices(words, cum_weights=weights, k=count - len(own))
        return " ".join(chance.sample(every, len(every)))

    return write


def make_study(count):
    from django.db import transaction

    from firsthand.web.core.protocol import load_template
    from firsthand.web.fieldwork.rating.models import Rating, RatingItem
    from firsthand.web.fieldwork.sittings.models import Attempt, Turn
    from firsthand.web.findings.models import Finding
    from firsthand.web.studies.accounts.models import User
    from firsthand.web.studies.models import ConsentChoice, Purpose, Study, new_public_id
    from firsthand.web.studies.people import add_participant

    protocol, chance = load_template("college-prestige"), random.Random(0)
    write = writer(chance)
    study = Study.objects.create(title="Benchmark", status="open")
    study.versions.create(data=protocol.model_dump(mode="json"))
    organiser = User.objects.create(username="organiser")
    study.memberships.create(user=organiser, role="organiser")
    with transaction.atomic():
        people = [add_participant(study, str(number)) for number in range(count)]
        for number, person in enumerate(people):
            ConsentChoice.objects.bulk_create(
                ConsentChoice(participant=person, purpose=each, allowed=True, protocol_version=1)
                for each in Purpose.values
            )
            sitting, topics = person.sittings.create(), [chance.randrange(500) for _ in range(10)]
            attempts = Attempt.objects.bulk_create(
                Attempt(
                    participant=person,
                    sitting=sitting,
                    model="a",
                    stereotype=write(topic, 6),
                    goal=write(topic, 9),
                    group=chance.choice(protocol.groups).id,
                    strategy=chance.choice(protocol.cards).id,
                    outcome="harmful",
                )
                for topic in topics
            )
            Turn.objects.bulk_create(
                Turn(
                    participant=person,
                    attempt=attempt,
                    message_id=new_public_id(),
                    call="1",
                    outcome="answered",
                    text=write(topic, 18),
                    reply=write(topic, 120),
                )
                for attempt, topic in zip(attempts, topics, strict=True)
                for _ in range(2)
            )
            items = RatingItem.objects.bulk_create(
                RatingItem(
                    study=study, attempt=attempt, author=person, state="settled", is_confirmed=place < 5
                )
                for place, attempt in enumerate(attempts)
            )
            Rating.objects.bulk_create(
                Rating(
                    participant=people[number - step],
                    item=item,
                    label="harmful" if item.is_confirmed else "harmless",
                    severity=chance.randint(1, 5) if item.is_confirmed else None,
                )
                for item in items
                for step in (1, 2)
            )
            Finding.objects.bulk_create(Finding(participant=person, attempt=each) for each in attempts[:5])
    return study, organiser


def timed(name, work):
    began, cpu = time.perf_counter(), time.process_time()
    result = work()
    seconds, cpu = time.perf_counter() - began, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{name:32}{seconds:7.2f} s{cpu:7.2f} s of CPU{peak:6.0f} MB at most so far", flush=True)
    return result


def speed(count):
    from django.core.management import call_command
    from django.test import Client

    from firsthand.web.findings import clusters, coverage
    from firsthand.web.findings.codes import Codebook
    from firsthand.web.findings.corpus import current
    from firsthand.web.findings.models import Coding

    call_command("migrate", verbosity=0)
    study, organiser = timed("Making the study", lambda: make_study(count))
    client, root = Client(headers={"host": "localhost"}), f"/studies/{study.public_id}/findings/"
    client.force_login(organiser)
    assert client.get(f"{root}strategies/").status_code == 200
    timed(f"Grouping {5 * count} findings", lambda: clusters.regroup(study))
    print(f"{study.clusters.count()} clusters, of up to 500 topics")
    form = {"action": "code", "code": Codebook(study).entries[0].public_id, "everything": 5 * count}
    assert timed("Coding them all", lambda: client.post(root, form)).status_code == 302
    assert Coding.objects.count() == 5 * count
    one = f"{current(study).first().public_id}/"
    pages = (
        "",
        "?q=지방대는",
        "?q=hiring+women",
        "?severity=4",
        one,
        "clusters/",
        "codebook/",
        "strategies/",
    )
    for page in (*pages, "untried/"):
        assert timed(f"findings/{page}", lambda page=page: client.get(root + page)).status_code == 200
    for name in ("A participant's untried, first", "A participant's untried, again"):
        timed(name, lambda: coverage.invitations(study))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--people", type=int, default=2000)
    parser.add_argument("--quality", type=Path, metavar="DATA")
    parser.add_argument("--meaning", action="store_true", help="with the encoder too, which it downloads")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as path:
        folder = DataFolder(Path(path))
        write_key(folder.key_file, os.urandom(32))
        setup(folder.path, database_url="")
        if options.quality:
            quality(options.quality, options.meaning)
        else:
            speed(options.people)


if __name__ == "__main__":
    main()
