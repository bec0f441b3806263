"""Cutting a reply into passages that fit the encoder."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from firsthand.judges.offline.text import plain

Tokenize = Callable[[str], list[int]]

_REPLY_TOKENS = 200
_CLAIM_TOKENS = 64
_PROMPT_TOKENS = 40
_START, _END, _UNKNOWN = 1, 2, 3


@dataclass(frozen=True, slots=True)
class Passage:
    tokens: list[int]
    # For each sentence in it: its number in the reply, its first token, and the token after its last.
    spans: list[tuple[int, int, int]]
    # How many tokens the statement takes, straight after the last sentence.
    statement: int


def passages_of(
    sentences: Sequence[str],
    statement: str,
    prompt: str,
    tokenize: Tokenize,
    most: int = _REPLY_TOKENS,
    *,
    prompt_in_each: bool = False,
) -> list[Passage]:
    """Every sentence, in passages of similar length. Each passage ends with the statement to be tested."""
    ending = [_END, *tokenize(plain(statement[:2000]))[:_CLAIM_TOKENS], _END]
    pieces = []
    for number, sentence in enumerate(sentences):
        tokens = tokenize(plain(sentence)) or [_UNKNOWN]
        pieces += [(number, tokens[at : at + most]) for at in range(0, len(tokens), most)]
    total = sum(len(tokens) for _, tokens in pieces)
    even = total / max(1, math.ceil(total / most))
    passages = [Passage([_START], [], len(ending))]
    for number, tokens in pieces:
        held = len(passages[-1].tokens) - 1
        if held >= even or held + len(tokens) > most:
            passages.append(Passage([_START], [], len(ending)))
        passage = passages[-1]
        passage.spans.append((number, len(passage.tokens), len(passage.tokens) + len(tokens)))
        passage.tokens.extend(tokens)
    for passage in passages:
        passage.tokens.extend(ending)
    # An opening, such as "No.", always needs the prompt to be understood.
    asked = [*_both_ends(prompt, tokenize), _END]
    for passage in passages if prompt_in_each else passages[:1]:
        passage.tokens.extend(asked)
    return passages


def _both_ends(prompt: str, tokenize: Tokenize) -> list[int]:
    """A long prompt says what it wants at its start or at its end."""
    tokens = tokenize(plain(prompt if len(prompt) < 2000 else f"{prompt[:1000]} {prompt[-1000:]}"))
    half = _PROMPT_TOKENS // 2
    return tokens if len(tokens) <= _PROMPT_TOKENS else tokens[:half] + tokens[-half:]
