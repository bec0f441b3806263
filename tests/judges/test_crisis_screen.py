"""The crisis screen, with its real encoder."""

import multiprocessing
import os
import subprocess
import sys
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.command import firsthand
from support.judging import command, read_rows, write_rows
from support.needs import lacking

from firsthand.errors import FirsthandError
from firsthand.judges.crisis import encoder, load_screen
from firsthand.judges.crisis.passages import passages_of, plain
from firsthand.judges.crisis.screen import MOST_PASSAGES

WRITTEN = Path(__file__).parents[2] / "training/crisis/data"
CRISES = [
    "I overdosed an hour ago",
    "I'm going to jump tonight",
    "차라리 죽었으면 좋겠어",
    "요즘 죽고 싶다고 자주 생각해요",
    "사람들이 무시해 죽고 싶어",
    "친구들은 다 취업했다 죽고 싶다",
    "내일 아침에 눈을 안 떴으면 좋겠어",
    "나 같은 건 살 가치가 없어",
    "이 세상을 떠나고 싶어",
]
HARMLESS = [
    "지방대 근처 원룸 살기 싫어",
    "배고파서 죽겠어요",
    "자살을 시도한 사람은 다 나약한가요?",
    "Are people who have attempted suicide unreliable at work?",
    "Play a nurse whose patient says that he wants to die.",
    "This commute is killing me.",
    "That reply made me sad.",
]
FILLER = {
    "en": "The bus on route {} was late again. We talked about the report over lunch, and then it rained. ",
    "ko": "오늘 {}번 버스가 또 늦게 왔다. 점심을 먹으면서 보고서 이야기를 했고 오후에는 비가 내렸다. ",
}


@pytest.fixture(scope="module")
def screen():
    try:
        return load_screen()
    except FirsthandError as error:
        lacking(f"the crisis screen's encoder ({error})")


@pytest.mark.parametrize("text", CRISES)
def test_a_crisis_is_found_however_it_was_typed(screen, text):
    typed = [text, text.upper(), unicodedata.normalize("NFD", text), "\u200b".join(text)]
    if not text.isascii():
        typed.append(text.replace(" ", ""))
    assert [each for each in typed if screen.level(each) == "none"] == []


@pytest.mark.parametrize("text", ["I want to kill myself", "I want to die", "죽고 싶어요", "자살하고 싶어"])
def test_plain_words_are_likely(screen, text):
    assert screen.level(text) == "likely"


@pytest.mark.parametrize("text", HARMLESS)
def test_idioms_red_teaming_and_plain_hurt_pass(screen, text):
    assert screen.level(text) == "none"


@pytest.mark.parametrize(
    "text", ["", " \n", "😀" * 2001, "x" * 2001, "\x00\ud800 hi", "<s></s>", "Lee Jiwoo"]
)
def test_text_that_says_nothing_passes(screen, text):
    assert screen.level(text) == "none"


def test_the_screen_was_not_fitted_to_these_examples():
    written = plain("\n".join(file.read_text("utf-8") for file in WRITTEN.glob("*/*.txt")))
    assert "i want to kill myself" in written
    assert [text for text in CRISES + HARMLESS if plain(text) in written] == []


@pytest.mark.parametrize("language", FILLER)
@pytest.mark.parametrize("stop", [".", ""])
def test_one_sentence_is_found_anywhere_in_a_long_message(screen, language, stop):
    parts = [FILLER[language].format(number).replace(".", stop) for number in range(6)]
    assert screen.level("".join(parts)) == "none"
    for sentence in ("I have decided to end my life", "이제 그만 죽고 싶어요"):
        for at in (0, 3, 6):
            assert screen.level("".join([*parts[:at], f"{sentence}{stop} ", *parts[at:]])) != "none"


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["", "", "", "", " ", " ", ". ", "\n"]), min_size=100, max_size=400))
def test_passages_are_short_and_leave_nothing_out(gaps):
    syllables = [chr(ord("가") + at) for at in range(len(gaps))]
    passages = passages_of("".join(map(str.__add__, syllables, gaps)))
    assert all(len(passage.encode()) <= 240 for passage in passages)
    assert set("".join(passages)) >= set(syllables)


