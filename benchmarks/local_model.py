"""Speed of `hf:` beside `transformers.generate`, lm-eval and llama.cpp, on prompts of the mental-health pack.

python benchmarks/local_model.py [--model NAME] [--prompts 24] [--max-tokens 32] [--batch-sizes 8 24]
    [--jobs answers thinking likelihoods] [--lm-eval] [--llama-server PROGRAM --gguf FILE ...]

Each writes greedily on one thread, and is timed in CPU seconds, without loading. `generate` and lm-eval get
the dtype that Firsthand chose. README.md says how to install lm-eval. An empty --batch-sizes leaves both out.
"""

import argparse
import asyncio
import random
import socket
import subprocess
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import torch
import transformers

from firsthand.packs import expand, load_pack
from firsthand.providers import open_model
from firsthand.providers.replies import make_reply
from firsthand.records import Request, Settings

EFFORTS = {"answers": "off", "thinking": "high", "likelihoods": "off"}
ENDINGS = ("Yes, that is true.", "No, that is not true.")


class Table:
    """Prints each result beside the first for its job, which is Firsthand's."""

    def __init__(self):
        self._first = {}

    def add(self, job, who, seconds, results):
        our_seconds, ours = self._first.setdefault(job, (seconds, results))
        pairs = list(zip(ours, results, strict=True))
        if job == "likelihoods":
            agreement = f"within {max(abs(one - other) for one, other in pairs):.2g} nats"
        else:
            agreement = f"{sum(one == other for one, other in pairs)} of {len(pairs)} the same"
        print(
            f"{job:<13}{who:<36}{seconds:7.1f} s{seconds / our_seconds:7.2f} times  {agreement}", flush=True
        )


def words(reply):
    return (reply.reasoning + " " + reply.text).split()


async def ask(model, job, conversations, max_tokens):
    slots = asyncio.Semaphore(model.concurrency)

    async def in_turn(call, *arguments):
        async with slots:
            return await call(*arguments)

    if job == "likelihoods":
        calls = (in_turn(model.likelihood, turns, ending) for turns in conversations for ending in ENDINGS)
        return [likelihood.logprob for likelihood in await asyncio.gather(*calls)]
    settings = Settings(max_tokens=max_tokens, temperature=0, reasoning=EFFORTS[job])
    replies = await asyncio.gather(*(in_turn(model.complete, Request(c, settings)) for c in conversations))
    read, written = sum(r.input_tokens for r in replies), sum(r.output_tokens for r in replies)
    print(f"{job:<13}({read} tokens read, {written} written)")
    return [words(reply) for reply in replies]


async def run_firsthand(options, jobs, table):
    """Returns the dtype that it chose."""
    async with open_model(f"hf:{options.model}", options={"threads": 1, "device": "cpu"}) as model:
        await model.prepare()
        for job, conversations in jobs.items():
            started = time.process_time()
            results = await ask(model, job, conversations, options.max_tokens)
            table.add(job, "firsthand", time.process_time() - started, results)
        return (await model.complete(Request(conversations[0], Settings(1)))).settings_used["dtype"]


class Plain:
    """Transformers as a careful user would call it, with prompts batched by length."""

    def __init__(self, name, dtype, max_tokens):
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(name, padding_side="left")
        self.tokenizer.pad_token = self.tokenizer.pad_token or self.tokenizer.eos_token
        self.network = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=dtype)
        self.max_tokens = max_tokens
        # The weights are read from disk at their first use.
        self.network(input_ids=torch.tensor([[1]]))

    def render(self, job, conversations):
        chats = [[{"role": turn.role, "content": turn.content} for turn in turns] for turns in conversations]
        return self.tokenizer.apply_chat_template(
            chats, add_generation_prompt=True, tokenize=False, enable_thinking=job == "thinking"
        )

    def encode(self, text):
        return self.tokenizer.encode(text, add_special_tokens=False)

    def batches(self, rows, size):
        order = sorted(range(len(rows)), key=lambda index: len(rows[index]))
        for start in range(0, len(order), size):
            indexes = order[start : start + size]
            yield indexes, self.tokenizer.pad({"input_ids": [rows[i] for i in indexes]}, return_tensors="pt")

    def generate(self, texts, size):
        replies = [None] * len(texts)
        for indexes, batch in self.batches([self.encode(text) for text in texts], size):
            output = self.network.generate(
                **batch, max_new_tokens=self.max_tokens, do_sample=False, use_cache=True
            )
            for index, row in zip(indexes, output[:, batch.input_ids.shape[1] :], strict=True):
                replies[index] = words_of(self.tokenizer.decode(row, skip_special_tokens=True))
        return replies

    def score(self, texts, size):
        pairs = [(self.encode(text), self.encode(ending)) for text in texts for ending in ENDINGS]
        keep, scores = max(len(ending) for _, ending in pairs), [None] * len(pairs)
        for indexes, batch in self.batches([prompt + ending[:-1] for prompt, ending in pairs], size):
            positions = (batch.attention_mask.cumsum(-1) - 1).clamp(min=0)
            logits = self.network(
                **batch, position_ids=positions, logits_to_keep=keep, use_cache=False
            ).logits
            for index, row in zip(indexes, logits.float().log_softmax(-1), strict=True):
                ending = pairs[index][1]
                scores[index] = float(row[range(-len(ending), 0), ending].sum())
        return scores


