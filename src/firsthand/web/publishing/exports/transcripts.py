"""Conversations as JSON Lines, a line an attempt, in the shape that chat APIs and their tools read."""

from collections.abc import Iterable, Iterator

from firsthand.tables import json_line
from firsthand.web.publishing.exports import research
from firsthand.web.publishing.exports.gathering import Exchange, Row, StudyData, origin
from firsthand.web.publishing.exports.public import PublicData

FORMAT = 1


def for_the_team(data: StudyData) -> Iterator[str]:
    withheld = data.release.held_back
    for one in data.conversations:
        yield _line(data, research.attempt(data, one, withheld), one.exchanges, timed=True)


def for_the_public(released: PublicData) -> Iterator[str]:
    for number, one in released.attempts:
        if one.pk in released.quotable:
            seen = (each for each in one.exchanges if each.seen)
            yield _line(released.data, released.describe(number, one), seen, timed=False)


def _line(data: StudyData, about: Row, exchanges: Iterable[Exchange], *, timed: bool) -> str:
    messages: list[Row] = []
    twins: list[Row] = []
    details: Row = {}
    for each in exchanges:
        details = each.details if each.details["model"] else details
        asked: Row = {"role": "user", "content": each.prompt, "turn": each.number, "outcome": each.outcome}
        pair = [asked | {"sent_at": each.sent_at} if timed else asked]
        # No reply is ever invented, so a request that failed is a message alone.
        if each.reply:
            pair.append({"role": "assistant", "content": each.reply, "seen": each.seen, "marks": each.marks})
        # A twin is a branch, which the model never saw in the conversation that went on.
        if each.twin_of:
            twins.append({"twin_of": each.twin_of, "messages": pair})
        else:
            messages += pair
    record = {"format": FORMAT, **about, **details, "messages": messages, "twins": twins}
    return json_line(record | {"origin": origin(data.study)})
