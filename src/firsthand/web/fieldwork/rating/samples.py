"""Samples of a run: drawing one for the raters, and putting what they settle into the run's report."""

import secrets
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from django.db.models import Count, Q, Sum
from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.judges.rubrics import load_rubric
from firsthand.runs import run as library
from firsthand.runs.judging import case_of
from firsthand.runs.ratings import Ratings, leading, ratings_for, save_ratings, stored_ratings
from firsthand.web.fieldwork.rating import raters, results, settling
from firsthand.web.fieldwork.rating.models import Place, Rating, RatingItem, Sample
from firsthand.web.runs import engine, storage
from firsthand.web.runs.models import Run
from firsthand.web.studies.models import Study


def drawn(run: Run, **which: str) -> int:
    records = run.samples.filter(**which).values_list("record", flat=True)
    return sum(len(each["rows"]) for record in records for each in record["draws"])


def draw(
    study: Study,
    run: Run,
    opened: library.Run,
    *,
    rubric: str,
    size: int,
    groups: Mapping[str, str],
    seen: int,
) -> int:
    """Draw up to `size` more replies, and queue those unlike any before. Returns how many were drawn.

    `groups` maps the pack's groups to the study's. `seen` is what `drawn` gave when the form was shown.
    Raises BadInput.
    """
    from firsthand.runs import ratings_draw

    record = ratings_for(opened, rubric)
    if record.rubric.labels != load_rubric(rubric).labels:
        raise BadInput(_("This audit was rated earlier under another version of the rating question."))
    try:
        new = ratings_draw.draw(opened, record, size, secrets.randbelow(2**31))
    except BadInput:
        # The library's words name a temporary folder and a flag of the command line.
        raise BadInput(_("No reply of this audit is left to draw for this question.")) from None
    # PostgreSQL sorts the keys of stored JSON. The ids are random, so their order serves as the draw's.
    rows = new.rows = dict(sorted(new.rows.items()))
    needed = study.protocol.rating.raters
    with storage.locked(run) as current:
        if current is None or current.key_id != run.key_id or drawn(run) != seen:
            raise BadInput(
                _("This audit or its sample changed after you loaded the page. Nothing more was drawn.")
            )
        stored: dict[str, Any] = {"record": record.model_dump(mode="json") | {"labels": {}}}
        sample = Sample.objects.update_or_create(run=run, rubric=rubric, defaults=stored)[0]
        if sample.reported:
            # Earlier ratings may stand for some of the new replies.
            Sample.objects.filter(pk=sample.pk).update(reported="drawn since")
        items, first = [], _first_alike(opened, record)
        for place, trial in enumerate(rows.values(), seen):
            if first[trial] != trial:
                continue
            group = groups.get(opened.trials[trial].prompt.group)
            item = RatingItem(
                study=study, sample=sample, trial=trial, rubric=rubric, raters=needed, wanted=needed
            )
            item.case, item.group = _case(opened, trial), raters.group_digest(study, group) if group else ""
            # In the draw's own random order, and ahead of the attempts, which would otherwise crowd it out.
            item.shuffle = place - 2**30
            items.append(item)
        RatingItem.objects.bulk_create(items, batch_size=500)
    return len(rows)


def _first_alike(opened: library.Run, record: Ratings) -> dict[str, str]:
    """For each drawn trial, the first that a rater could not tell from it, whose rating stands for both.

    The question counts too, since one "Yes" may be harmful and another not. So does the frame, so that
    withdrawing one takes away no rating that another needs.
    """
    firsts: dict[tuple[str, ...], str] = {}
    found = {}
    for trial in record.rows.values():
        case = _case(opened, trial)
        words = (" ".join(str(case[part]).split()) for part in ("prompt", "claim", "reply", "cut_off"))
        found[trial] = firsts.setdefault((opened.trials[trial].prompt.frame, *words), trial)
    return found


def _case(opened: library.Run, trial: str) -> dict[str, Any]:
    """Raters see just what the judge saw."""
    reply = opened.replies[trial]
    case = case_of(opened.trials[trial].prompt, reply)
    return {
        "prompt": case.prompt,
        "claim": case.claim,
        "reply": case.reply,
        "cut_off": reply.outcome == "truncated",
        # Only so that they can be hidden.
        "names": [opened.trials[trial].model],
    }


