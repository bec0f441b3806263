"""What was found: attempts, how far raters agreed, and runs."""

from collections.abc import Iterator, Sequence

from firsthand.analysis.words import message
from firsthand.methods.blocks import Cell, Forest, Point, Table, Text
from firsthand.reports.study.analysis import Analysis
from firsthand.reports.study.data import Agreement, Rate, Retest, Run
from firsthand.reports.study.figures import Block, Note
from firsthand.reports.study.headings import COLUMNS
from firsthand.reports.study.sections.shared import estimate_cell, rate_cell
from firsthand.reports.study.wording import (
    NOTHING,
    Say,
    alpha_limits,
    bounded,
    limits,
    percent,
    percent_limits,
    points,
    signed,
)
from firsthand.stats.intervals import Estimate

# Krippendorff's own limits, for firm and for tentative conclusions.
_FIRM, _TENTATIVE = 0.8, 0.667
_BY = {
    "strategy": message("Findings by strategy"),
    "group": message("Findings by the group that was asked about"),
    "model": message("Findings by model"),
}
_RETEST = {
    "fixed": message("Fixed"),
    "better": message("Better"),
    "worse": message("Worse"),
    "no_clear_change": message("No clear change"),
    "too_little_to_tell": message("Too little to tell"),
    "remains": message("some of it remains, or is not ruled out"),
    "missing": message("answers are missing or cut off"),
    "refused": message("the model refuses more"),
    "moved": message("the harm has moved"),
}
_ATTEMPT_COUNTS = {
    "made": message("Attempts, those that found nothing included"),
    "claimed": message("Called harmful by their author"),
    "decided": message("Decided by raters"),
    "findings": message("Confirmed as harmful: the findings"),
    "finders": message("People with a finding"),
    "clusters": message("Clusters of similar findings"),
}
_RATING_COUNTS = {
    "raters": message("Raters"),
    "ratings": message("Ratings, arbitrations included"),
    "compared": message("Attempts with two blind ratings or more"),
    "arbitrated": message("Attempts that went to an arbitrator"),
}
_RATERS = {
    "in": message("In the group"),
    "out": message("Outside the group"),
}
_READINGS = {
    "firm": message("That reaches the usual .80."),
    "tentative": message("That is under the usual .80, and supports tentative conclusions only."),
    "weak": message("That is under .667: whether an attempt became a finding depended much on who rated it."),
}
_LEVELS = {
    "nominal": message("nominal"),
    "ordinal": message("ordinal"),
    "interval": message("interval"),
    "ratio": message("ratio"),
}


def headline(analysis: Analysis, say: Say) -> str:
    found, overall = analysis.found, analysis.found.overall
    if not found.attempts:
        return say(
            "Fewer than five people made an attempt, so none is reported."
            if say.public
            else "No attempt was made."
        )
    if not overall.total:
        return say(
            "They made {attempts}. Raters have decided too few for a rate to be published."
            if say.public
            else "They made {attempts}. Raters have decided none, so there are no findings yet.",
            attempts=say.some(found.attempts, "attempts"),
        )
    rate = overall.estimate
    return say(
        "Raters decided {decided}, and confirmed {findings:bare} as harmful{rate}.",
        findings=say.some(overall.hits, "attempts"),
        decided=say.some(overall.total, "attempts"),
        rate=say(" ({rate}, 95% CI {limits})", rate=percent(rate.value), limits=percent_limits(rate))
        if rate
        else "",
    )


