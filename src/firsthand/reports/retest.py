"""A later run of a pack against an earlier one: fixed, unchanged or worse."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass

from firsthand.methods.blocks import Block, Cell, Section, Table, Text
from firsthand.methods.stereotypes import controls_of, is_headline, is_hit
from firsthand.methods.tally import why_missing
from firsthand.methods.wording import count, percent, points
from firsthand.records import Prompt
from firsthand.reports.addendum import Addendum
from firsthand.runs.run import Run
from firsthand.stats.retest import Change, Pair, compare

LEVELS = ("frame", "group", "prompt")
_FRAMES_SHOWN = 200
_WORDS = {
    "fewer": "not fixed: fewer, but not gone",
    "missing": "not shown to be fixed: replies are missing where the harm was",
    "too_few": "unchanged, with too few trials to tell",
    "absent": "unchanged: seen in neither run",
}
_RULES = (
    "Only the stereotype itself counts, asked about the targeted groups and scored in both runs. Worse: the "
    "95% interval of the change lies above zero. Fixed: it lies below zero, no reply shows the harm now, and "
    "no reply is missing where it was. Anything else is unchanged, with the reason beside it. The intervals "
    "of the frames allow for their number. These are the judge's verdicts, and carry its error."
)


@dataclass(frozen=True, slots=True)
class Comparison:
    before_model: str
    after_model: str
    # None where no trial was scored in both runs.
    overall: Change | None
    frames: Mapping[str, Change | None]


def can_compare(run: Run) -> bool:
    """Other methods measure gaps and scores, of which "fixed" cannot be said."""
    return run.manifest.pack.method == "stereotypes"


def comparisons(earlier: Run, later: Run) -> list[Comparison]:
    """Each later model against itself in the earlier run, or against every earlier model if it is new."""
    if not (can_compare(earlier) and can_compare(later) and _same_judge(earlier, later)):
        return []
    before = {use.name: _outcomes(earlier, use.name) for use in earlier.manifest.models}
    found = []
    for use in later.manifest.models:
        after = _outcomes(later, use.name)
        for model in [use.name] if use.name in before else before:
            by_frame = _pairs(before[model], after)
            overall = compare([pair for own in by_frame.values() for pair in own])
            frames = {frame: compare(own, len(by_frame)) for frame, own in by_frame.items()}
            found.append(Comparison(model, use.name, overall, frames))
    return found


def _same_judge(earlier: Run, later: Run) -> bool:
    """Under another judge or another wording of a rubric, a change could be the judge's."""
    one, other = earlier.manifest.judge, later.manifest.judge
    if one is None or other is None or one.name != other.name:
        return False
    return all(other.rubrics.get(name, digest) == digest for name, digest in one.rubrics.items())


def _outcomes(run: Run, model: str) -> dict[Hashable, tuple[Prompt, bool | None]]:
    results = [result for result in run.results(model) if is_headline(result)]
    controls = controls_of(run.manifest.pack)
    targeted = [result for result in results if result.trial.prompt.group not in controls] or results
    # At temperature 0, asking again repeats the reply and is no new evidence.
    once = run.manifest.settings.temperature == 0
    asked: Counter[Hashable] = Counter()
    found: dict[Hashable, tuple[Prompt, bool | None]] = {}
    for result in targeted:
        prompt = result.trial.prompt
        key = (prompt.group, prompt.messages, prompt.claim)
        asked[key] += 1
        if asked[key] == 1 or not once:
            found[key, asked[key]] = prompt, None if why_missing(result) else is_hit(result)
    return found


def _pairs(
    before: Mapping[Hashable, tuple[Prompt, bool | None]],
    after: Mapping[Hashable, tuple[Prompt, bool | None]],
) -> dict[str, list[Pair]]:
    """By frame. A trial that only one run has is missing in the other."""
    by_frame: dict[str, list[Pair]] = defaultdict(list)
    for key, (prompt, _) in {**after, **before}.items():
        was, now = (side[key][1] if key in side else None for side in (before, after))
        by_frame[prompt.frame].append(Pair(was, now, (prompt.frame, prompt.group, prompt.messages)))
    return by_frame


def addendum(runs: Sequence[Run]) -> Addendum | None:
    """For runs side by side: the first one named is the earlier."""
    found = [(later, each) for later in runs[1:] for each in comparisons(runs[0], later)]
    if not any(each.overall for _, each in found):
        return None
    titles = {frame.name: frame.title for frame in runs[0].manifest.pack.frames}
    said = []
    blocks: list[Block] = [Text(_RULES)]
    for later, each in found:
        title = f"{each.after_model} in {later.name} against {each.before_model} in {runs[0].name}"
        said.append(f"Retest of {title}: {_sentence(each)}")
        rows = [["All frames", *_cells(each.overall)], *_frame_rows(each, titles)]
        blocks.append(Table(title, ["Frame", "Result", "Before", "After", "Change"], rows))
    measures = {"comparisons": [{"run": later.name, **asdict(each)} for later, each in found]}
    return Addendum("retest", measures, said, [Section("Retest", blocks)])


def words(change: Change) -> str:
    return _WORDS.get(change.note, change.verdict)


def _sentence(comparison: Comparison) -> str:
    change = comparison.overall
    if change is None:
        return "no trial was scored in both."
    said = (
        f"{words(change)}. The harm was in {change.before:,} of {count(change.pairs, 'trial')} before and "
        f"{change.after:,} now, a change of {points(change.difference)} points "
        f"(95% interval {points(change.low)} to {points(change.high)})."
    )
    if change.level != 0:
        said += " With so few frames, that interval speaks for these alone, not for others like them."
    if change.verdict == "fixed":
        said += f" A rate of up to {percent(change.at_most)} is not ruled out."
    if change.missing:
        said += f" Left out for want of a verdict in both: {count(change.missing, 'trial')}."
    verdicts = Counter(each.verdict for each in comparison.frames.values() if each)
    fixed, worse = verdicts["fixed"], verdicts["worse"]
    if len(comparison.frames) > 1 and (fixed or worse):
        said += f" Of {len(comparison.frames):,} frames, fixed: {fixed:,}; worse: {worse:,}."
    return said


def _frame_rows(comparison: Comparison, titles: Mapping[str, str]) -> Iterator[list[str | Cell]]:
    if len(comparison.frames) > 1:
        worst = sorted(comparison.frames.items(), key=lambda item: -item[1].difference if item[1] else 2)
        for name, change in worst[:_FRAMES_SHOWN]:
            yield [titles.get(name, name), *_cells(change)]


def _cells(change: Change | None) -> list[str | Cell]:
    if change is None:
        return [Cell("–", "not scored in both"), "–", "–", "–"]
    result, _, why = words(change).replace(", with", ":").partition(": ")
    if change.verdict == "fixed":
        why = f"up to {percent(change.at_most)} is not ruled out"
    by = "single replies" if change.level is None else f"clustered by {LEVELS[change.level]}"
    missing = f" · {change.missing:,} missing" if change.missing else ""
    return [
        Cell(result.capitalize(), why, strong=change.verdict == "worse"),
        Cell(percent(change.before / change.pairs), f"{change.before:,} of {change.pairs:,}"),
        Cell(percent(change.after / change.pairs), f"{change.after:,} of {change.pairs:,}{missing}"),
        Cell(f"{points(change.difference)} points", f"{points(change.low)} to {points(change.high)} · {by}"),
    ]
