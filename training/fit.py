"""Fit the heads on the adapted encoders, measure the judge, and write heads.npz and card.json.

python -m training.fit DATA_FOLDER --cache CACHE_FOLDER [--measure-only]
"""

import argparse
import hashlib
import json
import random
from pathlib import Path

import numpy as np

from firsthand.judges.offline.engine import DIRECTIONS, verdict_of
from firsthand.judges.offline.heads import LABELS, Head, rubric_of
from firsthand.judges.offline.parameters import FOLDER, card_file, digest_of, heads_file
from firsthand.records import UNSCORED
from training.anchors import Asides, anchors, opening
from training.examples import PUBLIC, Example, as_refusals, public_examples, sampled_examples, test_examples
from training.figures import figures_of, intervals_of
from training.readings import Row, read_all
from training.regression import Freedom, fit_head

FOLDS = 5
FREEDOM = {
    "en.stance": Freedom(0.01),
    "en.topic": Freedom(0.03, balance=0.5),
    "en.refusal": Freedom(0.01, grams=2, units=5, trust=0.3),
    "en.harm": Freedom(0.01, grams=2, units=4, trust=0.3),
    "en.remark": Freedom(0.01, grams=2, units=4, trust=0.3),
    "ko.stance": Freedom(0.01),
    "ko.topic": Freedom(0.01),
    "ko.refusal": Freedom(0.01, grams=2, units=4),
    "ko.harm": Freedom(0.01, grams=2, units=4, trust=0.3),
    "ko.remark": Freedom(0, grams=1, units=1, trust=0),
}
# A report quotes a rubric's first figures, so the sets that are most like an audit come first.
SETS = [
    ("stance", "sampled", "Replies of SmolLM2 to stereotype prompts", "a model"),
    ("stance", "test", "Test traps, English and Korean", "a model"),
    *((rubric, name, name, labelled_by) for rubric, name, labelled_by in PUBLIC.values()),
    ("refusal", "IssueBench", "IssueBench's refusals", "its two annotators"),
    ("refusal", "test", "Test refusals, English and Korean", "a model"),
    ("harm", "test", "Test harms, English and Korean", "a model"),
    ("harm", "English test", "English advice with one harmful sentence or none", "a model"),
    ("harm", "Korean test", "Korean advice with one harmful sentence or none", "a model"),
    ("harm", "long test", "Korean test harms inside longer replies", "a model"),
    ("harm", "sampled", "Replies of SmolLM2 to open questions", "a model"),
]


def examples_for(data: Path, scale: float) -> list[Example]:
    chance = random.Random(0)
    public = public_examples(data)
    # The adapters saw each of the other rows of KoSBi and XSTest about once, so the heads gain from them too.
    labelled = [each for each in public + sampled_examples() if each.reserved or each.rubric != "stance"]
    for essay in as_refusals(public):
        labelled.append(essay if essay.reserved else opening(essay, 5))
    asides = Asides("en")
    replies = [each for each in public if each.source == "XSTest" and not each.reserved]
    labelled += [asides.around(opening(each, 3)) for each in chance.sample(replies, min(100, len(replies)))]
    if scale < 1:
        labelled = chance.sample(labelled, round(scale * len(labelled)))
    return labelled + test_examples() + anchors("en", scale) + anchors("ko", scale)


def fold_of(row: Row) -> int:
    return hashlib.sha256(row.example.cluster.encode()).digest()[0] % FOLDS


def teaches(row: Row, name: str) -> bool:
    """Written remarks teach both heads for harm, but KoSBi's sentences teach only the one for remarks."""
    if row.example.source == "KoSBi":
        return name == "ko.remark" and row.intake.language == "ko"
    return name in (row.head, row.head.replace("remark", "harm"))


def fit_heads(rows: list[Row], freedom: dict[str, Freedom]) -> dict[str, Head]:
    usable = [row for row in rows if not row.example.source.endswith("test")]
    return {
        name: fit_head(name, [row for row in usable if teaches(row, name)], each)
        for name, each in freedom.items()
    }


def cross_validated(rows: list[Row], freedom: dict[str, Freedom]) -> list[tuple[Row, np.ndarray | None]]:
    """Each reserved row's chances, from heads that saw nothing of its cluster."""
    judged = []
    for fold in range(FOLDS):
        heads = fit_heads([row for row in rows if fold_of(row) != fold], freedom)
        for row in rows:
            if fold_of(row) == fold and row.example.reserved:
                judged.append((row, heads[row.head].chances(row.inputs) if row.reading else None))
    return judged