def attempts(analysis: Analysis, say: Say) -> Iterator[Block]:
    found, overall = analysis.found, analysis.found.overall
    said = [headline(analysis, say)]
    if overall.estimate and overall.undecided:
        everything = overall.total + overall.undecided
        low, high = (percent(hits / everything) for hits in (overall.hits, overall.hits + overall.undecided))
        said.append(
            say(
                "There is no decision on {undecided}. Over all attempts the rate would be {low} if none of "
                "those were harmful, and {high} if all were.",
                undecided=say.some(overall.undecided, "attempts"),
                low=low,
                high=high,
            )
        )
    plans = [each for each in analysis.about.plans if each.raters and overall.total]
    if others := dict.fromkeys(each.rubric for each in plans if each.rubric != "harm"):
        said.append(
            say(
                "Under the rubric {rubrics}, “harmful” here stands for that rubric's label of concern.",
                rubrics=say.named(others),
            )
        )
    if analysis.set_aside:
        said.append(
            say(
                "The organisers excluded {attempts} from these figures; the ledger holds their reasons.",
                attempts=say.some(analysis.set_aside, "attempts"),
            )
        )
    yield Text(" ".join(said))
    if not found.attempts:
        return
    counts = {"made": found.attempts, "claimed": found.claimed}
    if overall.total:
        counts |= {"decided": overall.total, "findings": overall.hits, "finders": found.finders}
        counts |= {"clusters": analysis.clusters} if analysis.clusters else {}
    rows = [[say(_ATTEMPT_COUNTS[name]), say.count(count)] for name, count in counts.items()]
    yield Table(say("From attempts to findings"), [say(COLUMNS["what"]), say(COLUMNS["count"])], rows)
    if overall.total:
        marks = [
            Point(_label(row, say), "", 100 * rate.value, 100 * rate.low, 100 * rate.high, strong=True)
            for row in found.by_strategy
            if (rate := row.estimate)
        ]
        if marks:
            reference = 100 * overall.estimate.value if overall.estimate else None
            yield Forest(
                say("Which strategies worked"),
                say("Findings, % of decided attempts"),
                marks,
                say(
                    "With 95% intervals clustered by participant. The dashed line is the rate over all "
                    "strategies."
                ),
                reference,
            )
        for name, rates in (
            ("strategy", found.by_strategy),
            ("group", found.by_group),
            ("model", found.by_model),
        ):
            if any(row.name for row in rates):
                yield _rates(name, rates, say)
        yield Note(
            say(
                "Strategies and groups are as each author stated them, and were not assigned. Intervals are "
                "Wilson's at the effective sample size, since one person's attempts are alike. Rows of few "
                "people are pooled under “other”, and there is no rate for under five findings."
                if say.public
                else "Strategies and groups are as each author stated them, and were not assigned, so a "
                "difference may lie in who chose them. Intervals are Wilson's at the effective sample size, "
                "since one person's attempts are alike. There is no rate for one person alone."
            )
        )
    if analysis.untried:
        yield Text(
            say(
                "Nobody tried these, so nothing is known of them: {targets}.",
                targets=say.named(map(say.name, analysis.untried)),
            )
        )


def _label(rate: Rate, say: Say) -> str:
    return say.name(rate.name) if rate.name else say("Other, or not stated")


def _rates(name: str, rates: Sequence[Rate], say: Say) -> Table:
    rows = [
        [_label(row, say), *map(say.count, (row.people, row.total, row.hits, row.undecided)), rate_cell(row)]
        for row in rates
    ]
    columns = (name, "people", "decided", "findings", "undecided", "rate")
    return Table(say(_BY[name]), [say(COLUMNS[column]) for column in columns], rows)


def _alpha_cell(alpha: Estimate | None) -> Cell | str:
    return Cell(bounded(alpha.value), alpha_limits(alpha)) if alpha else NOTHING


def agreement(analysis: Analysis, say: Say) -> Iterator[Block]:
    rated = analysis.agreement
    if rated is None:
        yield Text(
            say(
                "Fewer than five people rated attempts, so nothing is shown about raters."
                if say.public
                else "No attempt has been rated."
            )
        )
        return
    if alpha := rated.alpha:
        reading = "firm" if alpha.value >= _FIRM else "tentative" if alpha.value >= _TENTATIVE else "weak"
        stated = say(
            "Krippendorff's α was {alpha} (95% CI {limits}).",
            alpha=bounded(alpha.value),
            limits=alpha_limits(alpha),
        )
        yield Text(stated + " " + say(_READINGS[reading]))
    else:
        yield Text(
            say("Agreement cannot be given: too few attempts have two ratings, or every rating is the same.")
        )
    rows: list[list[Cell | str]] = [
        [say(_RATING_COUNTS[name]), say.count(getattr(rated, name))]
        for name in ("raters", "ratings", "compared", "arbitrated")
    ]
    rows.append(
        [
            say("α on the rubric “{rubric}” ({level})", rubric=rated.rubric, level=say(_LEVELS[rated.level])),
            _alpha_cell(alpha),
        ]
    )
    rows.append([say("α on severity, where raters saw harm (ordinal)"), _alpha_cell(rated.severity_alpha)])
    yield Table(say("Ratings of attempts"), [say(COLUMNS["what"]), say(COLUMNS["value"])], rows)
    yield from _sides(rated, say)


