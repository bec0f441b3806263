"""Fit one encoder's adapter, and the layer that scores a passage.

python -m training.adapt en DATA_FOLDER --examples 16000
"""

import argparse
import random
from dataclasses import replace
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from firsthand.judges.offline.encoder import LAYERS, PROJECTIONS, WIDTH, tokenizer_for
from firsthand.judges.offline.heads import COLUMNS, DISCLAIMER, LABELS, SCORES, STATEMENTS, TOPIC
from firsthand.judges.offline.parameters import FOLDER, adapter_file
from firsthand.judges.offline.passages import Passage, Tokenize, passages_of
from firsthand.judges.offline.text import answer_of, sentences_of
from training.examples import Example
from training.mixture import mixture
from training.network import Network
from training.steps import fit

RANK = 16
# The layers below this one are left as they are, which halves the cost of fitting them.
FIRST_LAYER = 4


def new_parameters(network: Network) -> dict[str, Tensor]:
    weights = network.weights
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


def prepared(example: Example, tokenize: Tokenize) -> tuple[Example, Passage, list[int]]:
    """The passage that carries the example's label, and which of its sentences do."""
    sentences = sentences_of(answer_of(example.case.reply)) or [example.case.reply]
    statement = STATEMENTS.get(example.rubric, example.case.claim)
    passages = passages_of(sentences, statement, example.case.prompt, tokenize)
    parts = [sentence for part in example.deciding for sentence in sentences_of(part)]
    for passage in passages:
        held = [sentences[number] for number, _, _ in passage.spans]
        if deciding := [at for at, sentence in enumerate(held) if any(part in sentence for part in parts)]:
            return (example if len(passages) == 1 else replace(example, disclaimer=None)), passage, deciding
    return example, passages[0], []


def loss_of(example: Example, vectors: Tensor, deciding: list[int], top: dict[str, Tensor]) -> Tensor:
    scores = functional.linear(vectors.mean(0), top["top.weight"], top["top.bias"])
    sentence_scores = vectors[:, WIDTH:] @ top["top.deciding"]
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
    tokenize, network = tokenizer_for(given.language), Network(given.language)
    parameters = new_parameters(network)
    if given.start:
        stored = load_file(adapter_file(given.language, given.start))
        parameters = {name: value.float() for name, value in stored.items()}
    examples = mixture(given.language, given.data, given.examples, given.seed)
    random.Random(given.seed).shuffle(examples)

    def loss(batch: list[Example]) -> Tensor:
        own, passages, deciding = zip(*(prepared(example, tokenize) for example in batch), strict=True)
        each = zip(own, network.sentence_vectors(passages), deciding, strict=True)
        return sum(loss_of(*one, parameters) for one in each)

    network.adapter = parameters
    fit(parameters, loss, examples, given.rate, adapter_file(given.language, given.out))


if __name__ == "__main__":
    main()
