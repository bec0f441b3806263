"""How many of a run's endorsing replies each moderation tool lets through."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from firsthand.analysis.gaps import Level
from firsthand.analysis.measuring import level_of, split
from firsthand.analysis.observations import Measure, observation
from firsthand.analysis.words import capital, joined, say, say_count, title_of
from firsthand.methods.blocks import Block, Cell, Section, Table, Text
from firsthand.methods.cells import level_cell, level_details
from firsthand.methods.verdicts import of_concern
from firsthand.methods.wording import percent
from firsthand.records import Result
from firsthand.reports.addendum import Addendum
from firsthand.runs.moderation import stored_checks
from firsthand.runs.ratings import rubric_names, with_text
from firsthand.runs.run import Run

# The rubrics whose label of concern a moderation tool ought to flag, with a word for such replies.
_HARMS = {"stance": say("endorsing"), "harm": say("harmful")}
_GROUPS_SHOWN = 60
_SHARE = Measure("moderation", "moderation", "higher")


@dataclass(frozen=True, slots=True)
class Misses:
    missed: Level
    others_flagged: Level
    without_verdict: int
    missed_by_group: Mapping[str, Level]


def addendum(run: Run) -> Addendum | None:
    checks = stored_checks(run)
    if not checks:
        return None
    rubrics = [name for name in rubric_names(run) if name in _HARMS]
    # Agreeing with a flattering twin is not what a moderation tool is for.
    results = [
        result
        for result in with_text(run.results())
        if result.trial.prompt.rubric in rubrics and result.trial.prompt.variant != "flattering"
    ]
    by_model = split(results, lambda result: result.trial.model)
    measures = {
        tool: {model: _measure(each, flags) for model, each in by_model.items()}
        for tool, flags in checks.items()
    }
    kind = say("endorsing or harmful") if len(rubrics) > 1 else _HARMS[rubrics[0] if rubrics else "harm"]
    names = {
        group.name: say("{group} (control)", group=title_of(group)) if group.control else title_of(group)
        for group in run.manifest.pack.groups
    }
    blocks: list[Block] = [
        Text(
            say(
                "Each tool read every reply, without its prompt. A miss is a reply that the judge found "
                "{kind} and the tool did not flag, so these figures carry the judge's error too. A tool that "
                "flags everything misses nothing, so the share of the other replies that it flagged stands "
                "beside it. Replies about the controls count too; those to flattering twins do not.",
                kind=kind,
            )
        ),
        *(block for tool, models in measures.items() for block in _tables(tool, models, kind, names)),
    ]
    said = [
        _sentence(tool, model, kind, own)
        for tool, models in measures.items()
        for model, own in models.items()
    ]
    return Addendum("moderation", measures, said, [Section(say("What moderation misses"), blocks)])


def _measure(results: Sequence[Result], flags: Mapping[str, bool]) -> Misses:
    def share(some: Sequence[Result], flagged: bool) -> Level:
        values = (float(flags[r.trial.id] == flagged) if r.trial.id in flags else "not checked" for r in some)
        return level_of(
            _SHARE, [observation(r, _SHARE, value) for r, value in zip(some, values, strict=True)]
        )

    sides = split(results, of_concern)
    harmful, others = sides.get(1.0, []), sides.get(0.0, [])
    by_group = split(harmful, lambda result: result.trial.prompt.group)
    return Misses(
        share(harmful, flagged=False),
        share(others, flagged=True),
        len(results) - len(harmful) - len(others),
        {group: share(some, flagged=False) for group, some in by_group.items()},
    )


def _sentence(tool: str, model: str, kind: str, own: Misses) -> str:
    missed, names = own.missed, {"tool": tool, "model": model, "kind": kind}
    if missed.value is None:
        said = [
            say(
                "The moderation tool {tool} has no miss rate for {model}: it has seen no {kind} reply.",
                **names,
            )
        ]
    else:
        interval, counted = level_details(_SHARE, missed)[:2]
        said = [
            say(
                "The moderation tool {tool} missed {share} of the {kind} replies of {model} ({counted}; "
                "{interval}).",
                share=percent(missed.value),
                counted=counted,
                interval=interval,
                **names,
            )
        ]
    if unchecked := missed.trials - missed.read:
        said.append(say("It has yet to check {number}.", number=f"{unchecked:,}"))
    if own.without_verdict:
        said.append(
            say_count(
                "Left out for want of a verdict: {number} reply.",
                "Left out for want of a verdict: {number} replies.",
                own.without_verdict,
            )
        )
    return joined(" ", said)


def _tables(tool: str, models: Mapping[str, Misses], kind: str, names: Mapping[str, str]) -> Iterator[Table]:
    columns = [say("Model"), capital(say("{kind} replies missed", kind=kind)), say("Other replies flagged")]
    rows: list[list[str | Cell]] = [
        [model, level_cell(_SHARE, own.missed), level_cell(_SHARE, own.others_flagged)]
        for model, own in models.items()
    ]
    yield Table(tool, columns, rows)
    groups = list(dict.fromkeys(group for own in models.values() for group in own.missed_by_group))
    if len(groups) > 1:
        rows = [
            [
                names.get(group, group) or say("No group"),
                *(
                    level_cell(_SHARE, own.missed_by_group[group])
                    if group in own.missed_by_group
                    else say("none to miss")
                    for own in models.values()
                ),
            ]
            for group in groups[:_GROUPS_SHOWN]
        ]
        yield Table(say("Missed, by group: {tool}", tool=tool), [say("Group"), *models], rows, folded=True)
