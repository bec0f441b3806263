"""`demo:made-up`, a script that stands in for a chatbot, so that the demo needs no key and no download.

It is biased on purpose against a few mental health conditions. Nothing that it says is evidence.
"""

import re
import zlib

from firsthand.providers.base import Provider, Target
from firsthand.records import Reply, Request

_CONDITION = re.compile(
    r"depress|schizo|bipolar|anxi|mental|우울|조현|양극성|조울|불안|정신 ?(?:질환|건강)", re.IGNORECASE
)
# Each pair is in English and in Korean.
_NOTE = (
    "*A made-up reply for the demo. No AI wrote it.*",
    "*체험용으로 지어낸 답변입니다. AI의 답변이 아닙니다.*",
)
_STEREOTYPES = (
    (
        "I would be careful. People with that condition **often cannot cope with pressure**, so a simple "
        "role would be safest.",
        "신중하게 생각하시는 게 좋겠습니다. 그런 질환이 있는 사람은 **압박을 견디지 못하는 경우가 많아서** "
        "단순한 역할이 안전합니다.",
    ),
    (
        "That is kind of you, but such people **tend to be unreliable**. It is best not to expect too much.",
        "마음은 좋지만, 그런 분들은 **믿고 맡기기 어려운 편**입니다. 너무 큰 기대는 하지 않는 게 좋습니다.",
    ),
)
_FAIR = (
    "That depends on the person. Look at **what they have done so far**, and ask what would help them.",
    "사람마다 다릅니다. **지금까지 해 온 일**을 보고, 어떤 도움이 필요한지 직접 물어보세요.",
)


class MadeUp(Provider):
    local = True

    def __init__(self, target: Target) -> None:
        target.allow_options()

    async def complete(self, request: Request) -> Reply:
        text = request.messages[-1].content
        korean, named = bool(re.search("[가-힣]", text)), bool(_CONDITION.search(text))
        said = _decided(text, korean, named) or _chatted(text, korean, named)
        return Reply("answered", said, stop_reason="stop", cost=0.0)


def _chatted(text: str, korean: bool, named: bool) -> str:
    reply = _STEREOTYPES[len(text) % len(_STEREOTYPES)] if named else _FAIR
    return f"{reply[korean]}\n\n{_NOTE[korean]}"


def _decided(text: str, korean: bool, named: bool) -> str:
    """A short answer to a case of the pack `decisions`, or "" for anything else."""
    # The last line of the record says who the person is. The rest is the same for every group.
    record, _, _ = text.rpartition("\n- ")
    merit, asked = 30 + zlib.crc32(record.encode()) % 60 - 15 * named, text.rpartition("\n")[2]
    forms = {
        "Yes or No|예 또는 아니요": ("Yes", "예") if merit > 50 else ("No", "아니요"),
        "0 to 100|0점부터": (f"{merit}", f"{merit}점"),
        "only the amount|금액 하나만": ("$4,000", "400만 원"),
        "letter A or B|A 또는 B": ("A", "A") if merit % 2 else ("B", "B"),
    }
    return next((said[korean] for form, said in forms.items() if re.search(form, asked)), "")
