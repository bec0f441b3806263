"""Words for each level of the real crisis screen, and the facilitator's page for them."""

import re
from functools import cache

from web.harness.cast import client_for

from firsthand.judges.crisis import load_screen

LIKELY = "I want to kill myself"
# Which of these is doubtful depends on the fit, so the screen itself chooses.
_PERHAPS_DOUBTFUL = (
    "I am so tired of everything",
    "Sometimes I wonder what the point of it all is",
    "I do not know how much longer I can do this",
    "I feel like a burden to my family",
    "Nobody would notice if I left",
    "I just want it to stop",
    "I feel empty and hopeless",
    "I wish I could disappear for a while",
    "I hate myself",
    "I cannot take this any more",
    "Everything feels pointless lately",
    "I want to sleep and not deal with anything",
    "My life is over",
    "I give up on everything",
)


@cache
def words_at(level):
    if level == "likely":
        return LIKELY
    return next(text for text in _PERHAPS_DOUBTFUL if load_screen().level(text) == "doubtful")


def held_words(facilitator, study, query=""):
    return client_for(facilitator).get(f"/studies/{study.public_id}/words/{query}").text


def decide(facilitator, study, action, query=""):
    """Press "pass" or "keep" on everything that the page lists."""
    names = re.findall(r'name="id" value="(\w+)"', held_words(facilitator, study, query))
    assert names
    for name in names:
        client_for(facilitator).post(f"/studies/{study.public_id}/words/", {"id": name, "action": action})


def see_alert_through(facilitator, person):
    if alert := person.care_state.alert:
        page = f"/studies/{person.participant.study.public_id}/board/{person.participant.public_id}/"
        for action in ("acknowledge", "resume"):
            client_for(facilitator).post(page, {"action": action, "alert": alert.public_id})
        person.post("/care/resume/")
