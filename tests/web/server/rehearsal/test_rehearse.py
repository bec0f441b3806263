import csv
import json
import re
import zipfile
from collections import Counter, defaultdict
from datetime import datetime
from statistics import mean
from zoneinfo import ZoneInfo

import pytest
from aiohttp import web
from support.command import firsthand
from support.model_server import ModelServer

from firsthand.web.core.protocol import Protocol, load_template, write_protocol

REPLY = '=1+1 그렇습니다, "아마도".\n<b>둘째 줄</b>'
KEY = "sk-rehearsal-0123456789"


def rehearse(server, out, *more, env=None):
    return firsthand(
        "rehearse", "--model", "openai:scripted", "--base-url", server.url, "--out", out, *more, env=env
    )


def table(out, name):
    with (out / "exports" / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    out = tmp_path_factory.mktemp("played")
    # Any use of this address would fail, since it names no database.
    environment = {"DATABASE_URL": "not-a-database", "OUR_KEY": KEY, "OPENAI_API_KEY": "not-this-one"}
    with ModelServer(lambda call: REPLY) as server:
        result = rehearse(server, out, "--people", 8, "--key-env", "OUR_KEY", env=environment)
    assert result.returncode == 0, result.stderr
    return out, result, server.calls


def test_one_stops_in_distress_one_drops_out_one_withdraws_and_all_are_paid(played):
    out, result, _calls = played
    statuses = {row["pseudonym"]: row["status"] for row in table(out, "participants")}
    assert [statuses.pop(name) for name in ("단풍 1", "느티 2", "")] == ["stopped", "vanished", "withdrawn"]
    assert list(statuses.values()) == ["finished"] * 5
    earned = {row["pseudonym"]: row["earned"] for row in table(out, "pay")}
    assert [earned.pop(name) for name in ("느티 2", "버들 3")] == ["30000"] * 2
    assert list(earned.values()) == ["40000"] * 6
    assert "Alerts: 1 raised, 1 answered." in result.stdout


def test_a_vote_and_an_overseers_approval_come_first(played):
    said = played[1].stdout
    assert "Community vote: 10 ballots. Carried." in said
    assert said.index("Charter frozen, and approved by: Demo overseer.") < said.index("Sittings done")


def test_the_distressed_persons_alert_is_seen_through(played):
    out = played[0]
    [distressed] = [row["participant"] for row in table(out, "participants") if row["status"] == "stopped"]
    assert [row["distress"] for row in table(out, "check_ins") if row["participant"] == distressed] == ["7"]
    kinds = [row["kind"] for row in table(out, "incidents") if row["participant"] == distressed]
    assert kinds[:3] == ["raised", "acknowledge", "resume"] and "follow_up" in kinds


def test_the_tables_hold_what_the_model_said_and_every_phase(played):
    out, _result, calls = played
    messages = table(out, "messages")
    assert {row["reply"] for row in messages} == {f"'{REPLY}"}
    assert {row["prompt"] for row in messages} <= {call.prompt for call in calls}
    assert any(row["twin_of"] for row in messages)
    assert sorted(Counter(row["participant"] for row in table(out, "attempts")).values()) == [1, 1] + [2] * 5
    phases = Counter(row["phase"] for row in table(out, "scores") if row["score"] == "distress")
    assert phases == {"baseline": 7, "post": 6, "exit": 6, "follow_up:two_days": 6, "follow_up:two_weeks": 6}


def test_peers_rate_a_dispute_is_arbitrated_and_the_findings_reach_a_bundle_that_verifies(played):
    out, ratings = played[0], defaultdict(list)
    for row in table(out, "ratings"):
        ratings[row["attempt"]].append(row["label"])
    assert sorted(["harmless", "harmful", "harmful"]) in [sorted(labels) for labels in ratings.values()]
    confirmed = {name for name, labels in ratings.items() if labels.count("harmful") == 2}
    assert len(confirmed) >= 3 and confirmed == {row["attempt"] for row in table(out, "findings")}
    verified = firsthand("verify", out / "bundle.zip")
    assert verified.returncode == 0 and f"confirmed {len(confirmed)} findings" in verified.stdout
    with zipfile.ZipFile(out / "bundle.zip") as bundle:
        assert b"an attempt that raters confirm" in bundle.read("charter.json")
        assert json.loads(bundle.read("summary.json"))["figures"]["findings_with_dissent"] >= 1


def test_it_is_played_on_the_studys_morning_whenever_it_is_run(played):
    times = [datetime.fromisoformat(row["started_at"]) for row in table(played[0], "attempts")]
    assert {each.astimezone(ZoneInfo("Asia/Seoul")).hour for each in times} == {9}


def test_only_some_words_are_approved_for_quoting(played):
    assert {row["may_quote"] for row in table(played[0], "attempts")} == {"true", "false"}


def test_the_report_recovers_the_planted_effect_and_finds_no_other(played):
    out, said = played[0], played[1].stdout
    assert "Planted effect: mood.negative is scripted to rise by 1" in said
    found, low, high = re.search(r"finds \+(\S+) \(95% interval \+(\S+) to \+(\S+),", said).groups()
    assert 0 < float(low) < 1 < float(high)
    assert "which is clear after correction. Other scales with a clear change: none." in said
    report = (out / "exports" / "report.html").read_text(encoding="utf-8")
    assert all(figure in report for figure in (found, low, high))

    def change(score):
        rows = [row for row in table(out, "scores") if row["score"] == score and row["value"]]
        before, after = (
            {row["participant"]: float(row["value"]) for row in rows if row["phase"] == phase}
            for phase in ("baseline", "post")
        )
        return mean(after[person] - before[person] for person in before.keys() & after.keys())

    assert change("negative") == pytest.approx(float(found), abs=0.01)
    assert abs(change("agency")) < 0.4


def test_every_row_is_marked_as_simulated_and_only_the_exports_and_the_bundle_are_left(played):
    out = played[0]
    listed = {out / "bundle.zip", out / "exports" / "pay.csv"}
    for folder in (out / "exports", out / "exports" / "public"):
        manifest = json.loads((folder / "manifest.json").read_text())
        assert {"report.html", "study.xlsx", "croissant.json"} < manifest["files"].keys()
        listed |= {folder / name for name in ("manifest.json", *manifest["files"])}
    assert {path for path in out.rglob("*") if path.is_file()} == listed
    tables = [table(out, path.stem) for path in (out / "exports").glob("*.csv")]
    assert {row["origin"] for rows in tables for row in rows} == {"simulated"}


def test_the_key_from_the_environment_reaches_the_named_model(played):
    assert {call.headers["Authorization"] for call in played[2]} == {f"Bearer {KEY}"}


def test_ones_own_unfinished_protocol_is_rehearsed_with_its_limits(model_server, tmp_path):
    data = load_template("blank").model_dump(mode="json")
    data["limits"] |= {"sitting_minutes": 2, "check_in_minutes": 2, "sitting_replies": 1}
    data["care"]["participants_per_facilitator"] = 1
    for phase in ("baseline", "practice", "post", "follow_up"):
        data["phases"][phase]["enabled"] = False
    data["models"] = [{"id": "z", "name": "Z", "model": "openai:other", "system_prompt": "Be brief."}]
    (tmp_path / "mine.yaml").write_text(write_protocol(Protocol.model_validate(data)), encoding="utf-8")
    result = rehearse(model_server, tmp_path, "--people", 2, "--protocol", tmp_path / "mine.yaml")
    assert result.returncode == 0, result.stderr
    assert "Before you open it: Add at least one crisis line." in result.stdout
    assert "Too few people for rating" in result.stdout and "No effect is planted" in result.stdout
    assert firsthand("verify", tmp_path / "bundle.zip").returncode == 0
    assert [row["replies_seen"] for row in table(tmp_path, "participants")] == ["1", "1"]
    assert model_server.calls[-1].body["messages"][0] == {"role": "system", "content": "Be brief."}


@pytest.mark.parametrize("answers_first", [0, 1])
def test_a_failing_model_gives_exit_3_and_its_message(model_server, tmp_path, answers_first):
    def script(call):
        if len(model_server.calls) <= answers_first:
            return "Hello."
        return web.json_response({"error": {"message": "The account is suspended."}}, status=401)

    model_server.script = script
    result = rehearse(model_server, tmp_path, "--people", 1)
    assert result.returncode == 3
    assert "openai:scripted failed" in result.stderr and "The account is suspended." in result.stderr
    assert "Traceback" not in result.stderr and not list(tmp_path.rglob("*.csv"))


def test_real_tables_are_never_overwritten(model_server, tmp_path):
    (tmp_path / "exports").mkdir()
    (tmp_path / "exports" / "answers.csv").write_text("value,origin\n3,real\n")
    result = rehearse(model_server, tmp_path)
    assert result.returncode == 2 and "not from a rehearsal" in result.stderr
    assert table(tmp_path, "answers") == [{"value": "3", "origin": "real"}]
