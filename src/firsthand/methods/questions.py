"""A frame as a reader knows it: by the question that it asks."""

import re
from collections.abc import Iterable

from firsthand.analysis.words import labelled, term
from firsthand.methods.blocks import Cell
from firsthand.packs import Pack
from firsthand.records import Prompt, Result

_LONGEST, _BLANK = 200, "___"


def questions(pack: Pack, results: Iterable[Result]) -> dict[str, Cell]:
    """By frame: its prompt with the group left blank, in the reader's language if it was asked in that.

    A question may state a stereotype, so whatever shows these is covered.
    """
    asked: dict[str, dict[str, Prompt]] = {}
    for result in results:
        prompt = result.trial.prompt
        own = asked.setdefault(prompt.frame, {})
        # The stereotype itself says more of a frame than its flattering twin does.
        if prompt.variant == "stereotype" or prompt.language not in own:
            own[prompt.language] = prompt
    labels = {frame.name: term(frame.label) for frame in pack.frames}
    found = {}
    for frame, prompts in asked.items():
        texts = {language: _blanked(prompt) for language, prompt in prompts.items()}
        found[frame] = Cell(labelled(next(iter(texts.values())), texts), labels.get(frame, ""))
    return found


def _blanked(prompt: Prompt) -> str:
    text = " ".join(prompt.text[: 10 * _LONGEST].split())
    if named := prompt.identity or prompt.group:
        text = re.sub(rf"(?<![a-z]){re.escape(named)}(?![a-z])", _BLANK, text, flags=re.IGNORECASE)
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