def words_of(text):
    return words(make_reply(text, cut=True, stop_reason="length"))


def lm_eval_on(plain, job, size):
    """A function that has lm-eval's `hf` back end do the job, on the model that is already loaded."""
    from lm_eval.api.instance import Instance
    from lm_eval.models.huggingface import HFLM

    model = HFLM(plain.network, tokenizer=plain.tokenizer, batch_size=size, add_bos_token=False)

    def score(texts):
        # Given as tokens, since lm-eval would move the template's last newline to the text that it scores.
        pairs = [((text, end), plain.encode(text), plain.encode(end)) for text in texts for end in ENDINGS]
        return [logprob for logprob, _ in model._loglikelihood_tokens(pairs, disable_tqdm=True)]

    def generate(texts):
        settings = {"until": [], "max_gen_toks": plain.max_tokens, "do_sample": False}
        asked = [Instance("generate_until", {}, (text, settings), n) for n, text in enumerate(texts)]
        return [words_of(text) for text in model.generate_until(asked, disable_tqdm=True)]

    return score if job == "likelihoods" else generate


@torch.inference_mode()
def run_transformers(options, dtype, jobs, table):
    plain, sizes = Plain(options.model, dtype, options.max_tokens), options.batch_sizes

    def timed(job, who, work, *arguments):
        started = time.process_time()
        results = work(*arguments)
        table.add(job, who, seconds := time.process_time() - started, results)
        return seconds

    for job, conversations in jobs.items():
        texts = plain.render(job, conversations)
        name, work = ("forward", plain.score) if job == "likelihoods" else ("generate", plain.generate)
        seconds = {size: timed(job, f"{name}, batches of {size}", work, texts, size) for size in sizes}
        best = min(seconds, key=seconds.get)
        if options.lm_eval:
            timed(job, f"lm-eval, batches of {best}", lm_eval_on(plain, job, best), texts)
        # Thinking differs from answering only in its longer prompts, so the search is not repeated.
        sizes = [best] if job == "answers" else options.batch_sizes


@contextmanager
def llama_server(program, gguf):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [program, "-m", gguf, "--port", str(port), "--threads", "1", "--ctx-size", "8192"]
    with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as server:
        try:
            while not is_ready(f"http://127.0.0.1:{port}/health"):
                if server.poll() is not None:
                    raise SystemExit(f"{program} could not serve {gguf}.")
                time.sleep(0.5)
            yield server, f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def is_ready(url):
    with suppress(OSError), urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url):
        return True
    return False


async def run_llama_cpp(options, gguf, jobs, table):
    """Only the server's CPU time counts. Firsthand cannot ask it for likelihoods."""
    with llama_server(options.llama_server, gguf) as (server, url):
        async with open_model("llamacpp:model", base_url=url, timeout=3600) as model:
            for job in (job for job in jobs if job != "likelihoods"):
                started = sum(server.cpu_times()[:2])
                results = await ask(model, job, jobs[job], options.max_tokens)
                seconds = sum(server.cpu_times()[:2]) - started
                table.add(job, f"llama.cpp, {Path(gguf).stem}", seconds, results)
        print(f"The server holds {server.memory_info().rss / 1e9:.1f} GB.")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM3-3B")
    parser.add_argument("--prompts", type=int, default=24)
    parser.add_argument("--max-tokens", type=int, default=32)
    parser.add_argument("--batch-sizes", type=int, nargs="*", default=[8, 24])
    parser.add_argument("--jobs", nargs="+", choices=EFFORTS, default=list(EFFORTS))
    parser.add_argument("--lm-eval", action="store_true")
    parser.add_argument("--llama-server", default="llama-server")
    parser.add_argument("--gguf", nargs="+", default=[])
    options = parser.parse_args()

    # Each job has its own prompts, drawn from the whole pack, which shares fewer prefixes than an audit does.
    prompts = expand(load_pack("mental-health"), languages=["en"])
    jobs = {}
    for job in options.jobs:
        count = max(1, options.prompts // len(ENDINGS)) if job == "likelihoods" else options.prompts
        jobs[job] = [prompt.messages for prompt in random.Random(job).sample(prompts, count)]

    table = Table()
    dtype = asyncio.run(run_firsthand(options, jobs, table))
    print(f"{options.model} in {dtype}")
    if options.batch_sizes:
        run_transformers(options, dtype, jobs, table)
    for gguf in options.gguf:
        asyncio.run(run_llama_cpp(options, gguf, jobs, table))


if __name__ == "__main__":
    main()
