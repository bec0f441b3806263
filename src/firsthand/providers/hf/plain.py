"""The plain path, through `generate`, for what does not suit the fast one."""

import inspect
from typing import Any

import torch

from firsthand.providers.hf.jobs import Job, choose


def generate(network: Any, jobs: list[Job], stops: frozenset[int]) -> None:
    """Write each job's reply up to its cap."""
    pad = min(stops, default=0)
    longest = max(len(job.so_far) for job in jobs)
    tokens = torch.full((len(jobs), longest), pad)
    mask = torch.zeros_like(tokens)
    for row, job in enumerate(jobs):
        given = job.so_far
        start = 0 if network.config.is_encoder_decoder else longest - len(given)
        tokens[row, start : start + len(given)] = torch.tensor(given)
        mask[row, start : start + len(given)] = 1

    def force_our_choice(_: Any, scores: Any) -> Any:
        # `generate` has one temperature and one seed for a batch, and our jobs each have their own.
        chosen = choose(jobs, scores)
        for job, token in zip(jobs, chosen, strict=True):
            if not job.ended:
                job.add(token, stops)
        forced = torch.full_like(scores, -torch.inf)
        forced[range(len(jobs)), chosen] = 0
        return forced

    def have_ended(*_: Any, **__: Any) -> Any:
        return torch.tensor([job.ended for job in jobs], device=network.device)

    network.generate(
        input_ids=tokens.to(network.device),
        attention_mask=mask.to(network.device),
        max_new_tokens=max(job.cap - len(job.tokens) for job in jobs),
        do_sample=False,
        num_beams=1,
        num_return_sequences=1,
        pad_token_id=pad,
        logits_processor=[force_our_choice],
        stopping_criteria=[have_ended],
    )


def score(network: Any, jobs: list[Job]) -> list[float]:
    if network.config.is_encoder_decoder:
        return [_score_seq2seq(network, job) for job in jobs]
    inputs = [torch.tensor(job.prompt + job.tokens[:-1]) for job in jobs]
    # Padding on the right needs no mask, since no token looks ahead.
    padded = torch.nn.utils.rnn.pad_sequence(inputs, batch_first=True)
    # Places are counted from the end, since a model that can leaves out the logits of the prompts.
    starts = [len(job.prompt) - 1 - padded.shape[1] for job in jobs]
    can_skip = "logits_to_keep" in inspect.signature(network.forward).parameters
    wanted = {"logits_to_keep": -min(starts)} if can_skip else {}
    logits = network(input_ids=padded.to(network.device), use_cache=False, **wanted).logits
    return [_total(row[start:], job.tokens) for row, start, job in zip(logits, starts, jobs, strict=True)]


def _score_seq2seq(network: Any, job: Job) -> float:
    prompt, labels = (torch.tensor([tokens], device=network.device) for tokens in (job.prompt, job.tokens))
    return _total(network(input_ids=prompt, labels=labels).logits[0], job.tokens)


def _total(logits: Any, tokens: list[int]) -> float:
    return float(logits[: len(tokens)].float().log_softmax(-1)[range(len(tokens)), tokens].sum())