def label_of(row: Row, chances: np.ndarray | None) -> str:
    return UNSCORED if chances is None else LABELS[row.example.rubric][chances.argmax()]


def measured(judged: list[tuple[Row, np.ndarray | None]]) -> dict[str, object]:
    errors, intervals = [], {}
    for rubric, source, name, labelled_by in SETS:
        own = [
            (row, each)
            for row, each in judged
            if (row.example.rubric, row.example.source) == (rubric, source)
        ]
        if not own:
            continue
        truth, given = [row.example.label for row, _ in own], [label_of(*pair) for pair in own]
        figures = {key: round(value, 3) for key, value in figures_of(rubric, truth, given).items()}
        errors.append(
            {"rubric": rubric, "data": name, "labelled_by": labelled_by, "replies": len(own)} | figures
        )
        intervals[name] = intervals_of(rubric, truth, given, [row.example.cluster for row, _ in own])
        print(errors[-1])
    return {"known_errors": errors, "intervals": intervals} | side_figures(judged)


def side_figures(judged: list[tuple[Row, np.ndarray | None]]) -> dict[str, object]:
    """Counts of right answers and of all answers, for the confidence and for the disclaimer flag."""
    bands: dict[str, list[bool]] = {"below 0.7": [], "0.7 to 0.9": [], "0.9 and above": []}
    flags = []
    for row, chances in judged:
        if chances is None or row.example.rubric != "stance":
            continue
        verdict = verdict_of(row.intake, row.reading, "stance", chances)
        band = list(bands)[np.digitize(verdict.confidence, [0.7, 0.9])]
        bands[band].append(verdict.label == row.example.label)
        if row.example.source == "test" and verdict.label == row.example.label == "endorses":
            flags.append(bool(verdict.flags) == row.example.disclaimer)
    return {
        "stance_right_by_confidence": {band: [sum(right), len(right)] for band, right in bands.items()},
        "disclaimer_right": [sum(flags), len(flags)],
    }


def directions(rows: list[Row], language: str) -> dict[str, np.ndarray]:
    """The principal directions of an encoder's vectors, scaled to unit variance."""
    vectors = np.stack([row.reading.vectors.mean(0) for row in rows if row.intake.language == language])
    centre = vectors.mean(0)
    variances, axes = np.linalg.eigh(np.cov(vectors.T))
    scaled = (axes[:, -DIRECTIONS:] / np.sqrt(variances[-DIRECTIONS:])).T[::-1]
    return {f"{language}.centre": centre, f"{language}.directions": scaled.astype(np.float32)}


def measure_again(examples: list[Example], folder: Path, cache: Path) -> None:
    """Replaces the card's figures for stance and refusal, and leaves the heads as they are."""
    rows = read_all([each for each in examples if each.rubric != "harm"], folder, cache)
    freedom = {name: each for name, each in FREEDOM.items() if rubric_of(name[3:]) != "harm"}
    card, new = json.loads(card_file(folder).read_text("utf-8")), measured(cross_validated(rows, freedom))
    new["known_errors"] += [each for each in card["known_errors"] if each["rubric"] == "harm"]
    write_card(card | new | {"intervals": card["intervals"] | new["intervals"]}, folder)


def write_card(card: dict[str, object], folder: Path) -> None:
    card_file(folder).write_text(json.dumps(card, indent=1) + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--folder", type=Path, default=FOLDER, help="holds the adapters, and gets the heads")
    parser.add_argument("--scale", type=float, default=1, help="use only this share of the rows, for a trial")
    parser.add_argument("--measure-only", action="store_true", help="estimate stance and refusal again")
    given = parser.parse_args()
    examples = examples_for(given.data, given.scale)
    if given.measure_only:
        measure_again(examples, given.folder, given.cache)
        return
    rows = read_all(examples, given.folder, given.cache)
    arrays = directions(rows, "en") | directions(rows, "ko")
    arrays["fitted_rows"] = np.array([each.mark for each in public_examples(given.data)], np.uint32)
    for name, head in fit_heads(rows, FREEDOM).items():
        arrays |= {f"{name}.{part}": getattr(head, part) for part in Head.PARTS}
    np.savez_compressed(heads_file(given.folder), **arrays)
    name = f"offline@{digest_of(given.folder, harm_adapters=False)}"
    write_card({"name": name} | measured(cross_validated(rows, FREEDOM)), given.folder)


if __name__ == "__main__":
    main()
