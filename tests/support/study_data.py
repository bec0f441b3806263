"""Seeded data for a study report, and reading one."""

import re
from datetime import date
from html import unescape

import numpy as np

from firsthand.reports.study.data import (
    AFTER,
    BEFORE,
    About,
    Name,
    Person,
    Plan,
    Reading,
    Response,
    Scale,
    StudyData,
    Wave,
)

DAY = date(2026, 3, 2)
LATER = "follow_up:two_weeks"
WAVES = (Wave(BEFORE), Wave(AFTER), Wave(LATER, (14,)))
STRAIN = Scale("strain", Name("Strain", "긴장"), "worse", 4, 1, 7, waves=(BEFORE, AFTER, LATER))
AGENCY = Scale("agency", Name("Agency", "주체성"), "better", 4, 1, 7)
CALM = Scale("calm", Name("Calm", "평온"), "better", 4, 1, 7)
ABOUT = About(Name("A study", "연구"), DAY, period=(DAY, DAY), plans=[Plan(1, DAY, raters=2)])


def response(*items):
    return Response(float(np.mean(items)), tuple(items))


def make_people(count, effects, seed=0):
    """Each scale moves by its effect, and distress by 0.4 in ten minutes."""
    random, people = np.random.default_rng(seed), []
    for number in range(count):
        responses = {}
        for scale, effect in effects.items():
            trait = random.normal(4 - effect / 2, 0.8)
            for wave, centre in ((BEFORE, trait), (AFTER, trait + effect)):
                responses[scale.id, wave] = response(*np.clip(np.rint(random.normal(centre, 0.5, 4)), 1, 7))
        level = random.uniform(1, 4)
        readings = [
            Reading(at, at // 2, round(level + 0.04 * at + random.normal(0, 0.5)), 0 < at < 45)
            for at in (0, 15, 30, 45)
        ]
        people.append(Person(number, "completed", True, 45, 22, responses, readings))
    return people


def make_data(people, scales=(STRAIN,), about=ABOUT, **fields):
    return StudyData(about, people, waves=WAVES, scales=scales, **fields)


def text_of(page, section=None):
    """What a reader sees, with a bar after each cell."""
    if section:
        page = re.search(rf'<section (?:id|class)="{section}">.*?</section>', page, re.DOTALL)[0]
    page = re.sub(r"<style.*?</style>", "", page, flags=re.DOTALL)
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", re.sub(r"</t[dh]>", " | ", page))).split())
