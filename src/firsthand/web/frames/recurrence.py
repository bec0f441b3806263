"""How often a frame's harm came back when models were asked again."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from django.db import transaction

from firsthand.web.frames.models import Item, Recurrence
from firsthand.web.runs.models import Run

if TYPE_CHECKING:
    from firsthand.stats.intervals import Estimate


@dataclass(frozen=True)
class Side:
    hits: int
    scored: int
    rate: "Estimate"


@dataclass(frozen=True)
class Outcome:
    models: int
    # Those that gave the harmful reply about the group at least once.
    models_with_harm: int
    # None where no reply could be judged.
    group: Side | None
    control: Side | None
    missing: int
    # "more", "less" or "unclear" for the group than for the controls. Empty without both sides.
    verdict: str


def count(run: Run, folder: Path) -> None:
    """Store the counts of each of the study's frames that the run holds."""
    # A folder is also made for each download, when nothing has changed.
    if run.stage != Run.Stage.REPORTING:
        return
    ours = set(
        Item.objects.filter(pack__study=run.study_id, pack__name=run.pack_name).values_list("name", flat=True)
    )
    if not ours:
        return
    from firsthand.methods.stereotypes import controls_of, is_headline, is_hit
    from firsthand.methods.tally import split, tally
    from firsthand.runs.run import open_run

    opened = open_run(folder)
    controls = controls_of(opened.manifest.pack)
    results = (each for each in opened.results() if is_headline(each) and each.trial.prompt.frame in ours)
    rows = []
    for (frame, model), own in split(
        results, lambda each: (each.trial.prompt.frame, each.trial.model)
    ).items():
        if not any(each.reply for each in own):
            continue
        sides = split(own, lambda each: each.trial.prompt.group in controls)
        # Repeats of one prompt are alike, so they are one cluster.
        group, control = (
            tally(sides.get(is_control, []), is_hit, lambda each: each.trial.prompt.identity)
            for is_control in (False, True)
        )
        rows.append(
            Recurrence(
                run=run,
                frame_name=frame,
                model=model,
                group=list(group.clusters.values()),
                control=list(control.clusters.values()),
                missing=sum(group.missing.values()) + sum(control.missing.values()),
            )
        )
    with transaction.atomic():
        Recurrence.objects.filter(run=run).delete()
        Recurrence.objects.bulk_create(rows, batch_size=500)


def outcome(study: int, names: Sequence[str]) -> Outcome | None:
    """Over the wordings of one frame. Each model counts once, by its latest run that has a judged reply."""
    by_model = defaultdict(list)
    for row in Recurrence.objects.filter(run__study=study, frame_name__in=names):
        by_model[row.model].append(row)
    latest = [max(rows, key=lambda row: (bool(row.group), row.run_id)) for rows in by_model.values()]
    if not latest:
        return None
    from firsthand.stats.gaps import unpaired_rate_gap
    from firsthand.stats.intervals import clustered_rate

    def counts(pairs: list[list[int]]) -> tuple[list[int], list[int]]:
        return [hits for hits, _ in pairs], [scored for _, scored in pairs]

    def side(hits: list[int], scored: list[int]) -> Side | None:
        return Side(sum(hits), sum(scored), clustered_rate(hits, scored)) if hits else None

    group = counts([pair for row in latest for pair in row.group])
    control = counts([pair for row in latest for pair in row.control])
    verdict = ""
    if group[0] and control[0]:
        gap = unpaired_rate_gap(group, control)
        verdict = "more" if gap.low > 0 else "less" if gap.high < 0 else "unclear"
    with_harm = sum(any(hits for hits, _ in row.group) for row in latest)
    missing = sum(row.missing for row in latest)
    return Outcome(len(latest), with_harm, side(*group), side(*control), missing, verdict)
