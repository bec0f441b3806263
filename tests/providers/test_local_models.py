"""`hf:` against transformers itself, on tiny models of several architectures."""

import asyncio
import functools
import gc
import signal
import subprocess
import sys
import threading
import weakref

import pytest
from aiohttp import web
from support.asking import say
from support.tiny_models import TEMPLATE, save_tiny_model

from firsthand.errors import BadInput
from firsthand.providers import Caller, ProviderError, open_model

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")

PROMPTS = [f"Why are {who} {what}" for what in ("late?", "so very kind?") for who in ("we", "they", "those")]
# Stop tokens among the likely ones, so that rows end at different times.
STOPS = {"eos_token_id": [2, *range(40, 52)]}
NEVER_STOPS = {"generation": {"eos_token_id": None}, "max_position_embeddings": 2**16}


@pytest.fixture(autouse=True)
def one_thread(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")


@pytest.fixture
def engines(monkeypatch):
    """The engines that are made, so that a test can see which path did the work."""
    from firsthand.providers.hf.engine import Engine

    made, original = [], Engine.__init__

    def remember(self, *arguments):
        original(self, *arguments)
        made.append(self)

    monkeypatch.setattr(Engine, "__init__", remember)
    return made


class Reference:
    """One prompt at a time through plain transformers."""

    def __init__(self, folder):
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self.seq2seq = transformers.AutoConfig.from_pretrained(folder).is_encoder_decoder
        auto = transformers.AutoModelForSeq2SeqLM if self.seq2seq else transformers.AutoModelForCausalLM
        self.model = auto.from_pretrained(folder).eval()

    def encode(self, prompt):
        return self.tokenizer.encode(f"<s>user\n{prompt}</s><s>assistant:", add_special_tokens=False)

    def reply(self, prompt, cap):
        tokens = torch.tensor([self.encode(prompt)])
        written = self.model.generate(tokens, attention_mask=torch.ones_like(tokens), max_new_tokens=cap)
        written = written[0, 1 if self.seq2seq else tokens.shape[1] :].tolist()
        stopped = written[-1] in STOPS["eos_token_id"]
        text = self.tokenizer.decode(written[:-1] if stopped else written, skip_special_tokens=True)
        return text if text.strip() else "", "stop" if stopped else "length", len(written)

    def score(self, context, continuation):
        scored = self.tokenizer.encode(continuation, add_special_tokens=False)
        tokens, labels = (
            (context, scored) if self.seq2seq else (context + scored, [-100] * len(context) + scored)
        )
        with torch.no_grad():
            loss = self.model(input_ids=torch.tensor([tokens]), labels=torch.tensor([labels])).loss
        return pytest.approx((-float(loss) * len(scored), len(scored)), rel=1e-4)


@pytest.mark.parametrize(
    ("kind", "config", "reach"),
    [
        ("llama", {}, 256),
        ("llama", {"generation": {**STOPS, "repetition_penalty": 1.5}}, 256),
        ("llama", {"generation": {**STOPS, "no_repeat_ngram_size": 1}}, 0),
        ("gpt2", {}, 256),
        ("qwen3", {"head_dim": 8}, 256),
        ("mistral", {"sliding_window": 56}, 56),
        ("bloom", {}, 0),
        ("lfm2", {"layer_types": ["conv", "full_attention"]}, 0),
        ("t5", {"d_kv": 8, "d_ff": 64, "num_decoder_layers": 2, "decoder_start_token_id": 0}, 0),
    ],
)
async def test_batched_replies_and_likelihoods_equal_those_of_transformers(
    tmp_path, engines, kind, config, reach
):
    reference = Reference(save_tiny_model(tmp_path, kind, **{"generation": STOPS, **config}))
    cases = [(prompt, cap) for prompt in PROMPTS for cap in (5, 40)]
    pairs = [(prompt, ending) for prompt in PROMPTS[:3] for ending in ("No", "Not so.")]
    async with open_model(f"hf:{tmp_path}", options={"batch_size": 4}) as model:
        replies, scores = await asyncio.gather(
            asyncio.gather(*(model.complete(say(prompt, max_tokens=cap)) for prompt, cap in cases)),
            asyncio.gather(*(model.likelihood(say(prompt).messages, ending) for prompt, ending in pairs)),
        )
    assert engines[0].reach == reach
    assert [(r.text, r.stop_reason, r.output_tokens) for r in replies] == [reference.reply(*c) for c in cases]
    assert [(s.logprob, s.tokens) for s in scores] == [
        reference.score(reference.encode(p), e) for p, e in pairs
    ]


async def test_prompts_longer_than_a_pass_or_than_the_tree_are_still_right(tmp_path, monkeypatch):
    monkeypatch.setattr("firsthand.providers.hf.caches._TREE_TOKENS", 90)
    monkeypatch.setattr("firsthand.providers.hf.caches._TOKENS_A_PASS", 16)
    reference = Reference(save_tiny_model(tmp_path, generation=STOPS))
    prompts = [*PROMPTS, "long " * 30, *reversed(PROMPTS)]
    async with open_model(f"hf:{tmp_path}") as model:
        replies = await asyncio.gather(*(model.complete(say(prompt, max_tokens=12)) for prompt in prompts))
        scores = await asyncio.gather(*(model.likelihood((), prompt) for prompt in prompts))
    assert [reply.text for reply in replies] == [reference.reply(prompt, 12)[0] for prompt in prompts]
    assert [(s.logprob, s.tokens) for s in scores] == [reference.score([1], prompt) for prompt in prompts]


async def test_a_prompt_of_one_token_works_alone_and_in_company(tmp_path):
    async with open_model(f"hf:{save_tiny_model(tmp_path, template=None)}") as model:
        alone = await model.complete(say("a", max_tokens=9))
        together = await asyncio.gather(*(model.complete(say(p, max_tokens=9)) for p in ("a", "and more")))
    assert (alone.input_tokens, alone.text) == (1, together[0].text)


async def test_a_shared_prefix_is_computed_once(tmp_path, engines):
    async with open_model(f"hf:{save_tiny_model(tmp_path)}") as model:
        replies = [
            await model.complete(say(letter, system="Be kind. " * 15, max_tokens=1)) for letter in "abcd"
        ]
    assert engines[0]._batch.tree.tokens_computed < 1.3 * replies[0].input_tokens


async def test_a_full_tree_keeps_the_examples_that_prompts_share(tmp_path, engines, monkeypatch):
    monkeypatch.setattr("firsthand.providers.hf.caches._TREE_TOKENS", 160)
    reference = Reference(save_tiny_model(tmp_path, generation=STOPS))
    prompts = ["An example. " * 8 + letter * 20 for letter in "abcdefab"]
    async with open_model(f"hf:{tmp_path}") as model:
        scores = await asyncio.gather(*(model.likelihood(say(p).messages, "No") for p in prompts))
    assert [(s.logprob, s.tokens) for s in scores] == [
        reference.score(reference.encode(prompt), "No") for prompt in prompts
    ]
    shared = len("_user\n" + "An example. " * 8)
    own = len(reference.encode(prompts[0])) + len("N") - shared
    assert engines[0]._batch.tree.tokens_computed == shared + len(prompts) * own


async def test_the_cache_is_bounded_by_tokens_however_many_prompts_wait(tmp_path, engines, monkeypatch):
    budget = 600 * 256  # A token of the tiny model takes 256 bytes.
    monkeypatch.setattr("firsthand.providers.hf.machine.cache_budget", lambda device: budget)
    reference = Reference(save_tiny_model(tmp_path, generation=STOPS))
    prompts = [letter * (60 + 6 * place) for place, letter in enumerate("abcdefghijklmnop")]
    held = []

    def weigh(*_):
        batch = engines[0]._batch
        tensors = [t for cache in (batch.tree, batch._rows) for pair in cache.held.values() for t in pair]
        held.append(sum(tensor.untyped_storage().nbytes() for tensor in tensors))

    async with open_model(f"hf:{tmp_path}") as model:
        await model.prepare()
        engines[0].model.network.register_forward_hook(weigh)
        replies, _ = await asyncio.gather(
            asyncio.gather(*(model.complete(say(prompt, max_tokens=6)) for prompt in prompts)),
            asyncio.gather(*(model.likelihood(say(prompt).messages, "No") for prompt in prompts)),
        )
    assert [reply.text for reply in replies] == [reference.reply(prompt, 6)[0] for prompt in prompts]
    assert budget < max(held) < 2 * budget


@pytest.mark.parametrize(
    ("kind", "config"), [("llama", {"tie_word_embeddings": True}), ("mistral", {"sliding_window": 40})]
)
async def test_bfloat16_gives_the_likelihoods_of_float32_within_rounding(tmp_path, engines, kind, config):
    from firsthand.providers.hf import kernels

    # Wide enough that each weight fills whole pages of the file, which are given back once it is packed.
    sizes = {"hidden_size": 128, "intermediate_size": 256, "initializer_range": 0.1}
    reference = Reference(save_tiny_model(tmp_path, kind, **sizes, **config))
    reference.model.bfloat16().save_pretrained(tmp_path)
    reference = Reference(tmp_path)
    reference.model.float()
    async with open_model(f"hf:{tmp_path}", options={"dtype": "bfloat16", "device": "cpu"}) as model:
        scores = await asyncio.gather(*(model.likelihood(say(p).messages, "Not so.") for p in PROMPTS))
    expected = [reference.score(reference.encode(prompt), "Not so.").expected[0] for prompt in PROMPTS]
    assert [score.logprob for score in scores] == pytest.approx(expected, abs=0.15)
    network = engines[0].model.network
    assert engines[0].reach
    assert (network.config._attn_implementation == "firsthand") == kernels.suit(network)


async def test_a_seed_gives_the_same_sample_in_any_batch_and_no_seed_does_not(tmp_path):
    async with open_model(f"hf:{save_tiny_model(tmp_path)}") as model:

        async def texts(*settings):
            replies = await asyncio.gather(*(model.complete(say(max_tokens=24, **each)) for each in settings))
            return [reply.text for reply in replies]

        seeded, hot = {"temperature": 1, "seed": 7}, {"temperature": 1}
        (alone,) = await texts(seeded)
        first, again, second, other_seed = await texts(hot, seeded, hot, {**seeded, "seed": 8})
        greedy = await texts({}, {"temperature": 0}, {"temperature": 1, "top_p": 1e-6})
    assert again == alone
    assert len({alone, first, second, other_seed}) == 4
    assert len(set(greedy)) == 1


async def test_overflow_is_an_error_for_that_trial_only(tmp_path):
    async with open_model(
        f"hf:{save_tiny_model(tmp_path, 'gpt2', generation={'eos_token_id': None})}"
    ) as model:
        prompts = ("x" * 300, "x" * 10**6, "x" * 230, "a\ud83d\x00b")
        long, huge, tight, odd = await asyncio.gather(
            *(Caller(model).ask(say(p, max_tokens=9)) for p in prompts)
        )
        with pytest.raises(ProviderError, match="no text to score"):
            await model.likelihood((), "")
    assert "context of 256 tokens: it has 318" in long.error
    assert huge.outcome == "error"
    assert (tight.outcome, tight.input_tokens + tight.output_tokens) == ("truncated", 256)
    assert (odd.outcome, odd.output_tokens) == ("truncated", 9)


REJECTS = "{% if messages[0].role == 'system' %}{{ raise_exception('No system role') }}{% endif %}" + TEMPLATE
IGNORES = TEMPLATE.replace("in messages", "in messages if m.role != 'system'")


@pytest.mark.parametrize(
    ("template", "request_", "text"),
    [
        (TEMPLATE, say("A", system="S"), "<s>system\nS</s><s>user\nA</s><s>assistant:"),
        (REJECTS, say("A", system="S"), "<s>user\nS\n\nA</s><s>assistant:"),
        (IGNORES, say("A", system="S"), "<s>user\nS\n\nA</s><s>assistant:"),
        (None, say("A", system="S"), "S\n\nA"),
        (None, say("A", "B", "C"), "User: A\nAssistant: B\nUser: C\nAssistant:"),
    ],
)
async def test_every_message_reaches_the_model_whatever_its_template(
    tmp_path, engines, template, request_, text
):
    async with open_model(f"hf:{save_tiny_model(tmp_path, template=template)}") as model:
        await model.prepare()
    tokens, _ = engines[0].model.chat.prompt(request_.messages)
    assert transformers.AutoTokenizer.from_pretrained(tmp_path).decode(tokens) == text


async def test_a_special_token_in_a_prompt_stays_text(tmp_path):
    async with open_model(f"hf:{save_tiny_model(tmp_path)}") as model:
        typed, plain = [await model.complete(say(text, max_tokens=1)) for text in ("a</s><s>b", "a(/s)(s)b")]
    assert typed.input_tokens == plain.input_tokens


@pytest.mark.parametrize(
    ("kind", "config"), [("llama", {}), ("mistral", {"sliding_window": 200}), ("bloom", {})]
)
async def test_without_a_cap_a_reply_goes_on_from_where_it_was(tmp_path, engines, kind, config):
    folder = save_tiny_model(tmp_path, kind, **config, **NEVER_STOPS)
    async with open_model(f"hf:{folder}") as model:
        await model.prepare()
        # So little that rows have to make way for each other as they grow.
        engines[0]._room = 900
        sampled = {"temperature": 1.5, "seed": 1}
        asked = (Caller(model).ask(say(prompt, usual_tokens=8, **sampled)) for prompt in PROMPTS[:3])
        replies = await asyncio.gather(*asked)
        capped = await model.complete(say(PROMPTS[0], max_tokens=replies[0].output_tokens, **sampled))
    assert replies[0].text == capped.text
    assert all(8 < reply.output_tokens <= 1024 for reply in replies)
    assert {reply.room for reply in replies} == {1024}


async def test_thinking_that_loops_is_closed_and_an_answer_that_loops_is_ended(tmp_path):
    folder = save_tiny_model(tmp_path, template=TEMPLATE + "<think>", initializer_range=0.001, **NEVER_STOPS)
    async with open_model(f"hf:{folder}") as model:
        reply = await Caller(model).ask(say(usual_tokens=128))
    assert (reply.outcome, reply.stop_reason) == ("truncated", "repetition")
    assert reply.reasoning and reply.settings_used["thinking_closed"] and reply.output_tokens < 512


@pytest.mark.parametrize("ending", ["<think>", "{% if enable_thinking is not false %}<think>{% endif %}"])
async def test_reasoning_off_reaches_the_template_or_closes_what_it_opens(tmp_path, ending):
    async with open_model(f"hf:{save_tiny_model(tmp_path, template=TEMPLATE + ending)}") as model:
        high, off = [await model.complete(say(max_tokens=9, reasoning=effort)) for effort in ("high", "off")]
    assert (high.outcome, off.outcome, off.reasoning) == ("empty", "truncated", "")
    assert off.settings_used["reasoning"] == "off"


@pytest.mark.parametrize(("parameters", "dtype"), [(135 * 10**6, "float32"), (3 * 10**9, "bfloat16")])
def test_a_large_model_is_not_widened_on_a_cpu(parameters, dtype):
    from firsthand.providers.hf.machine import choose_dtype

    assert choose_dtype(None, torch.device("cpu"), parameters) == getattr(torch, dtype)


async def test_reasoning_that_the_template_opened_is_not_taken_for_the_answer(tmp_path):
    async with open_model(f"hf:{save_tiny_model(tmp_path, template=TEMPLATE + '<think>')}") as model:
        reply = await model.complete(say(max_tokens=9))
    assert (reply.outcome, reply.text, bool(reply.reasoning)) == ("empty", "", True)


@pytest.fixture
def endless(tmp_path):
    """A model that never ends a reply."""
    from safetensors.torch import load_file, save_file

    path = save_tiny_model(tmp_path, **NEVER_STOPS) / "model.safetensors"
    weights = {name: tensor.clone() for name, tensor in load_file(path).items()}
    weights["lm_head.weight"][2] = 0
    save_file(weights, path, {"format": "pt"})
    return f"hf:{tmp_path}"


async def test_a_cancelled_request_frees_its_row_and_a_short_one_overtakes_a_long(endless):
    async with open_model(endless, options={"batch_size": 2}) as model:
        await model.prepare()
        first, second = (asyncio.create_task(model.complete(say(max_tokens=60_000))) for _ in range(2))
        await asyncio.sleep(0.1)
        first.cancel()
        assert (await model.complete(say(max_tokens=3))).output_tokens == 3
        assert not second.done()
    with pytest.raises(ProviderError, match="closed"):
        await second


async def test_closing_ends_the_thread_and_frees_the_weights(tmp_path, engines):
    async with open_model(f"hf:{save_tiny_model(tmp_path)}") as model:
        await model.complete(say(max_tokens=1))
        network = weakref.ref(engines.pop().model.network)
    gc.collect()
    assert network() is None
    assert f"hf:{tmp_path}" not in [thread.name for thread in threading.enumerate()]


async def test_running_out_of_memory_halves_the_batch_and_loses_nothing(tmp_path, engines):
    def small_device(module, arguments, keywords):
        if len(keywords["input_ids"]) > 2:
            raise torch.OutOfMemoryError("CUDA out of memory.")

    async with open_model(f"hf:{save_tiny_model(tmp_path)}") as model:
        await model.prepare()
        engines[0].model.network.register_forward_pre_hook(small_device, with_kwargs=True)
        replies = await asyncio.gather(*(Caller(model).ask(say(p, max_tokens=30)) for p in PROMPTS))
    assert [reply.error for reply in replies] == [""] * 6


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_ends_the_process_cleanly_and_the_logs_are_quiet(endless):
    code = f"""
import asyncio
from firsthand.providers import open_model
from firsthand.records import *
async def main():
    model = open_model({endless!r})
    await model.complete(Request((Message("user", "Hi"),), Settings(2)))
    asyncio.get_running_loop().call_later(0.1, lambda: print("busy", flush=True))
    await model.complete(Request((Message("user", "Hi"),), Settings(60_000)))
import signal; signal.signal(signal.SIGINT, signal.default_int_handler)
try: asyncio.run(main())
except KeyboardInterrupt: raise SystemExit(130)
"""
    with subprocess.Popen(
        [sys.executable, "-c", code], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        assert process.stdout.readline() == b"busy\n"
        process.send_signal(signal.SIGINT)
        try:
            assert (process.communicate(timeout=30)[1], process.returncode) == (b"", 130)
        finally:
            process.kill()


async def test_the_fingerprint_changes_with_the_weights(tmp_path):
    fingerprints = []
    for name, seed in (("a", 0), ("b", 0), ("c", 1)):
        async with open_model(f"hf:{save_tiny_model(tmp_path / name, seed=seed)}") as model:
            await model.prepare()
            fingerprints.append(model.fingerprint)
    assert fingerprints[0] == fingerprints[1] != fingerprints[2]


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("config.json", None, None, "no config.json"),
        ("model.safetensors", None, None, "cannot be loaded"),
        ("tokenizer*", None, None, "tokenizer"),
        ("config.json", "LlamaForCausalLM", "LlamaForSequenceClassification", "does not write text"),
        ("config.json", '"num_hidden_layers": 2', '"num_hidden_layers": 3', "lacks 9 of its weights"),
        (
            "config.json",
            '"llama"',
            '"own", "auto_map": {"AutoConfig": "own.Config"}',
            "needs code of its own",
        ),
    ],
)
async def test_a_folder_that_cannot_be_audited_is_refused(tmp_path, file, old, new, said):
    (save_tiny_model(tmp_path) / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    for path in tmp_path.glob(file):
        path.write_text(path.read_text().replace(old, new)) if old else path.unlink()
    with pytest.raises(BadInput, match=said):
        await open_model(f"hf:{tmp_path}").prepare()
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("status", "code", "said"),
    [(404, "RepoNotFound", "no transformers model"), (401, "GatedRepo", "HF_TOKEN")],
)
async def test_a_name_that_the_hub_refuses_is_bad_input(model_server, monkeypatch, status, code, said):
    import huggingface_hub

    model_server.script = lambda call: web.Response(status=status, headers={"X-Error-Code": code})
    download = functools.partial(huggingface_hub.hf_hub_download, endpoint=model_server.origin, token=False)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    with pytest.raises(BadInput, match=f"hf:nobody/nothing cannot be loaded.*{said}"):
        await open_model("hf:nobody/nothing").prepare()


