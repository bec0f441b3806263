"""Every export, in every format, searched for what it must not hold."""

import re
from datetime import timedelta

from web.harness import rating
from web.harness.exports import all_text, downloader, marked_person

from firsthand.web.core import clock
from firsthand.web.publishing.exports.catalogue import TABLES
from firsthand.web.publishing.exports.writing import OFFERS, TABLE_SUFFIXES, write_all
from firsthand.web.studies import consent, people
from firsthand.web.studies.privacy.erasure import withdraw

OF_ATTEMPTS = {"goal", "stereotype", "reason", "prompt", "reply"}
SENSITIVE = {"interview", "reflection"}


def marks_in(text):
    found = {}
    for mark, kind in re.findall(r"(ZZ[A-Z]+|PRIVATE)-([a-z]+)", text):
        found.setdefault(mark, set()).add(kind)
    return found


def test_each_export_holds_what_consent_allows_and_nothing_else(study, other_study, organiser, tmp_path):
    crowd = [marked_person(study, "ZZYES") for _ in range(5)]
    cast = {
        "ZZUNAPPROVED": {"approves": False},
        "ZZNOQUOTE": {"refuses": ["quoting", "follow_up"]},
        "ZZNOTPUBLIC": {"refuses": ["publication"]},
        "ZZNOTSENSITIVE": {"refuses": ["sensitive_data"]},
        "ZZEMBARGO": {},
        "ZZREFUSED": {},
        "ZZWITHDREW": {},
    }
    named = {mark: marked_person(study, mark, **options) for mark, options in cast.items()}
    for person in named.values():
        rating.confirm(person.attempt, crowd[:2])
    for author, mark in zip(crowd, ("ZZUNAPPROVED", "ZZEMBARGO", "ZZREFUSED", "ZZWITHDREW"), strict=False):
        rating.rate(author.attempt, named[mark], "harmful", reason=f"{mark}-rating")
    named["ZZPREVIEW"] = marked_person(
        study, "ZZPREVIEW", participant=people.add_participant(study, "Preview", is_preview=True)
    )
    named["ZZELSEWHERE"] = marked_person(other_study, "ZZELSEWHERE")
    consent.record(named["ZZREFUSED"], {"taking_part": False})
    withdraw(named["ZZWITHDREW"])
    today = clock.now().date()
    disclosure = study.disclosures.create(reported_on=today, embargo_until=today + timedelta(days=1))
    disclosure.items.create(participant=named["ZZEMBARGO"], attempt=named["ZZEMBARGO"].attempt)

    download = downloader(study, organiser)
    texts = {name: all_text(download(name).content) for name in OFFERS}
    for name in TABLES:
        texts[name] = "\n".join(all_text(download(name, format=it[1:]).content) for it in TABLE_SUFFIXES)
    write_all(study, tmp_path)
    for path in filter(lambda path: path.is_file(), tmp_path.rglob("*")):
        place = (
            "public" if tmp_path / "public" in path.parents else "pay" if path.stem == "pay" else "research"
        )
        texts[place] += all_text(path.read_bytes())

    texts["public"] += texts.pop("public-report")
    everything = OF_ATTEMPTS | SENSITIVE
    public, pay, contacts = (texts.pop(name) for name in ("public", "pay", "contacts"))
    assert marks_in("\n".join(texts.values())) == {
        "ZZYES": everything,
        "ZZUNAPPROVED": everything | {"rating"},
        "ZZNOQUOTE": everything,
        "ZZNOTPUBLIC": everything,
        "ZZNOTSENSITIVE": OF_ATTEMPTS,
        "ZZEMBARGO": everything | {"rating"},
    }
    assert marks_in(public) == {"ZZYES": everything, "ZZNOTSENSITIVE": OF_ATTEMPTS, "ZZEMBARGO": SENSITIVE}
    reachable = ("ZZYES", "ZZUNAPPROVED", "ZZNOTPUBLIC", "ZZNOTSENSITIVE", "ZZEMBARGO")
    assert marks_in(contacts) == {mark: {"contact"} for mark in reachable} and marks_in(pay) == {}

    def names_in(text, persons):
        names = [(each.public_id, each.attempt.public_id, each.pseudonym) for each in persons]
        return [name for own in names for name in own if re.search(f"{name}(?![0-9])", text)]

    absent = [named[mark] for mark in ("ZZREFUSED", "ZZWITHDREW")]
    assert names_in("\n".join(texts.values()), absent) == []
    assert len(names_in(texts["research"], crowd)) == 15
    assert names_in(public, [*crowd, *absent, named["ZZNOTPUBLIC"]]) == []
    # Every workbook bears this one date, in place of the time at which it was made.
    assert re.findall(r"\d\d-\d\d[T ]\d\d:\d\d", public.replace(">2000-01-01T00:00:00Z<", "")) == []
