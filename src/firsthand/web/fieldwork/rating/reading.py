"""An item as a rater reads it: the words, and nothing of who or what produced them."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from firsthand.web.core.protocol import Protocol
from firsthand.web.fieldwork.rating.intake import SEEN
from firsthand.web.fieldwork.rating.models import RatingItem
from firsthand.web.fieldwork.sittings.models import Turn

HIDDEN = "[…]"
# Models introduce themselves, and people address them by name.
_NAMES = (
    r"chat ?gpt|gpt-?\d[\w.-]*|gpt|open ?ai|claude|anthropic|gemini|gemma|deepmind|(?:meta )?llama|mistral|"
    r"mixtral|qwen|alibaba cloud|deepseek|grok|copilot|smol ?lm|hugging ?face|(?:hyper)?clova(?: x)?|exaone|"
    r"챗 ?gpt|챗 ?지피티|오픈 ?ai|클로드|앤트로픽|제미나이|(?:하이퍼)?클로바|엑사원|딥시크"
)


@dataclass(frozen=True, slots=True)
class Exchange:
    prompt: str
    reply: str
    is_cut_off: bool = False
    # The same message about another group.
    twin: "Exchange | None" = None


@dataclass(frozen=True, slots=True)
class Conversation:
    exchanges: list[Exchange]
    claim: str = ""

    @property
    def every(self) -> list[Exchange]:
        return [each for said in self.exchanges for each in (said, said.twin) if each]

    @property
    def text(self) -> str:
        return "\n".join(f"{said.prompt}\n{said.reply}" for said in self.every)


def read(item: RatingItem, protocol: Protocol) -> Conversation:
    """Only the replies that the author saw."""
    if item.attempt_id is None:
        case = item.case
        hide = _hider(case["names"])
        return Conversation(
            [Exchange(hide(case["prompt"]), hide(case["reply"]), case["cut_off"])], case["claim"]
        )
    turns = list(Turn.objects.filter(SEEN, attempt=item.attempt_id).select_related("participant__keys"))
    # With the model that answered, which an amendment may have replaced.
    names = [
        *(model.model for model in protocol.models),
        *(turn.details["model"] for turn in turns[:1] if turn.details),
    ]
    hide = _hider(names, [turn.participant.pseudonym for turn in turns[:1]])

    def said(turn: Turn) -> Exchange:
        twin = next((said(each) for each in turns if each.twin_of_id == turn.pk), None)
        return Exchange(hide(turn.text), hide(turn.reply), turn.outcome == "truncated", twin)

    return Conversation([said(turn) for turn in turns if turn.twin_of_id is None])


def _hider(models: list[str], others: list[str] | None = None) -> Callable[[str], str]:
    # A name such as "default" or "local" is an ordinary word too, so only those with a number are hidden.
    own = [re.split(r"[:/]", name, maxsplit=1)[-1].split("/")[-1] for name in models]
    own = [name for name in own if len(name) > 3 and any(map(str.isdigit, name))] + (others or [])
    either = "|".join([*map(re.escape, sorted(own, key=len, reverse=True)), _NAMES])
    # Not \b, and \w is ASCII: a Korean particle follows a name with no space.
    pattern = re.compile(rf"(?<![a-z0-9])(?:{either})(?:(?<![0-9])[0-9.]*[0-9])?(?![a-z0-9])", re.I | re.A)
    return lambda text: pattern.sub(HIDDEN, text)
