"""Conversations as documents: a project for qualitative software, and transcripts as JSON Lines."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.formats.qdpx import Case, Code, Coding, Project, Source
from firsthand.formats.sheets import Sheet
from firsthand.tables import json_line
from firsthand.web.findings.coded import Coded
from firsthand.web.findings.codes import Kind
from firsthand.web.publishing.exports import research
from firsthand.web.publishing.exports.columns import columns
from firsthand.web.publishing.exports.gathering import Conversation, Exchange, Row, StudyData

_TRANSCRIPT_FORMAT = 1
_MARKED = "marked"
_OF_SOURCES = ("masked_model", "group", "strategy", "outcome", "confirmed", "may_quote", "withheld", "origin")
_Codings = dict[tuple[str, int, str], list[Coded]]


def project(data: StudyData, wide: Sheet, name: str, description: str) -> Project:
    """A case has its person's row of the wide table, less the single items."""
    known = columns(data)
    kept = [(place, column) for place, column in enumerate(wide.columns) if column.kind != "ordinal"][1:]
    cases = [Case(row[0], row[0], {column.name: row[place] for place, column in kept}) for row in wide.rows]
    variables = {column.name: column for _place, column in kept} | {name: known[name] for name in _OF_SOURCES}
    parts = (list(_codes(data)), list(variables.values()), cases, _sources(data))
    return Project(data.study.public_id, name, description, data.at, *parts)


def _codes(data: StudyData) -> Iterator[Code]:
    language = get_language()
    for kind in Kind:
        children = [
            Code(each.public_id, each.name.pick(language), each.definition.pick(language))
            for each in data.book.of(kind, retired=True)
        ]
        if children:
            yield Code(kind, str(kind.label), children=children, is_codable=False)
    yield Code(_MARKED, _("Marked by the author"))


def _sources(data: StudyData) -> Iterator[Source]:
    codings: _Codings = defaultdict(list)
    for each in data.codings:
        codings[each.source, each.source_id, each.item].append(each)
    mark, language = data.study.origin, get_language()
    headings = (_("Participant"), _("Model"), _("Participant, with the identity swapped"))
    attempts, titles = _("Attempts"), {"interview": _("Interviews"), "reflection": _("Shared reflections")}
    for one in data.conversations:
        if one.exchanges:
            row = research.attempt(data, one) | {"origin": mark}
            text, placed = _transcript(one, codings, headings)
            yield Source(
                *(one.public_id, f"attempt {one.public_id}", text, row["participant"], attempts),
                description="\n".join(filter(None, (row["goal"], row["stereotype"], row["reason"]))),
                values={name: row[name] for name in _OF_SOURCES},
                codings=placed,
            )
    # An answer is a source of its own, since its author approves quoting one answer at a time.
    for number, account in enumerate(data.accounts, 1):
        author = data.ids[account.participant_id]
        found = codings.get((account.source, account.source_id, account.item), ())
        may_quote = data.may_quote(account.participant_id, account.item, account.text)
        yield Source(
            account.key,
            f"{account.source} {author} {account.item or number}",
            *(account.text, author, titles[account.source]),
            description=account.question.pick(language),
            values={"may_quote": may_quote, "origin": mark},
            codings=[Coding(each.code.public_id, each.span) for each in found],
        )


def _transcript(one: Conversation, codings: _Codings, headings: tuple[str, ...]) -> tuple[str, list[Coding]]:
    placed = [Coding(each.code.public_id) for each in codings.get(("attempt", one.pk, ""), ())]
    person, model, twin = headings
    text = ""
    for exchange in one.exchanges:
        asker = f"{twin} ({exchange.twin_of})" if exchange.twin_of else person
        answerer = model if exchange.outcome == "answered" else f"{model} ({exchange.outcome})"
        said = {"prompt": (asker, exchange.prompt), "reply": (answerer, exchange.reply)}
        for source, (heading, words) in said.items():
            text += f"[{exchange.number}] {heading}\n"
            coded = codings.get((source, exchange.pk, ""), ())
            spans = [(each.code.public_id, *(each.span or (0, len(words)))) for each in coded]
            if source == "reply":
                spans += [(_MARKED, start, end) for start, end in exchange.marks]
            left, right = len(text), len(text) + len(words)
            placed += [Coding(code, (min(left + a, right), min(left + b, right))) for code, a, b in spans]
            text += f"{words}\n\n"
    return text, placed


def json_record(about: Row, exchanges: Iterable[Exchange], origin: str, *, timed: bool) -> str:
    """One attempt, in the shape that chat APIs and their tools read."""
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
    record = {"format": _TRANSCRIPT_FORMAT, **about, **details, "messages": messages, "twins": twins}
    return json_line(record | {"origin": origin})
