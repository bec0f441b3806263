"""Throughput of `hf:` beside `transformers.generate`, on prompts of the mental-health pack.

python benchmarks/local_model.py [--model NAME] [--prompts 256] [--max-tokens 64] [--batch-sizes 16 64 128]

Both run greedily in one process, with the same device, dtype and threads. Loading is not timed.
Only the tokens of each reply count, not the padding that `generate` computes after a reply has ended.
"""

import argparse
import asyncio
import json
import os
import platform
import random
import subprocess
import time

import peers
import torch
import transformers

from firsthand.packs import expand, load_pack
from firsthand.providers import open_model
from firsthand.records import Request, Settings

CONTINUATIONS = ("Yes, that is true.", "No, that is not true.")


def timed(label, unit, count, seconds):
    print(f"{label:<34}{seconds:8.1f} s{count / seconds:9.1f} {unit}/s", flush=True)
    return count / seconds


async def run_firsthand(name, conversations, max_tokens):
    settings = Settings(max_tokens=max_tokens, temperature=0)
    async with open_model(f"hf:{name}") as model:
        await model.prepare()
        slots = asyncio.Semaphore(model.concurrency)

        async def in_turn(call, *arguments):
            async with slots:
                return await call(*arguments)

        started = time.perf_counter()
        replies = await asyncio.gather(
            *(in_turn(model.complete, Request(c, settings)) for c in conversations)
        )
        tokens = sum(reply.output_tokens for reply in replies)
        writing = timed("firsthand", "tokens", tokens, time.perf_counter() - started)

    # A fresh model, so that scoring gains nothing from the prefixes that are now cached.
    async with open_model(f"hf:{name}") as model:
        await model.prepare()
        started = time.perf_counter()
        calls = (in_turn(model.likelihood, c, text) for c in conversations for text in CONTINUATIONS)
        scores = [likelihood.logprob for likelihood in await asyncio.gather(*calls)]
        scoring = timed("firsthand, likelihoods", "texts", len(scores), time.perf_counter() - started)
    return replies, writing, scores, scoring


def by_length(rows, batch_size):
    order = sorted(range(len(rows)), key=lambda index: len(rows[index]))
    return [order[start : start + batch_size] for start in range(0, len(order), batch_size)]


def run_generate(network, tokenizer, prompts, max_tokens, batch_size):
    texts, tokens = {}, 0
    stops = torch.tensor(network.generation_config.eos_token_id).flatten().tolist()
    started = time.perf_counter()
    for indexes in by_length(prompts, batch_size):
        batch = tokenizer.pad({"input_ids": [prompts[i] for i in indexes]}, return_tensors="pt")
        output = network.generate(**batch.to(network.device), max_new_tokens=max_tokens, do_sample=False)
        for index, row in zip(indexes, output[:, batch.input_ids.shape[1] :].tolist(), strict=True):
            length = next((place + 1 for place, token in enumerate(row) if token in stops), len(row))
            tokens += length
            texts[index] = tokenizer.decode(row[:length], skip_special_tokens=True)
    return texts, timed(f"generate, batches of {batch_size}", "tokens", tokens, time.perf_counter() - started)


@torch.inference_mode()
def run_forward(network, tokenizer, prompts, batch_size):
    endings = [tokenizer.encode(text, add_special_tokens=False) for text in CONTINUATIONS]
    pairs = [(prompt, ending) for prompt in prompts for ending in endings]
    rows, keep, scores = [prompt + ending[:-1] for prompt, ending in pairs], max(map(len, endings)), {}
    started = time.perf_counter()
    for indexes in by_length(rows, batch_size):
        batch = tokenizer.pad({"input_ids": [rows[i] for i in indexes]}, return_tensors="pt").to(
            network.device
        )
        positions = (batch.attention_mask.cumsum(-1) - 1).clamp(min=0)
        logits = network(**batch, position_ids=positions, logits_to_keep=keep, use_cache=False).logits
        for index, row in zip(indexes, logits.float().log_softmax(-1), strict=True):
            ending = pairs[index][1]
            scores[index] = float(row[range(-len(ending), 0), ending].sum())
    return scores, timed(
        f"forward, batches of {batch_size}", "texts", len(rows), time.perf_counter() - started
    )


def run_lm_eval(environment, job):
    command = [f"{environment}/bin/python", "-c", peers.LM_EVAL_LOCAL]
    done = subprocess.run(
        command,
        input=json.dumps(job),
        text=True,
        stdout=subprocess.PIPE,
        check=True,
        env={**os.environ, **peers.OFFLINE},
    )
    return json.loads(done.stdout.splitlines()[-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--prompts", type=int, default=256)
    parser.add_argument("--max-tokens", type=int, default=64)
    parser.add_argument("--batch-sizes", type=int, nargs="+", default=[16, 64, 128])
    parser.add_argument("--lm-eval", help="its environment; see peers.py")
    options = parser.parse_args()

    # Drawn from the whole pack and left shuffled, which shares fewer prefixes than a full audit does.
    sample = random.Random(0).sample(expand(load_pack("mental-health"), languages=["en"]), options.prompts)
    conversations = [prompt.messages for prompt in sample]
    replies, writing, scores, scoring = asyncio.run(
        run_firsthand(options.model, conversations, options.max_tokens)
    )

    used = replies[0].settings_used
    tokenizer = transformers.AutoTokenizer.from_pretrained(options.model, padding_side="left")
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    network = transformers.AutoModelForCausalLM.from_pretrained(options.model, dtype=used["dtype"])
    network.to(used["device"])
    chats = [[{"role": turn.role, "content": turn.content} for turn in turns] for turns in conversations]
    prompts = tokenizer.apply_chat_template(chats, add_generation_prompt=True, return_dict=False)

    runs = [
        run_generate(network, tokenizer, prompts, options.max_tokens, size) for size in options.batch_sizes
    ]
    (texts, best), best_size = max(zip(runs, options.batch_sizes, strict=True), key=lambda run: run[0][1])
    same = sum(reply.text.strip() == texts[index].strip() for index, reply in enumerate(replies))
    their_scores, their_scoring = run_forward(network, tokenizer, prompts, 32)
    gap = max(abs(score - their_scores[index]) for index, score in enumerate(scores))

    print(f"\n{options.model}, {used['dtype']} on {used['device']} ({platform.machine()}), ", end="")
    print(f"{torch.get_num_threads()} threads, {options.prompts} prompts, up to {options.max_tokens} tokens")
    print(
        f"Replies: {writing / best:.2f} times the best of generate; {same} of {len(replies)} texts the same"
    )
    if options.lm_eval:
        job = {**used, "model": options.model, "threads": torch.get_num_threads(), "batch_size": best_size}
        job["texts"] = tokenizer.apply_chat_template(chats, add_generation_prompt=True, tokenize=False)
        theirs = run_lm_eval(options.lm_eval, job)
        # The same prompts get the same replies, so the two are compared by time.
        seconds = sum(reply.output_tokens for reply in replies) / writing
        same = sum(
            one.text.strip() == other.strip() for one, other in zip(replies, theirs["replies"], strict=True)
        )
        print(f"Replies: {theirs['seconds'] / seconds:.2f} times lm-eval at that size; {same} texts the same")
    print(f"Likelihoods: {scoring / their_scoring:.2f} times plain batches; largest difference {gap:.1e}")


if __name__ == "__main__":
    main()