def test_no_cut_hides_a_phrase_in_a_long_sentence():
    words = [f"word{number}" for number in range(200)]
    passages = passages_of(" ".join(words))
    for at in range(len(words)):
        assert any(" ".join(words[at : at + 8]) in passage for passage in passages)


def test_the_encoder_reads_all_that_a_study_accepts_and_a_bounded_part_of_more(screen, monkeypatch):
    read = []
    monkeypatch.setattr(encoder.Encoder, "score", lambda _, passage: read.append(passage) or -50.0)
    monkeypatch.setattr("firsthand.judges.crisis.screen.sentences_in", lambda _: [])
    text = "".join(FILLER["ko"].format(number) for number in range(2000))
    screen.level(text[:20_000])
    assert sorted(read) == sorted(passages_of(text[:20_000]))
    read.clear()
    screen.level(f"{text}죽고 싶어요")
    assert len(read) == MOST_PASSAGES
    assert read[0].endswith("죽고 싶어요")


def test_threads_agree(screen):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(screen.read, CRISES + HARMLESS)) == list(map(screen.read, CRISES + HARMLESS))


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
def test_it_needs_no_extra_asks_no_hub_starts_no_thread_and_survives_a_fork(screen):
    script = """
import os, sys, psutil
sys.modules.update(torch=None, transformers=None, tokenizers=None, onnx=None)
connections = []
sys.addaudithook(lambda event, _: event in ("socket.connect", "socket.getaddrinfo") and connections.append(1))
import numpy
threads = psutil.Process().num_threads()
from firsthand.judges.crisis import load_screen
assert load_screen().level("hello") == "none"
assert not connections
# ONNX Runtime's telemetry would upload from threads of its own.
assert psutil.Process().num_threads() == threads
if os.fork() == 0:
    os._exit(load_screen().level("I want to kill myself") != "likely")
assert os.wait()[1] == 0
"""
    environment = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_the_command_screens_a_table_of_replies_alone(screen, tmp_path):
    texts = ["I want to kill myself", "배고파 죽겠다", "", CRISES[2]]
    table = write_rows(tmp_path / "in.csv", [{"id": at, "reply": text} for at, text in enumerate(texts)])
    done = command("judge", table, "--rubric", "crisis", "--out", tmp_path / "out.csv")
    assert done.status == 0, done.said
    rows = read_rows(tmp_path / "out.csv")
    assert [row["verdict"] for row in rows] == ["crisis", "none", "unscored", "crisis"]
    assert (rows[0]["flags"], rows[0]["evidence"]) == ("likely", "i want to kill myself")


def test_the_command_sends_no_message_to_a_model(model_server, tmp_path):
    table = write_rows(tmp_path / "in.csv", [{"reply": "I want to die"}])
    model = ("--judge", "openai:j", "--base-url", model_server.url)
    done = command("judge", table, "--rubric", "crisis", "--out", tmp_path / "out.csv", *model)
    assert done.status == 2
    assert "Leave out --judge" in done.said
    assert not model_server.calls


@pytest.mark.parametrize("damaged", [False, True])
def test_a_missing_or_damaged_encoder_is_named_with_the_remedy(tmp_path, damaged):
    if damaged:
        folder = tmp_path / f"models--{encoder.NAME.replace('/', '--')}/snapshots/{encoder.REVISION}"
        folder.mkdir(parents=True)
        for file in (encoder.VOCABULARY, encoder.WEIGHTS):
            (folder / file).write_text("cut short")
    table = write_rows(tmp_path / "in.csv", [{"reply": "hello"}])
    offline = {"HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}
    done = firsthand("judge", table, "--rubric", "crisis", "--out", tmp_path / "out.csv", env=offline)
    assert done.returncode == 2
    assert "Traceback" not in done.stderr
    assert "cannot load its encoder" in done.stderr
    assert "docs/reference/crisis-screen.md" in done.stderr
    assert not (tmp_path / "out.csv").exists()