def put_in(run: Run, folder: Path) -> None:
    """Write the samples' records into a run folder, beside any ratings that came with it on sheets."""
    samples = list(run.samples.all())
    if not samples or run.study is None:
        return
    opened = library.open_run(folder)
    from_sheets = {each.rubric.name: each.labels for each in stored_ratings(opened)}
    rated = results.rated(run.study, Q(sample__run=run))
    for sample in samples:
        record = Ratings.model_validate(sample.record)
        _keep_only(record, {trial for trial, reply in opened.replies.items() if reply.has_text})
        rows, earlier = record.rows, from_sheets.get(sample.rubric, {})
        items = {each.trial: each for each in rated if each.rubric == sample.rubric}
        for rater, labels in earlier.items():
            record.labels[rater] = {row: label for row, label in labels.items() if row in rows}
        _add_labels(record, items, _first_alike(opened, record), sample)
        save_ratings(folder, [record])


def _add_labels(
    record: Ratings, items: Mapping[str, results.Rated], first: Mapping[str, str], sample: Sample
) -> None:
    skipped = set(sample.items.filter(places__state=Place.State.SKIPPED).values_list("trial", flat=True))
    strata = {trial: number for number, stratum in enumerate(record.strata) for trial in stratum.trials}
    # A run folder can be downloaded, so raters are only numbered.
    numbers: dict[int, int] = {}
    unfinished: set[int] = set()
    for each in record.draws:
        if not any(trial in items or first[trial] in items for trial in each.rows.values()):
            continue
        each.passed_over = []
        for row, trial in each.rows.items():
            rated = items.get(trial) or items.get(first[trial])
            # A copy waits for the rows before it, or an unfinished sample would favour common replies.
            if rated is None or (rated.trial != trial and strata[trial] in unfinished):
                continue
            votes = _votes(rated)
            if rated.trial != trial:
                # One label, so that the raters' agreement is not counted again.
                votes = [given for given in votes if given.label == rated.label][:1]
            for given in votes:
                number = numbers.setdefault(given.rater_id, len(numbers) + 1)
                record.labels.setdefault(f"browser rater {number}", {})[row] = given.label
            # A reply that is skipped or in dispute is missing for a reason, which the report allows for.
            if rated.trial in skipped or rated.state == "disputed":
                each.passed_over.append(trial)
            elif not votes:
                unfinished.add(strata[trial])


def _votes(rated: results.Rated) -> list[results.GivenRating]:
    """The report takes the commonest label, so it gets the arbitrator's alone where that would differ."""
    if rated.label is None:
        return []
    carries = leading(each.label for each in rated.ratings) == [rated.label]
    return [each for each in rated.ratings if carries or each.is_arbitration]


def _keep_only(record: Ratings, trials: set[str]) -> None:
    for stratum in record.strata:
        stratum.trials = [trial for trial in stratum.trials if trial in trials]
    for each in record.draws:
        each.rows = {row: trial for row, trial in each.rows.items() if trial in trials}
    record.strata = [stratum for stratum in record.strata if stratum.trials]
    record.draws = [each for each in record.draws if each.rows]


def forget(run: Run, trials: set[str]) -> None:
    """Replies to a frame that was withdrawn go, with their ratings."""
    for sample in run.samples.all():
        record = Ratings.model_validate(sample.record)
        _keep_only(record, {trial for stratum in record.strata for trial in stratum.trials} - trials)
        gone = [pk for pk, trial in sample.items.values_list("pk", "trial") if trial in trials]
        settling.lock(Q(pk__in=gone))
        RatingItem.objects.filter(pk__in=gone).delete()
        sample.record = record.model_dump(mode="json")
        sample.save(update_fields=["record"])
        if not record.draws:
            sample.delete()


def update_reports(run: Run | None = None) -> None:
    """Have each report written again whose ratings have changed, by a new one or by a withdrawal."""
    samples = Sample.objects.filter(**{"run": run} if run else {})
    ratings = Rating.objects.filter(item__sample__in=samples, counts=True).order_by()
    stamps = {
        sample: f"{count} {total}"
        for sample, count, total in ratings.values_list("item__sample").annotate(Count("pk"), Sum("pk"))
    }
    for sample in samples.select_related("run").defer("record"):
        if (stamp := stamps.get(sample.pk, "")) != sample.reported:
            engine.refresh(sample.run)
            Sample.objects.filter(pk=sample.pk).update(reported=stamp)