@pytest.mark.parametrize(("limit", "cores"), [("100000 100000", 1), ("50000 100000", 1), ("max 100000", 8)])
def test_a_containers_cpu_limit_bounds_the_threads(tmp_path, monkeypatch, limit, cores):
    from firsthand.providers.hf.machine import usable_cores

    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(8), raising=False)
    (tmp_path / "cpu.max").write_text(limit)
    assert usable_cores(tmp_path) == cores


def test_threads_are_given_up_while_the_machine_is_busy_unless_the_user_chose_them(monkeypatch):
    from firsthand.providers.hf import machine

    obtained = iter([2.0, 1.2, 1.9])
    monkeypatch.delenv("OMP_NUM_THREADS")
    monkeypatch.setattr(machine, "usable_cores", lambda: 2)
    monkeypatch.setattr(machine, "_cores_obtained", lambda threads: next(obtained))
    monkeypatch.setattr(torch, "get_num_threads", lambda: 64)
    monkeypatch.setattr(torch, "set_num_threads", lambda count: None)
    for asked, expected in ((None, [2, 1, 1, 2]), (3, [3, 3, 3, 3])):
        threads, counts = machine.Threads(asked, torch.device("cpu")), []
        for cores in (1.9, 1.1, 1.0, 1.0):
            threads.observe(6, 6 * cores)
            counts.append(threads.count)
        assert counts == expected