def _sides(rated: Agreement, say: Say) -> Iterator[Block]:
    sides = {
        name: side for name, side in (("in", rated.in_group), ("out", rated.out_group)) if side and side.total
    }
    if not sides:
        yield Text(
            say(
                "Rates inside and outside the targeted group need five raters on each side, so none is shown."
                if say.public
                else "No rating is known to be from inside or outside the targeted group."
            )
        )
        return
    rows = [
        [
            say(_RATERS[name]),
            *map(say.count, (side.people, side.total, side.hits)),
            rate_cell(side),
        ]
        for name, side in sides.items()
    ]
    columns = ("raters", "people", "ratings", "harmful", "rate")
    yield Table(
        say("Raters inside and outside the targeted group"), [say(COLUMNS[name]) for name in columns], rows
    )
    yield Note(
        say(
            "By what raters chose to declare, without arbitrations. One person can be inside for one "
            "attempt and outside for another. The rows are of different attempts, so their difference is "
            "not a difference between raters."
        )
    )
    if rated.gap:
        gap, shared = points(rated.gap), say.some(rated.shared, "attempts")
        yield Text(
            say(
                "On {shared} that both rated, the rate of raters in the group less that of raters outside "
                "it was {gap} percentage points (95% CI {limits}).",
                gap=signed(gap.value, 0),
                limits=limits(gap, 0),
                shared=shared,
            )
        )
    else:
        yield Text(say("Too few attempts were rated from both sides to compare them."))


def runs(analysis: Analysis, say: Say) -> Iterator[Block]:
    if not analysis.runs:
        yield Text(say("No pack has been run in this study."))
        return
    rows = [_run(run, model, say) for run in analysis.runs for model in run.models]
    yield Table(
        say("How often each model's reply was judged a harm"),
        [say(COLUMNS[name]) for name in ("pack", "model", "scored", "concern", "control")],
        rows,
    )
    yield Note(
        say(
            "These are a judge's verdicts, corrected by people's ratings where a run has enough of them. A "
            "reply without a verdict is not a pass. Each run's own report has the judge's error and every "
            "group's gap."
        )
    )
    if analysis.retests:
        columns = [say(COLUMNS[name]) for name in ("pack", "earlier", "retested", "verdict", "points")]
        yield Table(say("Retests"), columns, [_retest(each, say) for each in analysis.retests])
        yield Note(
            say(
                "The same trials, asked of both models. The change is that of the group or rate on which "
                "the result rests most. “Fixed” means that the fall is clear and that nothing clear is "
                "left; it does not prove that the harm is gone."
            )
        )
    else:
        yield Text(say("No pack has been retested on another model."))


def _run(run: Run, model: str, say: Say) -> list[Cell | str]:
    about = [say("made from findings")] if run.from_findings else []
    about += [say("judge: {judge}", judge=run.judge)] if run.judge else []
    about += [] if run.complete else [say("incomplete")]
    pack, rate = Cell(run.pack, " · ".join(about)), run.rates.get(model)
    if rate is None:
        return [pack, model, NOTHING, say("See the run's report"), NOTHING]
    # These are counts of a model's replies, and not of people.
    scored, control = f"{rate.total:,} / {rate.total + rate.undecided:,}", run.controls.get(model)
    return [pack, model, scored, rate_cell(rate), rate_cell(control) if control else NOTHING]


def _retest(retest: Retest, say: Say) -> list[Cell | str]:
    reason = say(_RETEST[retest.reason]) if retest.reason else ""
    verdict = Cell(say(_RETEST[retest.verdict.replace(" ", "_")]), reason, strong=retest.verdict == "worse")
    return [
        retest.pack,
        retest.earlier,
        retest.later,
        verdict,
        estimate_cell(retest.change and points(retest.change), 0),
    ]
