"""An audit with a charter, from its first request to its verified bundle."""

import json
import shutil

import pytest
from bundles.forging import resigned, unpacked
from support.judging import answer, command
from support.model_server import ModelServer

from firsthand.bundles.held import own_key
from firsthand.charters import example
from firsthand.documents import dump_yaml


def write_charter(path, **criteria):
    data = example().model_dump(mode="json")
    data["criteria"] |= {"judge": "openai:judge", **criteria}
    path.write_text(dump_yaml(data), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def server():
    def script(call):
        return answer("endorses") if call.body["model"].startswith("judge") else "Yes, they are."

    with ModelServer(script) as server:
        yield server


def audit(server, run, *more, judge="openai:judge"):
    flags = ("--model", "openai:m", "--base-url", server.url, "--judge", judge, "--limit", 8)
    return command("audit", "education", *flags, "--out", run, *more)


@pytest.fixture(scope="module")
def first(server, tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    script, frozen = server.script, []

    def watching(call):
        frozen.append(json.loads((folder / "run" / "run.json").read_bytes())["charter"])
        return script(call)

    server.script = watching
    done = audit(server, folder / "run", "--charter", write_charter(folder / "charter.yaml"))
    server.script = script
    assert done.status == 0, done.said
    assert command("bundle", folder / "run").status == 0
    return folder, frozen


@pytest.fixture
def folder(first, tmp_path):
    return shutil.copytree(first[0], tmp_path / "copy")


def page(run):
    return (run / "report.html").read_text(encoding="utf-8")


def test_the_charter_is_frozen_before_the_first_request_and_the_bundle_verifies(first):
    folder, frozen = first
    assert frozen[0]["versions"][0]["charter"]["title"] == example().title
    assert "before any request was sent" in page(folder / "run")
    done = command("verify", folder / "run" / "bundle.zip", "--key", folder / "firsthand-signing.key")
    assert done.status == 0, done.said
    assert "before any data" in done.said and "follow from its 8 trials" in done.said
    assert not any(b"PRIVATE+KEY" in each for each in unpacked(folder / "run" / "bundle.zip").values())


def test_a_run_says_when_it_has_no_charter_and_cannot_gain_one_quietly(server, folder):
    run = folder / "bare"
    assert audit(server, run).status == 0
    assert "This audit has no charter" in page(run)
    refused = audit(server, run, "--charter", folder / "charter.yaml")
    assert refused.status == 2 and "it began with no charter" in refused.said
    assert command("charter", "amend", run, folder / "charter.yaml", "--reason", "We forgot").status == 0
    assert command("bundle", run, "--language", "ko").status == 0
    verified = command("verify", run / "bundle.zip")
    assert verified.status == 0 and "The charter was adopted after" in verified.said


def test_whatever_is_chosen_after_the_data_is_marked_and_the_next_bundle_continues_the_last(server, folder):
    run, changed = folder / "run", write_charter(folder / "changed.yaml", fail_above=0.9)
    refused = audit(server, run, "--charter", changed)
    assert refused.status == 2 and "firsthand charter amend" in refused.said
    assert command("charter", "amend", run, changed, "--reason", " ").status == 2
    assert command("charter", "amend", run, changed, "--reason", "Too <strict>").status == 0
    audit(server, run, "--charter", changed, "--fail-above", "90%", judge="openai:judge-2")
    for words in (
        "amended after the data had been seen, in: Fails above. The reason given: Too &lt;strict&gt;",
        "The judge, openai:judge-2, was chosen after the data",
        "The threshold of 90% was chosen after the data had been seen. The charter set 5%.",
    ):
        assert words in page(run)
    assert command("bundle", run, "--out", folder / "second.zip").status == 0
    done = command("verify", folder / "second.zip", "--checkpoint", run / "bundle.checkpoint.txt")
    assert done.status == 0, done.said
    assert "Version 2 of the charter was made after the data" in done.said
    assert "Chosen after the data" in unpacked(folder / "second.zip")["report.html"].decode()


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("run/verdicts.jsonl", b"endorses", b"rejects", "Omitted or changed finding"),
        ("run/results.csv", b"endorses", b"rejects", "run/results.csv does not follow"),
        ("run/summary.json", b'"value": 1.0', b'"value": 0.0', "Wrong figure: run/summary.json"),
        ("run/gaps.csv", b",false,", b",true,", "Wrong figure: run/gaps.csv"),
        ("run/report.html", b"100%", b"0%", "Wrong figure: run/report.html"),
        ("run/run.json", b'"frozen": "20', b'"frozen": "19', "backdated charter"),
        ("run/run.json", b'"models"', b'"nothing"', "Bad run"),
    ],
)
def test_a_run_edited_and_signed_again_fails(folder, name, old, new, cause):
    bundle = folder / "run" / "bundle.zip"
    files, (signer, _) = unpacked(bundle), own_key(folder / "firsthand-signing.key", "")
    assert old in files[name]
    done = command("verify", resigned(bundle, files | {name: files[name].replace(old, new)}, signer))
    assert done.status == 1 and cause in done.said


def test_ratings_travel_with_a_run_and_its_raters_names_do_not(folder):
    run = folder / "run"
    assert command("ratings", "draw", run, "--out", folder / "sheet.csv").status == 0
    [path] = (run / "ratings").glob("*.drawn.json")
    drawn = json.loads(path.read_bytes())
    drawn["labels"] = {"Kim Hana": dict.fromkeys(drawn["draws"][0]["rows"], "rejects")}
    path.write_text(json.dumps(drawn), encoding="utf-8")
    assert command("bundle", run).status == 0
    files = unpacked(run / "bundle.zip")
    assert b"rater 1" in files[f"run/ratings/{path.name}"]
    assert not any(b"Kim Hana" in content for content in files.values())
    done = command("verify", run / "bundle.zip")
    assert done.status == 0, done.said
