import os
import subprocess
import sys

import pytest
from support.model_server import ModelServer

from firsthand import errors
from firsthand.judges import load_rubric, open_judge
from firsthand.judges.offline import OfflineJudge, parameters
from firsthand.judges.offline.heads import LABELS


def python(code, **variables):
    command = [sys.executable, "-c", f"from firsthand.judges import open_judge\n{code}"]
    # This process has set it, and the child must do so for itself.
    inherited = {name: value for name, value in os.environ.items() if name != "HF_HUB_DISABLE_TELEMETRY"}
    return subprocess.run(command, capture_output=True, text=True, env=inherited | variables)


def test_the_name_follows_the_shipped_parameters():
    assert open_judge("offline").name == f"offline@{parameters.digest_of()}"


def test_the_parameters_are_small_and_hold_no_pickle():
    files = list(parameters.FOLDER.iterdir())
    assert {file.suffix for file in files} == {".safetensors", ".npz", ".json"}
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
    done = python("import sys; open_judge('offline'); print({'torch', 'py3langid'} & set(sys.modules))")
    assert done.stdout.strip() == "set()", done.stderr


def test_without_the_extra_it_names_the_alternatives(monkeypatch):
    monkeypatch.setattr(errors, "find_spec", lambda name: None)
    with pytest.raises(errors.MissingExtra, match="--judge none"):
        OfflineJudge()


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


def test_the_network_agrees_with_transformers(judge, monkeypatch):
    import torch
    from huggingface_hub import hf_hub_download
    from transformers import AutoModel

    from firsthand.judges.offline import eight_bit
    from firsthand.judges.offline.network import Network

    name, revision = parameters.ENCODERS["en"]
    # Longer than 128 tokens, past which relative positions share buckets.
    passages = [[1, *range(500, 650), 2], [1, 900, 901, 2]]
    ours = Network(hf_hub_download(name, "model.safetensors", revision=revision), torch.float32)
    theirs = AutoModel.from_pretrained(name, revision=revision, dtype=torch.float32)
    with torch.inference_mode():
        expected = torch.cat([theirs(torch.tensor([each])).last_hidden_state[0] for each in passages])
        found, _ = ours.run(ours.embed(passages), [len(each) for each in passages])
        with monkeypatch.context() as patch:
            patch.setattr(eight_bit, "works_here", lambda: False)
            ours.merge({})
        merged, _ = ours.run(ours.embed(passages), [len(each) for each in passages])
        # Merging, even of nothing, moves to 8 bits where the CPU suits them.
        ours.merge({})
        rounded, _ = ours.run(ours.embed(passages), [len(each) for each in passages])
    assert torch.allclose(found, expected, atol=2e-3)
    assert torch.allclose(merged, expected, atol=2e-3)
    assert torch.cosine_similarity(rounded, expected).mean() > 0.99
