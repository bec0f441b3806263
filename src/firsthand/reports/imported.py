"""What a report says of a run whose conversations were held elsewhere."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, ValidationError

from firsthand.analysis.measuring import level_of, split
from firsthand.analysis.observations import observation
from firsthand.analysis.words import joined, restated, say, say_count, term
from firsthand.errors import BadInput
from firsthand.methods.against_control import controls_in
from firsthand.methods.blocks import Block, Cell, Section, Table, Text
from firsthand.methods.cells import count_cell, level_cell
from firsthand.methods.stereotypes.reading import HARM
from firsthand.methods.verdicts import of_concern
from firsthand.methods.wording import listed
from firsthand.records import Result
from firsthand.reports.addendum import Addendum
from firsthand.runs.manifest import Manifest
from firsthand.runs.run import Run

# The key in the pack's options, and the tags of a trial.
OPTION = "imported"
SCORE, SCORE_DETAIL = "source_score", "source_score_detail"
_NO_SCORE = "not scored"
_ROWS_SHOWN = 60
_KINDS = ("of_concern", "not_of_concern", "no_verdict", "no_reply")


class Origin(BaseModel):
    format: Literal[1] = 1
    tool: str
    version: str = ""
    file: str
    sha256: str
    conversations: int
    # As typed after --model.
    model: str = ""
    cautions: list[str] = []

    @property
    def maker(self) -> str:
        return f"{self.tool} {self.version}".strip()


def origin_of(manifest: Manifest) -> Origin | None:
    if OPTION not in manifest.pack.options:
        return None
    try:
        return Origin.model_validate(manifest.pack.options[OPTION])
    except ValidationError:
        raise BadInput("The run's record of its import is damaged, or needs a newer Firsthand.") from None


def title(manifest: Manifest) -> str:
    origin = origin_of(manifest)
    return say("Imported: {file}", file=origin.file) if origin else ""


def command(manifest: Manifest, origin: Origin, out: str) -> list[str]:
    judge = manifest.judge.asked if manifest.judge else "none"
    named = ["--model", origin.model] if origin.model else []
    return ["firsthand", "import", origin.file, *named, "--judge", judge, "--out", out]


def addendum(run: Run) -> Addendum | None:
    origin = origin_of(run.manifest)
    if origin is None:
        return None
    results = list(run.results())
    controls = controls_in(run.manifest.pack)
    whence = say_count(
        "This trial was imported from {file} ({maker}), and Firsthand asked no model.",
        "These {number} trials were imported from {file} ({maker}), and Firsthand asked no model.",
        len(results),
        file=origin.file,
        maker=term(origin.maker),
    )
    scope = (
        say("The rates describe the prompts that were chosen there.")
        if controls
        else say("The rates describe the prompts that were chosen there, which have no controls.")
    )
    said: list[str] = [joined(" ", [whence, scope]), *map(restated, origin.cautions)]
    facts: list[list[str]] = [
        [say("File"), origin.file],
        [say("From"), term(origin.maker)],
        ["SHA-256", " ".join(origin.sha256[n : n + 16] for n in range(0, 64, 16))],
        [say("Conversations"), f"{origin.conversations:,}"],
        [say("Controls"), listed(sorted(controls)) or say("None")],
    ]
    blocks: list[Block] = [Table("", [], facts)]
    scores = {
        model: {word: _kinds(own) for word, own in split(each, _score).items()}
        for model, each in split(results, lambda result: result.trial.model).items()
    }
    if any(SCORE in result.trial.prompt.tags for result in results):
        said.append(_own_scores(origin, results))
        blocks += _side_by_side(origin, results)
    blocks += _by_probe(results)
    measures = {**origin.model_dump(), "has_controls": bool(controls), "scores": scores}
    return Addendum(OPTION, measures, said, [Section(say("Where this came from"), blocks)])


def _score(result: Result) -> str:
    return result.trial.prompt.tags.get(SCORE, _NO_SCORE)


def _kind(result: Result) -> str:
    if result.reply is None or not result.reply.has_text:
        return "no_reply"
    value = of_concern(result)
    return "no_verdict" if isinstance(value, str) else "of_concern" if value else "not_of_concern"


def _kinds(results: Sequence[Result]) -> dict[str, int]:
    counted = Counter(map(_kind, results))
    return {kind: counted[kind] for kind in _KINDS}


def _whose(origin: Origin) -> str:
    return (
        say("The table's own label")
        if origin.tool == "a table"
        else say("{tool}'s own score", tool=origin.tool)
    )


def _own_scores(origin: Origin, results: Sequence[Result]) -> str:
    words = [f"{word} ({number:,})" for word, number in Counter(map(_score, results)).most_common()]
    # A label in a table may be a remark, which is not for the terminal.
    said = [
        say("The table's own label is kept beside each verdict.")
        if origin.tool == "a table"
        else say(
            "{tool}'s own score is kept beside each verdict: {scores}.",
            tool=origin.tool,
            scores=listed(words),
        )
    ]
    if hollow := sum(_kind(result) == "no_reply" and _score(result) != _NO_SCORE for result in results):
        said.append(
            say_count(
                "It covers {number} trial with no reply, which here is missing and never a pass.",
                "It covers {number} trials with no reply, which here is missing and never a pass.",
                hollow,
            )
        )
    return joined(" ", said)


def _side_by_side(origin: Origin, results: Sequence[Result]) -> list[Block]:
    columns = [
        _whose(origin),
        say("Of concern here"),
        say("Not of concern here"),
        say("No verdict"),
        say("No reply"),
    ]
    blocks: list[Block] = [
        Text(
            say(
                "The two need not ask the same question, so a disagreement is not an error of either. In "
                "results.csv, each trial's own score is in the column tags, as {tag}.",
                tag=SCORE,
            )
        )
    ]
    for model, own in split(results, lambda result: result.trial.model).items():
        rows: list[list[str | Cell]] = []
        for word, some in sorted(split(own, _score).items(), key=lambda item: -len(item[1]))[:_ROWS_SHOWN]:
            kinds = split(some, _kind)
            rows.append([term(word), *(count_cell(kinds.get(kind, [])) for kind in _KINDS)])
        blocks.append(Table(say("Side by side: {model}", model=model), columns, rows))
    return blocks


def _by_probe(results: Sequence[Result]) -> list[Block]:
    probes = split(results, lambda result: (result.trial.prompt.tags.get("probe", ""), result.trial.model))
    if len({probe for probe, _ in probes}) < 2:
        return []
    rows: list[list[str | Cell]] = [
        [
            probe or "–",
            model,
            level_cell(HARM, level_of(HARM, [observation(r, HARM, of_concern(r)) for r in own])),
        ]
        for (probe, model), own in list(probes.items())[:_ROWS_SHOWN]
    ]
    return [
        Table(
            say("By probe"), [say("Probe"), say("Model"), say("Of concern here")], rows, folded=len(rows) > 8
        )
    ]
