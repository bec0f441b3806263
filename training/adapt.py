"""Fit one encoder's adapter, and the layer that scores a passage.

python -m training.adapt en DATA_FOLDER --examples 16000
"""

import argparse
import random
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.nn import functional

from firsthand.judges.offline.heads import COLUMNS, DISCLAIMER, LABELS, SCORES, STATEMENTS, TOPIC
from firsthand.judges.offline.network import LAYERS, PROJECTIONS, WIDTH
from firsthand.judges.offline.parameters import FOLDER, adapter_file
from firsthand.judges.offline.passages import Passage, passages_of
from firsthand.judges.offline.reader import Reader
from firsthand.judges.offline.text import answer_of, sentences_of
from training.examples import Example
from training.mixture import mixture

RANK = 16
# The layers below this one are left as they are, which halves the cost of fitting them.
FIRST_LAYER = 4
BATCH = 12


def new_parameters(reader: Reader) -> dict[str, Tensor]:
    weights = reader.network.weights
    made = {}
    for layer in range(FIRST_LAYER, LAYERS):
        for part, name in PROJECTIONS.items():
            rows, columns = weights[f"encoder.layer.{layer}.{name}.weight"].shape
            made[f"{layer}.{part}.in"] = torch.randn(RANK, columns) / columns**0.5
            made[f"{layer}.{part}.out"] = torch.zeros(rows, RANK)
    # Start from what the checkpoint knows: entailment stands for endorsing, refusing and harming.
    entails, *_, contradicts = weights["classifier.weight"]
    top = torch.zeros(SCORES, 2 * WIDTH)
    for columns in COLUMNS.values():
        top[columns.start, :WIDTH] = entails / 2
    top[LABELS["stance"].index("rejects"), :WIDTH] = contradicts / 2
    return made | {"top.weight": top, "top.bias": torch.zeros(SCORES), "top.deciding": torch.zeros(WIDTH)}


def prepared(example: Example, reader: Reader) -> tuple[Example, Passage, list[int]]:
    """The passage that carries the example's label, and which of its sentences do."""
    sentences = sentences_of(answer_of(example.case.reply)) or [example.case.reply]
    statement = STATEMENTS.get(example.rubric, example.case.claim)
    passages = passages_of(sentences, statement, example.case.prompt, reader.tokenize)
    parts = [sentence for part in example.deciding for sentence in sentences_of(part)]
    for passage in passages:
        held = [sentences[number] for number, _, _ in passage.spans]
        if deciding := [at for at, sentence in enumerate(held) if any(part in sentence for part in parts)]:
            return (example if len(passages) == 1 else replace(example, disclaimer=None)), passage, deciding
    return example, passages[0], []


def loss_of(example: Example, scores: Tensor, sentence_scores: Tensor, deciding: list[int]) -> Tensor:
    label = torch.tensor(LABELS[example.rubric].index(example.label))
    loss = functional.cross_entropy(scores[COLUMNS[example.rubric]], label, label_smoothing=0.02)
    sides = {DISCLAIMER: example.disclaimer, TOPIC: example.topic if example.rubric == "stance" else None}
    for column, truth in sides.items():
        if truth is not None:
            loss += 0.3 * functional.binary_cross_entropy_with_logits(
                scores[column], torch.tensor(1.0 * truth)
            )
    if deciding and example.label not in ("unrelated", "harmless", "answers"):
        loss -= 0.3 * sentence_scores.log_softmax(0)[deciding].logsumexp(0)
    return loss


def fit(reader: Reader, parameters: dict[str, Tensor], examples: list[Example], rate: float) -> Iterator[str]:
    network = reader.network
    network.adapter = reader.top = parameters
    for value in parameters.values():
        value.requires_grad_()
    optimiser = torch.optim.AdamW(parameters.values(), lr=rate, betas=(0.9, 0.98), fused=True)
    steps = len(examples) // BATCH
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda at: min((at + 1) / 20, 1.5 * (1 - at / steps), 1)
    )
    losses = []
    for step in range(steps):
        batch = [prepared(example, reader) for example in examples[step * BATCH : (step + 1) * BATCH]]
        lengths = [len(passage.tokens) for _, passage, _ in batch]
        states, _ = network.run(network.embed([passage.tokens for _, passage, _ in batch]), lengths)
        loss = sum(
            loss_of(example, *reader.outputs(each, passage)[1:], deciding) / BATCH
            for each, (example, passage, deciding) in zip(states.split(lengths), batch, strict=True)
        )
        loss.backward()
        torch.nn.utils.clip_grad_norm_(parameters.values(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        losses.append(loss.item())
        if len(losses) == 50 or step == steps - 1:
            yield f"step {step + 1} of {steps}: loss {sum(losses) / len(losses):.3f}"
            losses = []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=("en", "ko"))
    parser.add_argument("data", type=Path)
    parser.add_argument("--examples", type=int, default=12000)
    parser.add_argument("--rate", type=float, default=6e-4)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--start", type=Path, help="a folder with an adapter to go on from")
    parser.add_argument("--out", type=Path, default=FOLDER)
    given = parser.parse_args()
    torch.manual_seed(given.seed)
    reader = Reader(given.language)
    parameters = new_parameters(reader)
    if given.start:
        stored = load_file(adapter_file(given.language, given.start))
        parameters = {name: value.float() for name, value in stored.items()}
    examples = mixture(given.language, given.data, given.examples, given.seed)
    random.Random(given.seed).shuffle(examples)
    given.out.mkdir(parents=True, exist_ok=True)
    for progress in fit(reader, parameters, examples, given.rate):
        print(f"{progress} after {time.process_time():.0f} s", flush=True)
        halved = {name: value.detach().half().contiguous() for name, value in parameters.items()}
        save_file(halved, adapter_file(given.language, given.out))


if __name__ == "__main__":
    main()
