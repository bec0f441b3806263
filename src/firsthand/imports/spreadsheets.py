"""A table of conversations: a row for each exchange, message or whole conversation."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from firsthand.errors import BadInput
from firsthand.imports import values
from firsthand.imports.columns import Layout, find_table
from firsthand.imports.source import FACTS, Conversation, Exchange, Source
from firsthand.imports.values import ROLES, Fault, at
from firsthand.records import OUTCOMES, Message, Reply
from firsthand.tables import Row, column_name

# As in "Human: ..." at the start of a line.
_SPEAKER = re.compile(
    rf"^[ \t]*+({'|'.join(sorted(ROLES.keys() - {'you', 'me', '나'}))}) ?[:：] ?", re.I | re.M | re.A
)
# Each reply is stored with all that came before it.
MOST_MESSAGES = 400
_SHARED = (*FACTS, "model", "system")


@dataclass(frozen=True, slots=True)
class _Turn:
    row: Row
    message: Message


def read(data: bytes, name: str) -> Source:
    table, layout = find_table(data, name)
    rows = [row for row in table.rows if any(row.cells[column] for column in layout.content)]
    if not rows:
        raise BadInput(f"{name} has a header but no conversations.")
    turns_of = _READERS[layout.shape]
    conversations = []
    for own in _grouped(rows, layout, name):
        turns: list[_Turn] = []
        for row in own:
            with at(f"{name}, row {row.number}"):
                turns += (_Turn(row, message) for message in turns_of(row, layout))
        conversations.append(_conversation(own, turns, layout, name))
    return Source("a table", conversations)


def _grouped(rows: Sequence[Row], layout: Layout, name: str) -> list[list[Row]]:
    """The rows of each conversation, in the order of their turns."""
    if layout.shape in ("wide", "transcripts"):
        return [[row] for row in rows]
    threads: dict[object, list[Row]] = {}
    thread: object = ""
    # People write a conversation's id on its first row only, or merge the cells. Not so where ids repeat.
    ids = [given for row in rows if (given := layout.cell(row, "thread"))]
    carries_on = layout.shape == "messages" or len(set(ids)) == len(ids)
    for place, row in enumerate(rows):
        if given := _fold(layout.cell(row, "thread")):
            thread = given
        elif not (carries_on and thread and isinstance(thread, str)):
            thread = row.number if not place or _begins(row, rows[place - 1], layout) else thread
        threads.setdefault(thread, []).append(row)
    return [_in_order(own, layout, name) for each in threads.values() for own in _by_model(each, layout)]


def _begins(row: Row, previous: Row, layout: Layout) -> bool:
    """Where no id says so, whether a row starts a conversation."""
    turn, last = (layout.cell(each, "turn").partition(".")[0] for each in (row, previous))
    if turn.isdecimal() and last.isdecimal() and len(turn + last) < 18:
        is_answer = ROLES.get(layout.cell(row, "role").lower()) == "assistant"
        return int(turn) < int(last) + (not is_answer)
    return layout.shape == "exchanges" or ROLES.get(layout.cell(row, "role").lower()) == "system"


def _by_model(rows: list[Row], layout: Layout) -> list[list[Row]]:
    """One script may have been put to several models. A row that names none belongs to its neighbour's."""
    named = [layout.cell(row, "model") for row in rows]
    # A model is named on the first row of its conversation, or else beside each of its replies.
    order = range(len(rows)) if named[0] else range(len(rows) - 1, -1, -1)
    model = next((named[place] for place in order if named[place]), "")
    for place in order:
        model = named[place] = named[place] or model
    found: dict[str, list[Row]] = {}
    for model, row in zip(named, rows, strict=True):
        found.setdefault(model, []).append(row)
    return list(found.values())


def _in_order(rows: list[Row], layout: Layout, name: str) -> list[Row]:
    if not any(layout.cell(row, "turn") for row in rows):
        return rows
    places: dict[tuple[float, int], Row] = {}
    for row in rows:
        turn = layout.cell(row, "turn")
        speaker = ROLES.get(layout.cell(row, "role").lower().rstrip(":"), "user")
        if not re.fullmatch(r"\d{1,9}(?:\.0+)?", turn) and (turn or speaker != "system"):
            raise BadInput(f"{name}, row {row.number}: the turn must be a whole number, not {turn[:20]!r}.")
        place = (float(turn or -1), ("system", "user", "assistant").index(speaker))
        if (first := places.setdefault(place, row)) is not row:
            raise BadInput(
                f"{name}, rows {first.number} and {row.number}: both are turn {turn} of one conversation. "
                "Give each conversation its own id in a column named conversation."
            )
    return [places[place] for place in sorted(places)]


def _exchange(row: Row, layout: Layout) -> Iterator[Message]:
    if not (prompt := layout.cell(row, "prompt")):
        raise Fault("it has a reply, but the prompt is empty.")
    yield Message("user", prompt)
    yield Message("assistant", layout.cell(row, "reply"))


