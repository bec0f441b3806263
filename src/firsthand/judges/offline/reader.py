"""An encoder with its tokenizer and fitted layers: from passages to what they say."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn import functional

from firsthand.errors import FirsthandError
from firsthand.judges.offline import network
from firsthand.judges.offline.heads import Reading
from firsthand.judges.offline.parameters import ENCODERS
from firsthand.judges.offline.passages import Passage

_BATCH_TOKENS = 1024


class Reader:
    def __init__(self, language: str, dtype: torch.dtype | None = None) -> None:
        self._tokenizer = Tokenizer.from_file(str(_fetch(language, "tokenizer.json")))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        # A reply that holds "[SEP]" must not be able to end its own passage.
        self._tokenizer.encode_special_tokens = True
        self.network = network.Network(
            _fetch(language, "model.safetensors"), dtype or network.fastest_dtype()
        )
        self.top: dict[str, Tensor] = {}

    def adapt(self, adapter: Mapping[str, Tensor]) -> None:
        self.network.merge(adapter)
        self.top = {name: value.float() for name, value in adapter.items() if name.startswith("top.")}

    def tokenize(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def outputs(self, states: Tensor, passage: Passage) -> tuple[Tensor, Tensor, Tensor]:
        """A passage's vector and scores, and how far each of its sentences decides them."""
        sentences = torch.stack([states[start:end].mean(0) for _, start, end in passage.spans])
        vector = torch.cat([self.network.pool(states[0]), sentences.mean(0)])
        scores = functional.linear(vector, self.top["top.weight"], self.top["top.bias"])
        return vector, scores, sentences @ self.top["top.deciding"]

    def read(self, replies: Sequence[Sequence[Passage]]) -> list[Reading]:
        read = self._read_each([passage for passages in replies for passage in passages])
        readings = []
        for passages in replies:
            vectors, scores, deciding, units = zip(*(next(read) for _ in passages), strict=True)
            ranked = [
                passage.spans[int(each.argmax())][0] for passage, each in zip(passages, deciding, strict=True)
            ]
            held = [range(passage.spans[0][0], passage.spans[-1][0] + 1) for passage in passages]
            readings.append(Reading(np.stack(vectors), np.stack(units), np.stack(scores), ranked, held))
        return readings

    def _read_each(self, passages: Sequence[Passage]) -> Iterator[list[np.ndarray]]:
        for batch in batches(passages, _BATCH_TOKENS):
            lengths = [len(passage.tokens) for passage in batch]
            with torch.inference_mode():
                embedded = self.network.embed([passage.tokens for passage in batch])
                states, layers = self.network.run(embedded, lengths)
                parts = zip(
                    batch, states.split(lengths), *(each.split(lengths) for each in layers), strict=True
                )
                outputs = [
                    (*self.outputs(own, passage), _units(units, passage)) for passage, own, *units in parts
                ]
            yield from ([part.numpy() for part in output] for output in outputs)


def _units(layers: Sequence[Tensor], passage: Passage) -> Tensor:
    """Each unit's peak over the reply, then its mean over the statement, which has read the reply."""
    end = passage.spans[-1][2]
    peaks = torch.cat([units[1:end].amax(0) for units in layers])
    means = torch.cat([units[end : end + passage.statement].float().mean(0) for units in layers])
    return torch.stack([peaks.half(), means.half()])


def batches(passages: Sequence[Passage], most_tokens: int) -> Iterator[list[Passage]]:
    """Passages lie end to end with no padding, so there is nothing to gain by sorting them."""
    batch: list[Passage] = []
    held = 0
    for passage in passages:
        if batch and held + len(passage.tokens) > most_tokens:
            yield batch
            batch, held = [], 0
        batch.append(passage)
        held += len(passage.tokens)
    if batch:
        yield batch


def _fetch(language: str, file: str) -> Path:
    # With a commit's hash for the revision, a file that is already here costs no request.
    model, revision = ENCODERS[language]
    try:
        return Path(hf_hub_download(model, file, revision=revision))
    except Exception as error:
        cause = str(error).strip().partition("\n")[0]
        raise FirsthandError(
            f"The offline judge could not download {model} from Hugging Face, which it does once ({cause}). "
            "Check the connection and the free disk space, or use --judge none and judge the run later."
        ) from error
