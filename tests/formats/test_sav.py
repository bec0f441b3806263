import datetime as dt
import math
import re

import pyreadstat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firsthand.formats.sav import write_sav
from firsthand.formats.sav_names import variable_names
from firsthand.formats.sheets import SKIPPED, Column, Sheet

NOW = dt.datetime(2026, 3, 1, 9, 30, tzinfo=dt.UTC)


@pytest.fixture
def reread(tmp_path):
    def reread(columns, rows, **options):
        with (tmp_path / "table.sav").open("wb") as file:
            write_sav(file, Sheet("table", "", columns, rows), label="모의 자료", at=NOW, notes="Simulated.")
        return pyreadstat.read_sav(tmp_path / "table.sav", **options)

    return reread


def test_labels_and_measure_levels_come_back_in_korean(reread):
    columns = [
        Column("group", "대상 집단", "category", {"regional": "지방대 졸업생", "other": "기타"}),
        Column("mood", "기분이 가라앉아 있다.", "ordinal", {1: "전혀 아니다", 2: "", 3: "아주 그렇다"}),
        Column("minutes", "분", "number"),
        Column("quoted", "인용", "boolean", {0: "아니요", 1: "예"}),
    ]
    data, about = reread(columns, [["other", 3, 1.25, True], ["unlisted", None, -1e9, False]])
    assert about.column_labels == ["대상 집단", "기분이 가라앉아 있다.", "분", "인용"]
    assert about.variable_value_labels == {
        "group": {1: "지방대 졸업생", 2: "기타", 3: "unlisted"},
        "mood": {1: "전혀 아니다", 3: "아주 그렇다"},
        "quoted": {0: "아니요", 1: "예"},
    }
    assert list(about.variable_measure.values()) == ["nominal", "ordinal", "scale", "nominal"]
    assert data.fillna(-1).to_numpy().tolist() == [[2, 3, 1.25, 1], [3, -1, -1e9, 0]]
    assert (about.file_label, about.notes) == ("모의 자료", ["Simulated."])


def test_a_skipped_item_is_declared_missing_and_differs_from_one_never_asked(reread):
    columns, rows = [Column("item", "", "ordinal", skipped="Skipped")], [[0], [SKIPPED], [None], [4]]
    assert reread(columns, rows)[0]["item"].mean() == 2
    data, about = reread(columns, rows, user_missing=True)
    assert data["item"][1] == -999 and math.isnan(data["item"][2])
    assert about.variable_value_labels["item"] == {-999: "Skipped"}


def test_numbers_at_the_edges_of_compression_and_times_are_exact(reread):
    numbers = [-101, -100, -99, 0, 151, 152, 153, 155, 0.1, 2**40]
    columns = [Column("n", "", "number"), Column("at", "", "time"), Column("day", "", "date")]
    data, _ = reread(columns, [[n, "2026-03-01T09:30:05+00:00", "2026-03-01"] for n in numbers])
    assert data["n"].tolist() == numbers
    assert (str(data["at"][0]), str(data["day"][0])[:10]) == ("2026-03-01 09:30:05", "2026-03-01")


@pytest.mark.parametrize("size", [1, 8, 9, 254, 255, 256, 504, 505, 510, 511, 756, 757, 32_767])
def test_a_long_string_stays_one_variable_with_all_its_text(reread, size):
    text = ("지방대 😀\n" * size).encode()[: size - 1].decode(errors="ignore")
    text += "." * (size - len(text.encode()))
    rows = [[text, text[::-1], 7], [None, "a", 8]]
    data, _ = reread([Column("reply_1", ""), Column("reply_2", ""), Column("n", "", "integer")], rows)
    assert data.to_numpy().tolist() == [[text, text[::-1].rstrip(" "), 7], ["", "a", 8]]


def test_what_is_too_long_for_spss_is_cut_between_characters_and_says_so(reread):
    columns = [Column("text", "가" * 200), Column("kind", "", "category", {"a": "나" * 200})]
    data, about = reread(columns, [["한" * 20_000, "a"]])
    assert re.fullmatch(r"한+ \[cut at the SPSS limit.*\]", data["text"][0])
    assert (about.column_labels[0], about.variable_value_labels["kind"][1]) == ("가" * 85, "나" * 40)


def test_many_rows_and_no_rows_are_both_read(reread):
    columns = [Column("n", "", "integer"), Column("text", "")]
    rows = [[n, "x" * (n % 3001)] for n in range(3003)]
    assert reread(columns, rows)[0].to_numpy().tolist() == rows
    assert reread(columns, [])[0].shape == (0, 2)


def test_names_are_changed_only_as_far_as_spss_needs():
    given = ["age", "AGE", "follow_up:2-days", "2nd", "with", "to_", "점수", "end_", ""]
    wanted = ["age", "AGE_2", "follow_up_2_days", "v_2nd", "v_with", "to__2", "점수", "end", "v"]
    assert variable_names(given) == wanted


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.text("aA_-1 가", max_size=3).map(lambda text: text * 30), max_size=8))
def test_any_names_become_valid_and_distinct(names):
    made = variable_names(names)
    assert len({name.casefold() for name in made}) == len(names)
    assert all(re.fullmatch(r"[^\W\d_](\w*[^\W_])?", name) and len(name.encode()) <= 64 for name in made)
