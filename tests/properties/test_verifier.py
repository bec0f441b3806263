"""Bundles that the product made, changed by a stranger, or by a publisher who then signs everything again."""

import json
from functools import cache

import pytest
from bundles.forging import OPERATOR, pack, resigned, unpacked
from hypothesis import given, settings
from properties.damage import RANDOMS, changed, spliced
from released.reading import FIXTURES, VERSIONS

from firsthand.bundles.verifying import verify
from firsthand.errors import FirsthandError
from firsthand.ledger.entries import read_line
from firsthand.ledger.merkle import Tree
from firsthand.ledger.notes import Checkpoint


@cache
def files_of(kind):
    return unpacked(FIXTURES / VERSIONS[-1] / f"{kind}-bundle.zip")


def spoiled(name, content, random):
    if name.endswith(".json"):
        return json.dumps(changed(json.loads(content), random)).encode()
    if not name.endswith(".jsonl"):
        return spliced(content, random)
    lines = content.splitlines(keepends=True)
    at = random.choice([at for at, line in enumerate(lines) if not line.startswith(b'{"erased"')])
    record = json.loads(lines[at])
    if "entry" in record:
        entry = json.dumps(changed(record["entry"], random)).encode()
        lines[at] = b'{"key":"%s","entry":%s}\n' % (record["key"].encode(), entry)
    else:
        lines[at] = json.dumps(changed(record, random)).encode() + b"\n"
    return b"".join(lines)


def taken_over(path, files):
    """The bundle under a new key, with a checkpoint that fits its ledger, and no overseer's."""
    manifest = json.loads(files["manifest.json"]) | {"key": str(OPERATOR.verifier)}
    lines = [line for line in files["ledger.jsonl"].splitlines(keepends=True) if b'"cosigner"' not in line]
    tree = Tree(read_line(line)[0] for line in lines)
    note = OPERATOR.sign(str(Checkpoint(manifest["origin"], tree.size, tree.root)))
    kept = {name: content for name, content in files.items() if not name.startswith("checkpoints/")}
    return resigned(
        path,
        kept
        | {
            "ledger.jsonl": b"".join(lines),
            "manifest.json": json.dumps(manifest),
            "checkpoint.txt": str(note).encode(),
        },
    )


def verifies(path):
    try:
        return verify(path).passed
    except FirsthandError:
        return False


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("verifier") / "bundle.zip"


@pytest.mark.parametrize("kind", ["study", "run"])
def test_a_bundle_that_is_only_signed_again_verifies_so_the_changes_below_get_past_the_signature(path, kind):
    assert verify(taken_over(path, files_of(kind))).failures == []


@given(RANDOMS)
def test_any_change_to_a_file_by_a_stranger_is_caught(path, random):
    files = files_of("study")
    name = random.choice([name for name in files if files[name]])
    content = spliced(files[name], random)
    assert verifies(pack(path, files | {name: content})) == (content == files[name])


@given(RANDOMS)
def test_nothing_that_a_studys_publisher_signs_crashes_the_verifier_or_changes_a_figure_unseen(path, random):
    files = files_of("study")
    name = random.choice(
        [name for name in files if files[name] and ".json" in name and "manifest" not in name]
    )
    content = spoiled(name, files[name], random)
    if verifies(taken_over(path, files | {name: content})) and name == "summary.json":
        assert json.loads(content)["figures"] == json.loads(files[name])["figures"]


@settings(max_examples=12)
@given(RANDOMS)
def test_a_changed_reply_or_verdict_is_caught_though_the_publisher_signs_it(path, random):
    files = files_of("run")
    name = random.choice(["run/trials.jsonl", "run/replies.jsonl", "run/verdicts.jsonl"])
    content = spoiled(name, files[name], random)
    before, after = (
        [json.dumps(json.loads(line)) for line in each.splitlines()] for each in (files[name], content)
    )
    assert verifies(taken_over(path, files | {name: content})) == (before == after)
