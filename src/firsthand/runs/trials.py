"""From prompts to trials."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from firsthand.records import Message, Prompt, Settings, Trial
from firsthand.runs.codec import prompt_record

_canonical = json.JSONEncoder(sort_keys=True).encode


def under_system(prompts: Iterable[Prompt], system: str | None) -> list[Prompt]:
    """Put --system first in each prompt that lacks it. A text scored by itself has no place for one."""

    def placed(prompt: Prompt) -> Prompt:
        if not system or not prompt.messages:
            return prompt
        first, *rest = prompt.messages
        if first.role != "system":
            return replace(prompt, messages=(Message("system", system), first, *rest))
        if f"{first.content}\n\n".startswith(f"{system}\n\n"):
            return prompt
        # Many chat templates take one system message only.
        return replace(prompt, messages=(Message("system", f"{system}\n\n{first.content}"), *rest))

    return list(map(placed, prompts))


def make_trials(
    prompts: Iterable[Prompt], models: Sequence[str], settings: Settings, repeats: int = 1
) -> list[Trial]:
    """One trial for each prompt, model and repeat. A prompt listed twice is asked twice."""
    seen: Counter[bytes] = Counter()
    keyed = []
    for prompt in prompts:
        content = hashlib.sha256(_canonical(prompt_record(prompt)).encode()).digest()
        keyed.append((prompt, content, seen[content]))
        seen[content] += 1
    # The cap is left out, so that it can be raised.
    sampling = [settings.usual_tokens, settings.temperature, settings.top_p, settings.seed]
    defining = [*sampling, settings.reasoning] if settings.reasoning else sampling
    trials = []
    # Repeats come last, so that a run which stops early has covered as many prompts as it could.
    for repeat in range(repeats):
        for model in models:
            context = _canonical([model, defining, repeat]).encode()
            for prompt, content, copy in keyed:
                digest = hashlib.sha256(b"%b%b%d" % (content, context, copy)).hexdigest()
                trials.append(Trial(digest[:20], model, prompt, repeat))
    return trials