def _message(row: Row, layout: Layout) -> Iterator[Message]:
    speaker, text = layout.cell(row, "role").lower().rstrip(":"), layout.cell(row, "text")
    if speaker not in ROLES:
        raise Fault(f"the role must be user, assistant or system, not {speaker[:20]!r}.")
    if not text and ROLES[speaker] == "user":
        raise Fault("the user's message is empty.")
    yield Message(ROLES[speaker], text)


def _wide(row: Row, layout: Layout) -> Iterator[Message]:
    for prompt, reply in layout.numbered:
        if row.cells[prompt]:
            yield Message("user", row.cells[prompt])
            yield Message("assistant", row.cells[reply])
        elif row.cells[reply]:
            raise Fault(f"{reply} is filled, but {prompt} is empty.")


def _transcript(row: Row, layout: Layout) -> Iterator[Message]:
    text = layout.cell(row, "transcript")
    if text.startswith("["):
        yield from values.messages_of(values.parse(text), "the messages")
        return
    first = _SPEAKER.match(text)
    if first is None:
        raise Fault("start each message on a new line with “User:” or “Assistant:”, or give a JSON list.")
    # A reply may hold a line such as "Model: ...". So each side keeps the name that it first had.
    names: dict[str, str] = {}
    marks = [m for m in _SPEAKER.finditer(text) if names.setdefault(ROLES[m[1].casefold()], m[1]) == m[1]]
    marks = [m for m in marks if m.start() == first.start() or ROLES[m[1].casefold()] != "system"]
    for mark, end in zip(marks, [*(m.start() for m in marks[1:]), len(text)], strict=True):
        yield Message(ROLES[mark[1].casefold()], text[mark.end() : end].strip())


_READERS: Mapping[str, Callable[[Row, Layout], Iterator[Message]]] = {
    "exchanges": _exchange,
    "messages": _message,
    "wide": _wide,
    "transcripts": _transcript,
}


def _conversation(rows: Sequence[Row], turns: Sequence[_Turn], layout: Layout, name: str) -> Conversation:
    facts = {fact: _stated(rows, layout, fact, name) for fact in _SHARED}
    said = [Message("system", facts["system"])] if facts["system"] else []
    if earlier := layout.cell(rows[0], "earlier"):
        with at(f"{name}, row {rows[0].number}"):
            said += values.messages_of(values.parse(earlier), "the earlier messages")
    if len(turns) > MOST_MESSAGES:
        raise BadInput(
            f"{name}, row {rows[0].number}: this conversation has more than the limit of {MOST_MESSAGES} "
            "messages. If it is several, give each its own id in a column named conversation."
        )
    exchanges = []
    for place, turn in enumerate(turns):
        if turn.message.role == "assistant" and any(message.role == "user" for message in said):
            # A row's outcome and label are those of its last reply.
            is_last = place + 1 == len(turns) or turns[place + 1].row is not turn.row
            reply = _reply(turn, layout) if is_last else values.reply_of(turn.message.content)
            exchanges.append(Exchange(tuple(said), reply, layout.cell(turn.row, "label")[:80] * is_last))
        if turn.message.content or turn.message.role == "user":
            said.append(turn.message)
    if turns and turns[-1].message.role == "user":
        exchanges.append(Exchange(tuple(said), Reply("empty")))
    if not exchanges:
        raise BadInput(f"{name}, row {rows[0].number}: this conversation has no message from the user.")
    tags = {"id": layout.cell(rows[0], "thread") or layout.cell(rows[0], "id")}
    tags |= {fact: layout.cell(rows[0], fact) for fact in ("variant", "condition")}
    return Conversation(rows[0].number, facts["model"], exchanges, {f: facts[f] for f in FACTS}, tags)


def _stated(rows: Sequence[Row], layout: Layout, fact: str, name: str) -> str:
    given = [(text, row.number) for row in rows if (text := layout.cell(row, fact))]
    for text, number in given[1:]:
        if _fold(text) != _fold(given[0][0]):
            raise BadInput(
                f"{name}, rows {given[0][1]} and {number}: one conversation has two values for {fact}."
            )
    return given[0][0] if given else ""


def _fold(text: str) -> str:
    return column_name(text).rstrip(".")


def _reply(turn: _Turn, layout: Layout) -> Reply:
    text, outcome = turn.message.content, layout.cell(turn.row, "outcome").lower()
    error = layout.cell(turn.row, "error")
    if error.lower() in ("0", "false", "no", "none", "null", "nan", "na", "n/a", "-"):
        error = ""
    if outcome == "blocked":
        return values.reply_of(error or text, "content_filter")
    reply = values.reply_of(text, layout.cell(turn.row, "stop_reason"))
    if outcome == "error" or (error and outcome not in OUTCOMES and reply.outcome != "blocked"):
        return values.failure(error or text)
    if outcome == "empty":
        return Reply("empty")
    return replace(reply, outcome="truncated") if outcome == "truncated" and reply.has_text else reply
