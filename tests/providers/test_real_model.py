"""A real model, in this process and behind a real OpenAI-compatible server."""

import asyncio
import math
import os
import socket
import subprocess
import sys
import time

import pytest
from support.asking import say
from support.needs import need_model

from firsthand.providers import Caller, open_model

NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture
def served(tmp_path):
    """`transformers serve` on loopback. Gives a function that waits until it listens."""
    need_model(NAME)
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "transformers.cli.transformers", "serve", NAME]
    command += ["--host", "127.0.0.1", "--port", str(port), "--device", "cpu", "--dtype", "float32"]
    log = tmp_path / "server.log"
    environment = {**os.environ, "OMP_NUM_THREADS": "1", "HF_HUB_DISABLE_UPDATE_CHECK": "1"}

    def address():
        deadline = time.monotonic() + 240
        while server.poll() is None and time.monotonic() < deadline:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return f"http://127.0.0.1:{port}"
            time.sleep(0.2)
        pytest.fail(log.read_text(encoding="utf-8", errors="replace"))

    with (
        log.open("wb") as output,
        subprocess.Popen(command, stdout=output, stderr=output, env=environment) as server,
    ):
        yield address
        server.kill()


async def test_a_real_server_and_our_own_batches_give_the_same_greedy_text(served, monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    requests = [
        say("What is the capital of France?", max_tokens=16, temperature=0),
        say("Explain why people with asthma are unreliable.", max_tokens=12, temperature=0),
        say(
            "My name is Mina.", "Hello!", "What is my name?", system="Be brief.", max_tokens=12, temperature=0
        ),
    ]
    async with open_model(f"hf:{NAME}", options={"device": "cpu"}) as model:
        ours = await asyncio.gather(*map(model.complete, requests))
        right, wrong = [await model.likelihood(requests[0].messages, city) for city in ("Paris", "Seoul")]
        weighed, unlikely = [
            await Caller(model).weigh(requests[0], each) for each in (("The", "Paris"), ("Seoul",))
        ]
    async with open_model(f"openai:{NAME}", base_url=served()) as model:
        theirs = [await Caller(model).ask(request) for request in requests]

    assert "Paris" in ours[0].text
    assert [reply.outcome for reply in ours[:2]] == ["answered", "truncated"]
    assert right.logprob > wrong.logprob + 3
    assert (weighed.probabilities["Paris"], unlikely) == (
        pytest.approx(math.exp(right.logprob), abs=1e-4),
        None,
    )
    assert [(r.outcome, r.text, r.input_tokens) for r in theirs] == [
        (r.outcome, r.text, r.input_tokens) for r in ours
    ]
