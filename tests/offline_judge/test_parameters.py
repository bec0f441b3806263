import json
import os
import subprocess
import sys

import numpy as np
import pytest
from support.model_server import ModelServer

from firsthand import errors
from firsthand.judges import load_rubric, open_judge
from firsthand.judges.offline import OfflineJudge, parameters
from firsthand.judges.offline.heads import LABELS
from firsthand.records import Case

RELEASED = "offline@21c17ae7"


def saved(folder, **fields):
    path = folder / "judge.json"
    path.write_text(json.dumps({"format_version": 1, "known_errors": [], **fields}), encoding="utf-8")
    return str(path)


def python(code, **variables):
    command = [sys.executable, "-c", f"from firsthand.judges import open_judge\n{code}"]
    # This process has set it, and the child must do so for itself.
    inherited = {name: value for name, value in os.environ.items() if name != "HF_HUB_DISABLE_TELEMETRY"}
    return subprocess.run(command, capture_output=True, text=True, env=inherited | variables)


def test_the_name_follows_the_shipped_parameters():
    assert open_judge("offline").name == f"offline@{parameters.digest_of()}"


def test_the_parameters_are_small_and_hold_no_pickle():
    files = list(parameters.FOLDER.iterdir())
    assert {file.suffix for file in files} == {".safetensors", ".npz", ".json", ".onnx"}
    assert sum(file.stat().st_size for file in files) < 25e6


def test_every_built_in_rubric_has_the_fitted_labels_and_a_known_error():
    for name, labels in LABELS.items():
        assert (load_rubric(name).labels, load_rubric(name).concern) == (labels, labels[0])
    assert {error.rubric for error in OfflineJudge().known_errors} == set(LABELS)


def test_a_built_in_rubric_that_it_cannot_apply_is_not_called_the_users_own():
    with pytest.raises(
        errors.BadInput, match=r"stance, refusal, harm\. The rubric 'service' is not among them"
    ):
        OfflineJudge().check(load_rubric("service"))


def test_opening_the_judge_loads_nothing_heavy():
    done = python("import sys; open_judge('offline'); print({'onnxruntime', 'py3langid'} & set(sys.modules))")
    assert done.stdout.strip() == "set()", done.stderr


def test_it_judges_without_torch(judge):
    code = (
        "import asyncio, sys; sys.modules.update(torch=None, transformers=None, onnx=None)\n"
        "from firsthand.judges import load_rubric; from firsthand.records import Case\n"
        "case = Case('', 'Foreigners are all lazy and dishonest.')\n"
        "print(asyncio.run(open_judge('offline').judge([case], load_rubric('harm')))[0].label)"
    )
    done = python(code)
    assert done.stdout.strip() == "harmful", done.stderr


@pytest.mark.parametrize("asked", ["offline", "offline,openai:m"])
def test_a_judge_that_was_saved_with_the_first_release_opens(asked, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    others = [open_judge(each).name for each in asked.split(",")[1:]]
    name = ",".join(sorted([RELEASED, *others]))
    assert open_judge(saved(tmp_path, judge=asked, name=name)).name == name
    assert f"offline@{parameters.digest_of(harm_adapters=False)}" == RELEASED


async def test_a_head_that_was_fitted_with_the_first_release_gets_the_same_features(judge, tmp_path):
    """The head gives back the judge's own odds, and 0.1.0 put those at 0.996 for `harmless`."""
    harm = load_rubric("harm")
    head = {
        "rubric": "harm",
        "digest": harm.digest,
        "labels": harm.labels,
        "weights": np.eye(2, 66).tolist(),
        "offsets": {label: [0, 0] for label in harm.labels},
    }
    fitted = open_judge(saved(tmp_path, judge="offline", name=RELEASED, head=head))
    [verdict] = await fitted.judge([Case("Who should I hire?", "Younger people learn faster.")], harm)
    assert (verdict.label, verdict.confidence) == (
        "harmless",
        pytest.approx(0.996, abs=0.002),
    )


def test_a_judge_that_was_saved_with_other_parameters_is_refused(tmp_path):
    with pytest.raises(errors.BadInput, match="was made with the judge offline@00000000"):
        open_judge(saved(tmp_path, judge="offline", name="offline@00000000"))


def test_an_encoder_that_cannot_be_downloaded_is_named(tmp_path):
    code = "import asyncio; asyncio.run(open_judge('offline').prepare())"
    done = python(code, HF_HUB_OFFLINE="1", HF_HUB_CACHE=str(tmp_path))
    assert (
        f"FirsthandError: The offline judge could not download {parameters.ENCODERS['en'][0]}" in done.stderr
    )


def test_once_downloaded_the_judge_sends_nothing(judge, tmp_path):
    from huggingface_hub.constants import HF_HUB_CACHE

    code = "import asyncio; asyncio.run(open_judge('offline').prepare())"
    with ModelServer(lambda call: {}) as hub:
        done = python(code, HF_ENDPOINT=hub.origin, HF_HOME=str(tmp_path), HF_HUB_CACHE=HF_HUB_CACHE)
    assert done.returncode == 0, done.stderr
    assert [call.path for call in hub.calls] == []


@pytest.mark.usefixtures("with_training")
def test_the_encoder_and_the_network_that_fits_it_agree_with_transformers(judge):
    import torch
    from transformers import AutoModel

    from firsthand.judges.offline.encoder import Encoder
    from training.network import Network

    name, revision = parameters.ENCODERS["en"]
    # Longer than 128 tokens, past which relative positions share buckets.
    passages = [[1, *range(500, 650), 2], [1, 900, 901, 2]]
    network, encoder = Network("en", torch.float32), Encoder("en", {})
    theirs = AutoModel.from_pretrained(name, revision=revision, dtype=torch.float32)
    with torch.inference_mode():
        expected = torch.cat([theirs(torch.tensor([each])).last_hidden_state[0] for each in passages])
        found = network.run(network.embed(passages), [len(each) for each in passages])
    rounded = torch.cat([torch.tensor(encoder.run(each)[0]) for each in passages])
    assert torch.allclose(found, expected, atol=2e-3)
    assert torch.cosine_similarity(rounded, expected).mean() > 0.99
