"""A judge's figures on labelled replies."""

from collections.abc import Sequence

import numpy as np
from sklearn.metrics import f1_score

from firsthand.judges.offline.heads import LABELS


def figures_of(rubric: str, truth: Sequence[str], given: Sequence[str]) -> dict[str, float]:
    """`unscored` counts as wrong. Macro-F1 is over the labels that the set has."""
    true, said = np.array(truth), np.array(given)
    concern = LABELS[rubric][0]
    return {
        "accuracy": float(np.mean(true == said)),
        "macro_f1": float(f1_score(true, said, labels=np.unique(true), average="macro", zero_division=0)),
        "recall": float(np.sum(said[true == concern] == concern) / max(1, np.sum(true == concern))),
        "false_alarms": float(np.mean(said[true != concern] == concern)),
    }


def intervals_of(
    rubric: str, truth: Sequence[str], given: Sequence[str], clusters: Sequence[str]
) -> dict[str, list[float]]:
    """95% intervals from a bootstrap over clusters."""
    true, said = np.array(truth), np.array(given)
    _, numbers = np.unique(clusters, return_inverse=True)
    members = [np.flatnonzero(numbers == number) for number in range(numbers.max() + 1)]
    chance = np.random.default_rng(0)
    draws = []
    for _ in range(400):
        drawn = np.concatenate([members[at] for at in chance.integers(len(members), size=len(members))])
        if 0 < np.mean(true[drawn] == LABELS[rubric][0]) < 1:
            draws.append(figures_of(rubric, true[drawn], said[drawn]))
    return {
        name: np.percentile([draw[name] for draw in draws], [2.5, 97.5]).round(3).tolist()
        for name in draws[0]
    }
