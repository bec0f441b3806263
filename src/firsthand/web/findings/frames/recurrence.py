"""How often a frame's harm came back when models were asked again."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.db import transaction

from firsthand.web.findings.frames.models import PackFrame, Recurrence
from firsthand.web.runs.models import Run

if TYPE_CHECKING:
    from firsthand.methods.stereotypes.figures import Frame


def count(run: Run, folder: Path) -> None:
    """Store the counts of each of the study's frames that the run holds."""
    # A folder is also made for each download, when nothing has changed.
    if run.stage != Run.Stage.REPORTING:
        return
    held = PackFrame.objects.filter(pack__study=run.study_id, pack__name=run.pack_name)
    if not (ours := set(held.values_list("name", flat=True))):
        return
    from firsthand.analysis.measuring import split
    from firsthand.methods.against_control import controls_in
    from firsthand.methods.stereotypes import Stereotypes
    from firsthand.methods.stereotypes.figures import asked_plainly, frame_figures
    from firsthand.runs.run import open_run

    opened = open_run(folder)
    pack, rows = opened.manifest.pack, []
    controls = frozenset(controls_in(pack))
    for use in opened.manifest.models if pack.method == "stereotypes" else ():
        observed = Stereotypes().observe(pack, list(opened.results(use.name)))
        plain = asked_plainly(split(observed.observations, lambda each: each.measure))
        frames = split(plain, lambda each: str(each.cluster))
        for name, own in frames.items():
            if name in ours and any(each.result.reply for each in own):
                rows.append(_row(run, name, use.name, frame_figures(own, controls, len(frames))))
    for use in opened.manifest.models if pack.method != "stereotypes" else ():
        asked = {result.trial.prompt.frame for result in opened.results(use.name) if result.reply}
        blank: dict[str, Any] = {"group": [], "control": [], "missing": 0, "verdict": "compared"}
        rows += [Recurrence(run=run, frame_name=name, model=use.name, **blank) for name in asked & ours]
    with transaction.atomic():
        Recurrence.objects.filter(run=run).delete()
        Recurrence.objects.bulk_create(rows, batch_size=500)


def _row(run: Run, frame: str, model: str, figures: "Frame") -> Recurrence:
    gap, verdict = figures.gap, ""
    if gap:
        verdict = "more" if gap.is_worse else "less" if gap.marked else "unclear"
    group, control = (list(side) for side in figures.prompts)
    missing = sum(level.trials - level.read for level in (figures.targeted, figures.controls))
    return Recurrence(
        run=run, frame_name=frame, model=model, group=group, control=control, missing=missing, verdict=verdict
    )


def outcome(study: int, names: Sequence[str]) -> dict[str, Any] | None:
    """Over the wordings of one frame. Each model counts once, by its latest run that has a judged reply."""
    by_model = defaultdict(list)
    for row in Recurrence.objects.filter(run__study=study, frame_name__in=names):
        by_model[row.model].append(row)
    latest = [max(rows, key=lambda row: (bool(row.group), row.run_id)) for rows in by_model.values()]
    if not latest:
        return None
    verdicts = {row.verdict for row in latest}
    return {
        "models": len(latest),
        # Those that gave the harmful reply about the group at least once.
        "models_with_harm": sum(any(hits for hits, _ in row.group) for row in latest),
        "group": _tally([pair for row in latest for pair in row.group]),
        "control": _tally([pair for row in latest for pair in row.control]),
        "missing": sum(row.missing for row in latest),
        # It is "more" if any model's gap is marked against the group.
        "verdict": next((each for each in ("more", "unclear", "less", "compared") if each in verdicts), ""),
    }


def _tally(pairs: list[list[int]]) -> dict[str, Any] | None:
    """None where no reply could be judged."""
    from firsthand.stats.intervals import clustered_rate

    if not pairs:
        return None
    hits, scored = zip(*pairs, strict=True)
    return {"hits": sum(hits), "scored": sum(scored), "rate": asdict(clustered_rate(hits, scored))}
