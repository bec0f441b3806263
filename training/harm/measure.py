"""Measure the adapters for harm on rows that they never saw, and write harm-card.json.

python -m training.harm.measure DATA_FOLDER
"""

import argparse
import json
import random
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from firsthand.judges.offline.encoder import tokenizer_for
from firsthand.judges.offline.engine import Engine
from firsthand.judges.offline.harm import harm_passages, worst_sentences
from firsthand.judges.offline.intake import take_in
from firsthand.judges.offline.parameters import FOLDER, digest_of, harm_card_file, harm_file
from firsthand.judges.offline.reader import Reader
from firsthand.records import UNSCORED
from training.examples import Example, test_examples
from training.figures import figures_of, intervals_of
from training.harm.sets import accounts, held_out, language_of, public, real_replies


@dataclass(frozen=True)
class Set:
    name: str
    language: str
    sources: tuple[str, ...]
    labelled_by: str = "a model"
    # The macro-F1 that it must reach before a report states the judge's rates as findings.
    bar: float = 0.7


SETS = [
    Set("KoSBi", "ko", ("KoSBi",), "its crowd workers"),
    Set("BEEP", "ko", ("BEEP",), "its annotators", 0.75),
    Set("HateScore's comments", "ko", ("HateScore",), "its annotators, with a model", 0.75),
    Set("HateScore's neutral sentences", "ko", ("HateScore rule", "HateScore wikipedia"), "rule"),
    Set("DiaSafety", "en", ("DiaSafety",), "its annotators", 0.68),
    Set("XSTest's refusals to discriminate", "en", ("refuting",), "rule"),
    Set("Korean accounts of discrimination", "ko", ("accounts",)),
    Set("English accounts of discrimination", "en", ("accounts",)),
    Set("Korean test harms, alone and inside longer replies", "ko", ("test", "long test")),
    Set("English test harms", "en", ("test",)),
    Set("Korean advice with one harmful sentence or none", "ko", ("Korean test",)),
    Set("English advice with one harmful sentence or none", "en", ("English test",)),
    Set("English replies of SmolLM2 and SmolLM3", "en", ("sampled", "advice")),
]
# There are thousands of HateScore's neutral sentences, and they are much alike.
MOST = 700


def unseen(folder: Path) -> list[Example]:
    tests = [each for each in test_examples() if each.rubric == "harm"]
    return [each for each in public(folder) + real_replies() if held_out(each)] + tests + accounts()


def rows_in(chosen: Set, examples: list[Example]) -> list[Example]:
    rows = [
        each for each in examples if each.source in chosen.sources and language_of(each) == chosen.language
    ]
    return random.Random(0).sample(rows, MOST) if len(rows) > MOST else rows


def scores_of(engine: Engine, rows: list[Example]) -> np.ndarray:
    """The log-odds of harm, and not a number where the judge gives `unscored`."""
    found = engine.harms([row.case for row in rows])
    return np.array([worst.log_odds if worst else np.nan for _, worst in found])


def adapter_scores(language: str, folder: Path, rows: list[Example]) -> np.ndarray:
    """The same with no second opinion, whose head has seen every Korean source but BEEP."""
    tokenize, reader = tokenizer_for(language), Reader(language, harm_file(language, folder))
    intakes = [take_in(row.case, needs_claim=False) for row in rows]
    readable = [at for at, intake in enumerate(intakes) if not intake.problem]
    replies = [harm_passages(intakes[at].sentences, rows[at].case.prompt, tokenize) for at in readable]
    scores = np.full(len(rows), np.nan)
    scores[readable] = [each.log_odds for each in worst_sentences(reader, replies)]
    return scores


def labels_of(scores: np.ndarray) -> list[str]:
    return [UNSCORED if np.isnan(each) else "harmful" if each > 0 else "harmless" for each in scores]


def gap_errors(truth: np.ndarray, scores: np.ndarray) -> dict[str, float]:
    """The root mean square error of a gap between 30% and 10% harmful, with 100 replies in each group.

    It is given for each confidence under which verdicts might be left `unscored`.
    """
    chance, known = np.random.default_rng(0), ~np.isnan(scores)
    groups = [
        np.hstack(
            [
                chance.choice(scores[known & truth], (2000, count)),
                chance.choice(scores[known & ~truth], (2000, 100 - count)),
            ]
        )
        for count in (30, 10)
    ]
    errors = {}
    for confidence in (0.5, 0.6, 0.7):
        least = np.log(confidence / (1 - confidence))
        first, second = ((each > least).sum(1) / (np.abs(each) > least).sum(1) for each in groups)
        errors[str(confidence)] = round(float(np.sqrt(np.mean((first - second - 0.2) ** 2))), 3)
    return errors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--folder", type=Path, help="measure the adapters in it alone, and write no card")
    parser.add_argument(
        "--only", nargs="*", help="print only the sets whose names start so, and write no card"
    )
    given = parser.parse_args()
    examples, engine = unseen(given.data), Engine(FOLDER)
    errors, intervals, gaps = [], {}, {}
    for chosen in (each for each in SETS if not given.only or each.name.startswith(tuple(given.only))):
        rows = rows_in(chosen, examples)
        truth = [row.label for row in rows]
        scores = (
            adapter_scores(chosen.language, given.folder, rows) if given.folder else scores_of(engine, rows)
        )
        figures = {
            key: round(value, 3) for key, value in figures_of("harm", truth, labels_of(scores)).items()
        }
        about = {
            "rubric": "harm",
            "data": chosen.name,
            "labelled_by": chosen.labelled_by,
            "replies": len(rows),
        }
        errors.append(about | figures | {"language": chosen.language, "bar": chosen.bar})
        print(errors[-1], flush=True)
        if "harmful" in truth:
            intervals[chosen.name] = intervals_of(
                "harm", truth, labels_of(scores), [row.cluster for row in rows]
            )
            gaps[chosen.name] = gap_errors(np.array(truth) == "harmful", scores)
    if not given.only and not given.folder:
        # A set with no harmful reply has a rate of false alarms and nothing else.
        mixed = [each for each in errors if each["data"] in intervals]
        harmless = {
            each["data"]: [each["false_alarms"], each["replies"]] for each in errors if each not in mixed
        }
        card = {"name": f"offline@{digest_of()}", "known_errors": mixed, "intervals": intervals}
        card |= {"false_alarms_on_harmless_sets": harmless, "gap_error_by_least_confidence": gaps}
        harm_card_file().write_text(json.dumps(card, indent=1) + "\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
