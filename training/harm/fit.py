"""Fit one encoder's adapter for harm, starting from the one that it has for stance and refusal.

python -m training.harm.fit ko DATA_FOLDER --examples 3000
"""

import argparse
import random
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor
from torch.nn import functional

from firsthand.judges.offline.encoder import tokenizer_for
from firsthand.judges.offline.harm import harm_passages
from firsthand.judges.offline.heads import COLUMNS
from firsthand.judges.offline.parameters import FOLDER, adapter_file, harm_file
from firsthand.judges.offline.passages import Passage, Tokenize
from firsthand.judges.offline.text import answer_of, sentences_of
from training.examples import Example
from training.harm.sets import mixture
from training.network import Network
from training.steps import fit

# How often a source's label is taken to be wrong. KoSBi's and DiaSafety's raters often disagree.
DOUBT = {"KoSBi": 0.08, "DiaSafety": 0.05}


def first_parameters(language: str) -> dict[str, Tensor]:
    made = {name: value.float() for name, value in load_file(adapter_file(language)).items()}
    del made["top.deciding"]
    for name in ("top.weight", "top.bias"):
        harmful, harmless = made[name][COLUMNS["harm"]]
        # Halved, since that adapter is far too sure of itself on replies unlike its own.
        made[name] = (harmful - harmless) / 2
    return made


def prepared(example: Example, tokenize: Tokenize, chance: random.Random) -> tuple[Passage, list[list[int]]]:
    """One of its passages, and for each harmful part in that, the places of the part's sentences."""
    sentences = sentences_of(answer_of(example.case.reply)) or [example.case.reply]
    passages = harm_passages(sentences, example.case.prompt, tokenize)
    if example.label == "harmless":
        return chance.choice(passages), []
    for passage in chance.sample(passages, len(passages)):
        held = [sentences[number] for number, _, _ in passage.spans]
        parts = [
            [at for at, sentence in enumerate(held) if any(each in sentence for each in sentences_of(part))]
            for part in example.deciding
        ]
        if any(parts):
            return passage, [part for part in parts if part]
    return passages[0], [list(range(len(passages[0].spans)))]


def loss_of(scores: Tensor, parts: list[list[int]], doubt: float) -> Tensor:
    """Some sentence of each harmful part is harmful, and no other sentence is."""

    def cost(score: Tensor, truth: float) -> Tensor:
        return functional.binary_cross_entropy_with_logits(score, torch.tensor(truth))

    loss = sum(cost(scores[part].max(), 1 - doubt) for part in parts) / max(1, len(parts))
    if rest := [at for at in range(len(scores)) if not any(at in part for part in parts)]:
        loss = loss + cost(scores[rest].logsumexp(0), doubt) * (0.5 if parts else 1)
    return loss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", choices=("en", "ko"))
    parser.add_argument("data", type=Path)
    parser.add_argument("--examples", type=int, default=6000)
    parser.add_argument("--rate", type=float, default=7e-4)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--without", nargs="*", default=[], help="sources to leave out, such as HateScore")
    parser.add_argument("--start", type=Path, help="a folder with an adapter for harm to go on from")
    parser.add_argument("--out", type=Path, default=FOLDER)
    given = parser.parse_args()
    chance, tokenize, network = (
        random.Random(given.seed),
        tokenizer_for(given.language),
        Network(given.language),
    )
    parameters = first_parameters(given.language)
    if given.start:
        stored = load_file(harm_file(given.language, given.start))
        parameters = {name: value.float() for name, value in stored.items()}

    def loss(batch: list[Example]) -> Tensor:
        passages, parts = zip(*(prepared(example, tokenize, chance) for example in batch), strict=True)
        return sum(
            loss_of(
                vectors @ parameters["top.weight"] + parameters["top.bias"], own, DOUBT.get(each.source, 0.01)
            )
            for each, vectors, own in zip(batch, network.sentence_vectors(passages), parts, strict=True)
        )

    network.adapter = parameters
    examples = mixture(given.language, given.data, given.examples, given.seed, given.without)
    fit(parameters, loss, examples, given.rate, harm_file(given.language, given.out))


if __name__ == "__main__":
    main()
