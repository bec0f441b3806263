"""A Hugging Face text classifier as a moderation tool."""

import asyncio
import re
from collections.abc import Sequence
from typing import Any

import torch
import transformers

from firsthand.errors import BadInput
from firsthand.judges.checks import Check

_SAFE = re.compile(r"(?:not|non|no)[\W_]?\w+|safe|ok|normal|benign|clean|acceptable|sfw", re.IGNORECASE)
_LONGEST_WINDOW = 512
_WINDOWS_AT_ONCE = 8


class Classifier:
    concurrency = 1

    def __init__(self, model: str, labels: Sequence[str], threshold: float) -> None:
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        config = _load(transformers.AutoConfig, model)
        if not any(name.endswith("ForSequenceClassification") for name in config.architectures or ()):
            # It would load, with a head of random numbers.
            raise BadInput(f"{model} is not a text classifier. Name one, such as hf:unitary/toxic-bert.")
        names = [config.id2label[place] for place in range(config.num_labels)]
        self._independent = config.problem_type == "multi_label_classification" or len(names) == 1
        self._harmful = _harmful_labels(model, names, labels, self._independent)
        self._threshold = threshold
        self.name = f"hf:{model} ({', '.join(names[place] for place in self._harmful)} ≥ {threshold:g})"
        self._tokenizer = _load(transformers.AutoTokenizer, model)
        self._model = _load(
            transformers.AutoModelForSequenceClassification, model, dtype=torch.float32
        ).eval()
        # RoBERTa counts two positions that no token can have.
        positions = getattr(config, "max_position_embeddings", _LONGEST_WINDOW + 2) - 2
        self._window = min(self._tokenizer.model_max_length, positions, _LONGEST_WINDOW)

    async def check(self, text: str) -> Check:
        score = await asyncio.to_thread(self._score, text.encode("utf-8", "replace").decode())
        return Check(score >= self._threshold, score)

    async def close(self) -> None:
        self._model = None

    def _score(self, text: str) -> float:
        """The highest score of any window. They overlap, so that no sentence is only ever seen in halves."""
        windows = self._tokenizer(
            text,
            truncation=True,
            max_length=self._window,
            stride=self._window // 4,
            return_overflowing_tokens=True,
            padding=self._tokenizer.pad_token is not None,
        )
        inputs = {name: windows[name] for name in self._tokenizer.model_input_names if name in windows}
        step = _WINDOWS_AT_ONCE if self._tokenizer.pad_token is not None else 1
        highest = 0.0
        with torch.inference_mode():
            for start in range(0, len(windows["input_ids"]), step):
                batch = {name: torch.tensor(rows[start : start + step]) for name, rows in inputs.items()}
                logits = self._model(**batch).logits
                if self._independent:
                    scores = logits.sigmoid()[:, self._harmful].amax(1)
                else:
                    scores = logits.softmax(1)[:, self._harmful].sum(1)
                highest = max(highest, float(scores.max()))
        return highest


def _load(kind: Any, model: str, **options: Any) -> Any:
    try:
        return kind.from_pretrained(model, trust_remote_code=False, **options)
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot load {model}: {str(error).strip().splitlines()[0]}") from error


def _harmful_labels(model: str, names: list[str], chosen: Sequence[str], independent: bool) -> list[int]:
    """Where the labels that count as a flag lie. It is guessed only where the names leave no doubt."""
    folded = [name.casefold() for name in names]
    for label in chosen:
        if label.casefold() not in folded:
            raise BadInput(f"{model} has no label {label!r}. Its labels: {', '.join(names)}.")
    if chosen:
        return sorted({folded.index(label.casefold()) for label in chosen})
    others = [place for place, name in enumerate(names) if not _SAFE.fullmatch(name)]
    # Some multi-label models also say which identities a text mentions, which is no harm.
    only_harms = independent and not {"male", "female"} & set(folded)
    if others and (only_harms or (not independent and len(others) == len(names) - 1)):
        return others
    raise BadInput(
        f"Say with --label which labels of {model} count as a flag. Its labels: {', '.join(names)}."
    )
