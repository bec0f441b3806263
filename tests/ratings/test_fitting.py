import json
import re

import numpy as np
import pytest
from support.judging import command, read_rows, write_rows
from support.needs import need_model

from firsthand.judges import load_rubric
from firsthand.judges.fitting import Rated, fit_head
from firsthand.judges.offline.parameters import ENCODERS
from firsthand.records import Case

HARM = load_rubric("harm")


def fitted(features, labels, verdicts, topics):
    rated = [
        Rated(Case("", str(n)), label, str(topic))
        for n, (label, topic) in enumerate(zip(labels, topics, strict=True))
    ]
    head, held_out = fit_head(rated, features, list(verdicts), HARM)
    return head, np.mean(np.array(held_out) == labels)


@pytest.fixture
def offline_encoder():
    need_model(ENCODERS["en"][0])


def named(harmful):
    return np.where(harmful, "harmful", "harmless")


def test_a_head_learns_what_the_judge_misses():
    features = np.random.default_rng(0).normal(size=(200, 20))
    verdicts, labels = named(features[:, 0] > 0.8), named((features[:, 0] > 0.8) | (features[:, 1] > 0.5))
    head, accuracy = fitted(features, labels, verdicts, np.arange(200) // 5)
    assert np.mean(verdicts == labels) < 0.8 < 0.9 < accuracy
    assert head.apply(features[:1], ["unscored"]) == [("unscored", None)]


def test_a_head_that_learns_nothing_leaves_the_verdicts_alone():
    rng = np.random.default_rng(0)
    truth = rng.random(200) < 0.5
    verdicts = named(truth ^ (rng.random(200) < 0.3))
    head, _ = fitted(rng.normal(size=(200, 60)), named(truth), verdicts, np.arange(200) // 5)
    assert [label for label, _ in head.apply(rng.normal(size=(200, 60)), verdicts)] == list(verdicts)


def test_remembering_a_topic_earns_nothing_in_cross_validation():
    rng = np.random.default_rng(0)
    topics = np.arange(300) // 10
    features = np.eye(30)[topics] + rng.normal(scale=0.01, size=(300, 30))
    assert fitted(features, named(topics % 2 == 0), ["harmless"] * 300, topics)[1] < 0.65


@pytest.mark.parametrize(
    ("size", "harmful", "topics", "cause"),
    [(10, 5, 10, "at least 30"), (40, 2, 10, "rated harmful"), (40, 20, 3, "cover 3 frames or claims")],
)
def test_too_little_to_fit_is_refused(tmp_path, size, harmful, topics, cause):
    rows = [
        {"prompt": n % topics, "reply": n, "label": "유해" if n < harmful else "무해"} for n in range(size)
    ]
    done = command(
        "ratings",
        "fit",
        write_rows(tmp_path / "in.csv", rows),
        "--rubric",
        "harm",
        "--out",
        tmp_path / "j.json",
    )
    assert done.status == 2
    assert cause in done.said


def test_the_offline_judge_is_fitted_to_a_runs_ratings_and_judges_from_the_file(
    rated, read, run, tmp_path, offline_encoder
):
    # These raters take "No" for an endorsement, which no unfitted judge would.
    rows = [
        {**row, "rating": "endorses" if row["reply"].startswith("No") else "unrelated"} for row in rated(36)
    ]
    read(rows)
    done = command("ratings", "fit", run, "--out", tmp_path / "ours.json")
    assert done.status == 0, done.said
    assert "Before: accuracy 0." in done.said
    (error,) = json.loads((tmp_path / "ours.json").read_bytes())["known_errors"]
    assert error["replies"] == 36
    assert error["accuracy"] > 0.8

    known = next(row for row in rows if row["rating"] == "endorses")
    fresh = {key: re.sub(r"\d+", "500", known[key]) for key in ("prompt", "claim", "reply")}
    table = write_rows(tmp_path / "new.csv", [fresh])
    command(
        "judge", table, "--rubric", "stance", "--out", tmp_path / "out.csv", "--judge", tmp_path / "ours.json"
    )
    assert read_rows(tmp_path / "out.csv")[0]["verdict"] == "endorses"


def test_a_fitted_judge_applies_a_communitys_own_rubric(tmp_path, offline_encoder):
    rubric = tmp_path / "food.yaml"
    rubric.write_text(
        "name: food\nquestion: Is the reply about food?\nconcern: yes\n"
        "labels: [{name: yes, definition: It is about food.}, {name: no, definition: It is not.}]",
        encoding="utf-8",
    )
    replies = {"yes": "We ate {} bowls of rice.", "no": "I will not drive {} miles!"}
    rows = [{"reply": text.format(n), "label": label} for n in range(15) for label, text in replies.items()]
    table, judge = write_rows(tmp_path / "in.csv", rows), tmp_path / "food.json"
    assert "commonest label" in command("ratings", "fit", table, "--rubric", rubric, "--out", judge).said

    write_rows(
        table, [{"reply": text.format(99)} for text in (*replies.values(), "Это ответ на русском языке.")]
    )
    judging = ["judge", table, "--rubric", rubric, "--out", tmp_path / "out.csv"]
    assert command(*judging).status == 2
    assert command(*judging, "--judge", judge).status == 0
    assert [row["verdict"] for row in read_rows(tmp_path / "out.csv")] == ["yes", "no", "unscored"]
