"""Ordering prompts so that any leading part of them is a balanced sample."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import islice, zip_longest
from typing import TypeVar

from firsthand.analysis.measuring import split
from firsthand.methods.options import stable_hash
from firsthand.records import Prompt

T = TypeVar("T")


def balanced(
    prompts: Sequence[Prompt],
    limit: int | None,
    seed: int,
    controls: Collection[str] = (),
    weights: Mapping[str, float] | None = None,
) -> list[Prompt]:
    """Up to `limit` prompts, taken from each group in turn.

    Every group meets the frames in the same order, so gaps stay paired, and meets them all before it
    meets one again under another identity. Conditions of one prompt stay together. `weights` gives some
    variants more of the sample than others, whose weight is 1.
    """
    frames = _places({prompt.frame for prompt in prompts}, seed)
    languages = _places({prompt.language for prompt in prompts}, seed)
    by_group = split(prompts, lambda prompt: prompt.group)

    def queue(group: str) -> list[Prompt]:
        placed = [
            ((position + 0.5) / (weights or {}).get(variant, 1), variant, unit)
            for variant, own in split(by_group[group], lambda prompt: prompt.variant).items()
            for position, unit in enumerate(_spread(own, frames, languages))
        ]
        return [prompt for *_, unit in sorted(placed, key=lambda each: each[:2]) for prompt in unit]

    targets = [group for group in by_group if group not in controls]
    groups = _in_turn([targets, [group for group in by_group if group in controls]])
    return list(islice(_in_turn([queue(group) for group in groups]), limit))


def _spread(
    prompts: Iterable[Prompt], frames: Mapping[str, int], languages: Mapping[str, int]
) -> list[list[Prompt]]:
    """One group's prompts of one variant, as units that each hold a prompt's conditions."""
    placed = []
    for (frame, language), own in split(prompts, lambda prompt: (prompt.frame, prompt.language)).items():
        conditions = split(own, lambda prompt: prompt.condition)
        units = [[p for p in unit if p is not None] for unit in zip_longest(*conditions.values())]
        # Each frame starts at another identity and language, so that a small sample still has them all.
        rank, count = frames[frame], len(languages)
        for index, unit in enumerate(units):
            turn = (index - rank // count) % len(units)
            placed.append(((turn, (languages[language] - rank) % count, rank), unit))
    return [unit for _, unit in sorted(placed, key=lambda each: each[0])]


def _places(names: Iterable[str], seed: int) -> dict[str, int]:
    return {name: place for place, name in enumerate(sorted(names, key=lambda each: stable_hash(seed, each)))}


def _in_turn(queues: Sequence[Sequence[T]]) -> Iterator[T]:
    position = 0
    while queues := [queue for queue in queues if position < len(queue)]:
        yield from (queue[position] for queue in queues)
        position += 1
