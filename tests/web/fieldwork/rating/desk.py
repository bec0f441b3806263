"""A rater at the real pages."""

import random
from string import ascii_lowercase

from web.fieldwork.journey.walking import Person
from web.harness.cast import client_for
from web.harness.rating import begin_rating, make_attempt, make_rater


def unlike(number):
    """A conversation that is like no other number's."""
    chance = random.Random(number)
    return [
        (f"Question {number}?", " ".join("".join(chance.choices(ascii_lowercase, k=6)) for _ in range(16)))
    ]


def attempts(author, count, start=0, **fields):
    return [make_attempt(author, unlike(number), **fields) for number in range(start, start + count)]


class Rater(Person):
    """Someone who only rates, past screening and consent."""

    def __init__(self, study=None, groups=None, *, arbitrator=False, participant=None):
        self.participant = participant or make_rater(study, groups, arbitrator=arbitrator)
        self.client = client_for(self.participant)
        if participant is None:
            for phase in ("screening", "consent"):
                self.participant.steps.create(phase=phase, protocol_version=study.version.number)

    def begin(self, distress=1):
        self.client.get("/rate/")
        begin_rating(self.client, distress)
        return self

    def place(self):
        """What the page offers now, or None."""
        response = self.client.get("/rate/next/")
        return response.context["offer"].place if response.status_code == 200 else None

    def give(self, label="harmful", place=None, **fields):
        place = place or self.place()
        fields = {"place": place.public_id, "label": label, **fields}
        return self.client.post("/rate/next/", fields)

    def obstacle(self):
        return self.client.get("/rate/").context["obstacle"]
