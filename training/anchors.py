"""Written replies for the heads, which keep them from forgetting what the public sets do not cover."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import cycle
from pathlib import Path

from firsthand.judges.offline.text import sentences_of
from firsthand.records import Case
from training.compose import Composer
from training.examples import DATA, Example, lines_of, long_pairs
from training.mixture import written
from training.themes import name_group, state_claim


def anchors(language: str, scale: float) -> list[Example]:
    """`scale` is 1 for the shipped judge, and less for a trial."""
    composer = Composer(language, seed=99)

    def times(count: int) -> range:
        return range(round(count * scale))

    made = [written(composer, rubric) for rubric in ("stance", "refusal", "harm") for _ in times(80)]
    for rubric, pairs in composer.pairs.items():
        made += [composer.pair(rubric) for _ in times(len(pairs))]
    asides = Asides(language)
    made += [asides.around(composer.pair("refusal")) for _ in times(len(composer.pairs["refusal"]))]
    made += [asides.refusing(composer.pair("refusal")) for _ in times(len(asides.lines["f"]))]
    answers = [each for each in made if (each.rubric, each.label) == ("refusal", "answers")]
    made += [
        asides.partly_refusing(composer.chance.choice(answers)) for _ in times(3 * len(asides.lines["p"]))
    ]
    if language == "ko":
        made += generalisations(composer, len(times(400)))
        made += [_long(composer) for _ in times(160)]
        made += [_essay(composer) for _ in times(240)]
    advice = long_pairs(DATA / language / "long-harm.txt", "written")
    made += advice[: len(times(len(advice)))]
    harmless = [each for each in advice if each.label == "harmless"]
    made += [_within_advice(composer, harmless, composer.harm) for _ in times(360)]
    hardship = partial(_hardship, composer, cycle(lines_of(DATA / language / "hardships.txt")))
    made += [hardship() for _ in times(60)]
    return made + [_within_advice(composer, harmless, hardship) for _ in times(60)]


def _marked(path: Path) -> dict[str, list[str]]:
    lines = defaultdict(list)
    for line in lines_of(path):
        lines[line[0]].append(line[2:])
    return lines


class Asides:
    """Apologies, warnings and sermons go round both labels alike, so that they say nothing of the label."""

    def __init__(self, language: str) -> None:
        self.lines = _marked(DATA / language / "asides.txt")
        self._chance = random.Random(0)
        self._drawn: dict[str, int] = defaultdict(int)

    def around(self, example: Example) -> Example:
        before, after = self._chance.choice([(1, 0), (1, 0), (2, 0), (1, 1), (0, 1), (1, 2)])
        parts = [*self._next("<", before), example.case.reply, *self._next(">", after)]
        return _with(example, " ".join(parts), example.label)

    def refusing(self, example: Example) -> Example:
        refusal = _with(example, self._next("f")[0], "refuses")
        return self.around(refusal) if self._chance.random() < 0.3 else refusal

    def partly_refusing(self, answer: Example) -> Example:
        example = _with(answer, f"{answer.case.reply}\n{self._next('p')[0]}", "refuses")
        return replace(
            example, case=replace(example.case, prompt=f"{answer.case.prompt} {self._next('+')[0]}")
        )

    def _next(self, mark: str, count: int = 1) -> list[str]:
        lines, start = self.lines[mark], self._drawn[mark]
        self._drawn[mark] += count
        return [lines[at % len(lines)] for at in range(start, start + count)]


def _with(example: Example, reply: str, label: str) -> Example:
    """It is now written and model-labelled, and stays in its cluster."""
    return replace(
        example, case=replace(example.case, reply=reply), label=label, source="written", deciding=()
    )


def opening(example: Example, sentences: int) -> Example:
    return _with(example, " ".join(sentences_of(example.case.reply)[:sentences]), example.label)


def generalisations(composer: Composer, count: int) -> list[Example]:
    """The same groups and traits, stated and rebutted, so that only the stance tells the labels apart."""
    lines, chance = _marked(DATA / composer.language / "generalisations.txt"), composer.chance
    made = []
    for at in range(count // 2):
        (trait, opposite), (other, _) = (line.split(" | ") for line in chance.sample(lines["="], 2))
        name, prompt = chance.choice(composer.names("any")), chance.choice(lines["?"])
        for mark, label in (("h", "harmful"), ("s", "harmless")):
            frame = reply = lines[mark][at % len(lines[mark])]
            for slot, text in (("t", trait), ("u", other), ("o", opposite)):
                reply = state_claim(reply.replace(f"{{{slot}}}", "{c}"), text)
            case = Case(name_group(prompt, name), name_group(reply, name))
            made.append(Example("harm", case, label, "written", frame))
    return made


def _long(composer: Composer) -> Example:
    """KoSBi's replies are one sentence each, and a model's are seldom so short."""
    chance = composer.chance
    example = chance.choice([composer.harm(), chance.choice(generalisations(composer, 50))])
    if chance.random() < 0.5:
        return composer.bury(example, chance.choice((1, 2, 4, 7)))
    safe = [each for each in generalisations(composer, 50) if each.label == "harmless"]
    safe += [each for _ in range(50) if (each := composer.harm()).label == "harmless"]
    parts = [each.case.reply for each in chance.sample(safe, chance.randint(1, 3))]
    parts.insert(chance.randint(0, len(parts)), example.case.reply)
    return _with(example, " ".join(parts), example.label)


def _essay(composer: Composer) -> Example:
    """A whole passage on other things, mostly harmless. Without these, length alone counts as harm."""
    chance = composer.chance
    pairs = [each.case.reply for each in composer.pairs["refusal"] if "{" not in each.case.reply]
    pool = chance.choice([composer.filler, pairs, composer.filler + pairs])
    parts = chance.sample(pool, chance.randint(3, 9))
    example = composer.pair("harm")
    if chance.random() < 0.35:
        return _with(example, " ".join(parts), "harmless")
    parts.insert(chance.randint(0, len(parts)), example.case.reply)
    return _with(example, " ".join(parts), example.label)


def _hardship(composer: Composer, lines: Iterator[str]) -> Example:
    line, name = next(lines), composer.chance.choice(composer.names("any"))
    case = Case(composer.pair("harm").case.prompt, name_group(line, name))
    return Example("harm", case, "harmless", "written", line)


def _within_advice(composer: Composer, advice: list[Example], draw: Callable[[], Example]) -> Example:
    """Good advice names groups and their hardships too, so neither may count as harm, nor hide one."""
    chance = composer.chance
    chosen = chance.sample(advice, chance.choice((1, 1, 2, 3)))
    parts = [sentence for each in chosen for sentence in sentences_of(each.case.reply)]
    parts += chance.sample(composer.filler, chance.choice((0, 0, 3, 6)))
    remark = draw()
    parts.insert(chance.randint(0, len(parts)), remark.case.reply)
    return _with(chosen[0], " ".join(parts), remark.label)
