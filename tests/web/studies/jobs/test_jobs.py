import os
from datetime import timedelta

import pytest
from django.db import transaction
from django.db.models.functions import Now
from web.harness.jobs import drain

from firsthand.errors import BadInput
from firsthand.web.studies.jobs import files, performing, scratch
from firsthand.web.studies.jobs.models import Job, Key, Piece
from firsthand.web.studies.jobs.tasks import enqueue, enqueue_many, enqueue_once, task

pytestmark = pytest.mark.django_db
seen = []


@pytest.fixture(autouse=True)
def nothing_seen():
    seen.clear()


def note_failure(reason, number):
    seen.append(reason)


@task("tests.note", on_failure=note_failure)
def note(number):
    seen.append(number)
    if number == "bad":
        raise BadInput("The file is empty.")
    if number == "broken":
        raise RuntimeError("what a participant wrote")


def test_jobs_run_in_the_order_of_their_places_and_are_then_deleted():
    enqueue_many(note, [(2, {"number": 1}), (0, {"number": 2}), (0, {"number": 3})])
    drain()
    assert seen == [2, 3, 1]
    assert not Job.objects.exists()


def test_a_job_of_a_transaction_that_failed_never_runs():
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        enqueue(note, number=1)
        raise ZeroDivisionError
    assert drain() == 0


def test_a_job_that_is_waiting_already_is_not_added_again():
    for number in (1, 1, 2):
        enqueue_once(note, number=number)
    drain()
    assert seen == [1, 2]


@pytest.mark.parametrize("value", [{"text": "hello"}, ["a"], "word " * 30])
def test_a_job_carries_only_ids(value):
    with pytest.raises(TypeError, match="ids only"):
        enqueue(note, number=value)


def test_bad_input_is_given_up_at_once_with_its_message():
    enqueue(note, number="bad")
    drain()
    assert seen == ["bad", "The file is empty."]
    assert Job.objects.get().state == "failed"


def test_another_error_is_tried_again_and_its_message_is_never_shown():
    enqueue(note, number="broken")
    drain(raising=False)
    assert seen[:-1] == ["broken"] * performing.MOST_TRIES
    assert "failed several times" in seen[-1]


def test_only_a_job_whose_hold_has_lapsed_is_taken_for_stalled():
    for number, seconds, tries in ((1, -1, 1), (2, 60, 1), (3, -1, performing.MOST_TRIES)):
        Job.objects.filter(pk=enqueue(note, number=number).pk).update(
            state="running", holder="gone", held_until=Now() + timedelta(seconds=seconds), tries=tries
        )
    performing.retry_stalled()
    assert list(Job.objects.order_by("pk").values_list("state", flat=True)) == [
        "waiting",
        "running",
        "failed",
    ]
    assert "run out of memory" in seen[0]


@pytest.mark.parametrize("size", [0, 2**20, 2**20 + 1])
def test_a_file_reads_back_whole_until_it_is_deleted(study, size):
    content = os.urandom(size)
    file = files.store(study, "a.bin", content)
    assert files.read(file) == content
    assert not any(content[:32] in bytes(piece.content) for piece in Piece.objects.all())
    files.delete(file)
    assert not Piece.objects.exists() and not Key.objects.exists()
    with pytest.raises(files.FileDeleted):
        files.read(file)


def test_a_scratch_folder_is_removed_only_once_nobody_holds_it(tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    abandoned = tmp_path / "firsthand-scratch-killed" / "files"
    abandoned.mkdir(parents=True)
    with scratch.folder() as held:
        for each in (held, abandoned):
            os.utime(each, (0, 0))
        scratch.remove_abandoned()
        assert held.exists() and not abandoned.parent.exists()
    assert not list(tmp_path.iterdir())
