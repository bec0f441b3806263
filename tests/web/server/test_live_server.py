"""The real server, on the tests' database."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from web.harness.cast import WORDS
from web.harness.visitor import Visitor

from firsthand.web.core import clock
from firsthand.web.studies import people
from firsthand.web.studies.locks import locked
from firsthand.web.studies.models import Keys, Participant, ProtocolVersion


def eventually(check, seconds=30):
    deadline = time.monotonic() + seconds
    while not check():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_pages_files_and_errors_carry_a_strict_policy(server):
    visitor = Visitor(server.url)
    for path, status in (("/", 200), ("/static/core/page.js", 200), ("/nowhere", 404), ("/sign-out/", 405)):
        answer = visitor.send(path)
        policy = answer.headers["Content-Security-Policy"]
        assert (answer.status, answer.headers["X-Content-Type-Options"]) == (status, "nosniff")
        assert "default-src 'none'" in policy and "unsafe" not in policy and answer.text
    assert visitor.send("/static/%2e%2e/settings.py").status == 404
    assert visitor.send("/", headers={"Host": "elsewhere.test"}).status == 400
    assert json.loads(visitor.send("/health").text) == {"status": "ok"}


def test_odd_addresses_are_not_found_and_an_unchanged_file_is_not_sent_again(server):
    visitor = Visitor(server.url)
    for path in ("/%ED%95%9C%EA%B8%80/?q=%ff", "/%ff/", "/static/%ff", "/static/core/"):
        assert visitor.send(path).status == 404
    first = visitor.send("/static/core/page.js")
    assert "javascript" in first.headers["Content-Type"]
    assert (
        visitor.send("/static/core/page.js", headers={"If-None-Match": first.headers["ETag"]}).status == 304
    )


@pytest.mark.parametrize(
    ("kind", "limit"),
    [
        ("application/json", 1),
        ("application/x-www-form-urlencoded", 1),
        ("multipart/form-data; boundary=x", 6),
    ],
)
def test_a_body_over_the_limit_is_refused_with_the_limit_even_without_a_length(server, kind, limit):
    pieces = [b"a" * 2**20] * limit + [b"a"]
    for body in (b"".join(pieces), iter(pieces)):
        answer = Visitor(server.url).send("/join/", body, {"Content-Type": kind})
        assert answer.status == 413 and f"The limit is {limit} MB" in answer.text


def test_a_crash_logs_where_it_happened_but_no_text_or_code(server, participant):
    # pydantic quotes the value that it refuses.
    ProtocolVersion.objects.update(data={"title": ["what happened to me"]})
    answer = Visitor(server.url).send(f"/join/{participant.code}/")
    assert answer.status == 500 and "Something went wrong" in answer.text and "Traceback" not in answer.text
    assert "500 at /join/<code>/" in server.output and "ValidationError" in server.output
    assert "what happened" not in server.output and participant.code not in server.output


def test_devices_that_join_at_once_with_one_code_are_one_person(server, study):
    [card] = people.make_join_codes(study, 1)
    with ThreadPoolExecutor(6) as pool:
        answers = list(
            pool.map(lambda _: Visitor(server.url).submit("/join/", code=card.code, words=WORDS), range(6))
        )
    assert {answer.status for answer in answers} == {200}
    assert Participant.objects.count() == 1


def test_changes_under_the_lock_take_turns(transactional_db, participant):
    def add_one(_):
        with locked(participant.pk) as fresh:
            time.sleep(0.01)
            fresh.link_series += 1
            fresh.save(update_fields=["link_series"])
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add_one, range(12)))
    assert Participant.objects.get().link_series == 12


def test_the_server_enforces_retention_by_itself(server, study, participant):
    study.keep_data_until = clock.now().date() - timedelta(days=1)
    study.save()
    server.kill()
    server.start()
    eventually(lambda: not Keys.objects.exists())


def test_the_server_recovers_from_a_restart_of_postgresql(server, cluster):
    if cluster is None:
        pytest.skip("SQLite has no server to restart")
    visitor = Visitor(server.url)
    cluster.control("stop")
    try:
        assert visitor.send("/health/").status == 503
    finally:
        cluster.control("start")
        connection.close()
    eventually(lambda: all(visitor.send("/health/").status == 200 for _ in range(20)))
