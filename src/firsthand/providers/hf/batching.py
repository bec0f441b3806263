"""The fast path: shared prefixes are computed once, and a row that ends is refilled at once."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import torch
from transformers import RepetitionPenaltyLogitsProcessor

from firsthand.providers.hf import kernels
from firsthand.providers.hf.caches import Rows, Tree
from firsthand.providers.hf.jobs import Job, choose

# Rules of a model's generation_config.json that only `generate` applies.
_OTHER_RULES = (
    "bad_words_ids",
    "begin_suppress_tokens",
    "exponential_decay_length_penalty",
    "forced_bos_token_id",
    "forced_eos_token_id",
    "min_length",
    "min_new_tokens",
    "no_repeat_ngram_size",
    "sequence_bias",
    "suppress_tokens",
)
# Past any of these lengths a model attends, or counts positions, in a way that our masks do not know.
_WINDOWS = ("sliding_window", "attention_chunk_size", "original_max_position_embeddings", "index_topk")
_TRIAL_TOKENS = 16


class Batch:
    def __init__(self, network: Any, stops: frozenset[int], room: int) -> None:
        """The rows may hold `room` tokens, and the tree a third as many besides."""
        self.tree, self._rows = Tree(network, room // 3), Rows(network, room)
        self.jobs: list[Job] = []
        self._stops = stops
        penalty = float(network.generation_config.repetition_penalty or 1)
        self._penalise = RepetitionPenaltyLogitsProcessor(penalty) if penalty != 1 else None

    def start(self, jobs: list[Job]) -> int:
        """Give rows to the first jobs, as many as the tree holds at once. Returns how many."""
        # The last token is left for `advance`, which needs its logits.
        paths = self.tree.plant([job.so_far[:-1] for job in jobs])
        jobs = jobs[: len(paths)]
        for _ in self.tree.compute(set()):
            if all(job.abandoned for job in jobs):
                self.tree.forget()
                return len(jobs)
        self._rows.add(self.tree, paths)
        self.jobs += jobs
        return len(jobs)

    def advance(self, keeps_row: Callable[[Job], bool]) -> list[Job]:
        """Write one token in every row, and return the jobs that have ended, unless one `keeps_row`."""
        logits = self._rows.advance([(job.tokens or job.prompt)[-1] for job in self.jobs]).float()
        if self._penalise:
            for row, job in enumerate(self.jobs):
                seen = self._rows.tensor([job.so_far])
                logits[row] = self._penalise(seen, logits[row][None])[0]
        for job, token in zip(self.jobs, choose(self.jobs, logits), strict=True):
            job.add(token, self._stops)
        ended = []
        for row in reversed(range(len(self.jobs))):
            if self.jobs[row].ended and not keeps_row(self.jobs[row]):
                ended.append(self.jobs[row])
                self.jobs[row] = self.jobs[-1]
                self.jobs.pop()
                self._rows.drop(row)
        return ended

    def score(self, jobs: list[Job]) -> list[float]:
        """Log-probabilities for the first jobs, as many as the tree holds at once."""
        totals = []
        # For each node, the jobs that need its logits, and for which token.
        needs: dict[int, list[tuple[int, int]]] = defaultdict(list)
        for index, path in enumerate(self.tree.plant([job.prompt + job.tokens[:-1] for job in jobs])):
            tokens = jobs[index].tokens
            totals.append(0.0)
            for node, token in zip(path[-len(tokens) :], tokens, strict=True):
                needs[node].append((index, token))
        for nodes, logits in self.tree.compute(set(needs)):
            if all(job.abandoned for job in jobs):
                self.tree.forget()
                break
            picks = [(row, index, token) for row, node in enumerate(nodes) for index, token in needs[node]]
            rows, tokens = [pick[0] for pick in picks], [pick[2] for pick in picks]
            for pick, logprob in zip(
                picks, logits.float().log_softmax(-1)[rows, tokens].tolist(), strict=True
            ):
                totals[pick[1]] += logprob
        return totals


def reach(network: Any, context: int) -> tuple[int, int]:
    """The longest job that the fast path can take, or 0, and the bytes of cache that a token needs."""
    config = network.config.get_text_config()
    if (
        network.config.is_encoder_decoder
        or not network.is_backend_compatible()
        or any(getattr(network.generation_config, rule, None) for rule in _OTHER_RULES)
    ):
        return 0, 0
    tree = Tree(network, _TRIAL_TOKENS)
    if not _agrees(network, tree):
        return 0, 0
    windows = [getattr(config, name, None) for name in _WINDOWS]
    rope = getattr(config, "rope_parameters", None) or {}
    if rope.get("rope_type") == "longrope":
        windows.append(rope.get("original_max_position_embeddings"))
    token_bytes = sum(held[0, :, 0].nbytes for pair in tree.held.values() for held in pair)
    return min(
        [context, *(window for window in windows if isinstance(window, int) and window > 0)]
    ), token_bytes


def speed_up(network: Any) -> None:
    """Give faster kernels to a model that the fast path can take."""
    if kernels.suit(network):
        kernels.pack_linear_layers(network)
        if kernels.use_matrix_attention(network) and not _agrees(network, Tree(network, _TRIAL_TOKENS)):
            network.set_attn_implementation("sdpa")


def _agrees(network: Any, tree: Tree) -> bool:
    tolerance = 1e-3 if network.dtype == torch.float32 else 0.05
    try:
        with torch.inference_mode():
            return all(_close(ours, theirs, tolerance) for ours, theirs in _trial(network, tree))
    except Exception:
        # Recurrent and hybrid models want other things of a cache, and fail in their own ways.
        return False


def _trial(network: Any, tree: Tree) -> Iterator[tuple[Any, Any]]:
    """Logits from the fast path beside the model's own, for two prompts that share a prefix."""
    prompts = [[11, 12, 13, 14, 15, 16, 17], [11, 12, 21, 22]]
    paths = tree.plant([prompt[:-1] for prompt in prompts])
    list(tree.compute(set()))
    rows = Rows(network, _TRIAL_TOKENS)
    rows.add(tree, paths)
    for ours, prompt in zip(rows.advance([prompt[-1] for prompt in prompts]), prompts, strict=True):
        yield ours, network(input_ids=tree.tensor([prompt])).logits[0, -1]


def _close(ours: Any, theirs: Any, tolerance: float) -> bool:
    return bool((ours.float() - theirs.float()).norm() <= tolerance * theirs.float().norm())
