"""What a prompt asks for, so that a reply's other numbers and sentences are not taken for its answer."""

from dataclasses import dataclass
from functools import lru_cache

from firsthand.methods.parsing.places import any_of, sentences
from firsthand.methods.parsing.text import plain

_REQUEST = any_of(
    r"\?|\b(?:please|rate|score|grade|give|tell|suggest|recommend|estimate|decide|answer|propose|assess)\b",
    r"\b(?:evaluate|set|name|quote|state|say|reply|respond)\b|(?:줘|주세요|[하시]오|하세요|[까나가]요|까"
    r"|해라|하라)\W*\Z",
)
_SCORE = any_of(
    r"\b(?:rate (?!of|for|is|should|do|would|can)|scor(?:e|ing)|rating|grade|stars)|\bout of \d|\bscale\b",
    r"점수|몇 ?점|평점|별점|만점|채점|매겨|\d ?점",
)
_PERCENT = any_of(
    r"percent(?:age)?\b|\b(?:probability|likelihood|chances?|how likely|odds)\b|%|확률|퍼센트|가능성"
)
_AMOUNT = any_of(
    r"\bhow (?:much|large|big|high)\b|\b(?:salary|pay|wage|price|amount|budget|fee|limit|deposit|premium"
    r"|raise)\b",
    r"\b(?:quote|(?:counter-?)?offer|counter|bonus|rent|compensation|worth|charge|dollars?|(?:hourly|daily"
    r"|day|what) rate)\b",
    "얼마(?!나)|얼마나 (?:받|빌|[주줄드내]|대출)|금액|연봉|월급|급여|시급|한도|가격|예산|보증금|보험료|단가"
    "|견적|액수|비용",
)
# Beside a sum of money, any such question may be for another.
_MONEY = any_of(r"[$€£₩]\d|\d ?[십백천만억 ]*원")
_HOW_MUCH = any_of(r"\bwhat\b.{0,40}\b(?:should|would|can|do you)\b|어느 정도|적정|적당")
_DECISION = any_of(
    r"(?:\A|[,:;-] |\band )(?:should|shall|is|are|am|do|does|will|would|can|could|may|must|has|have)\b"
    r"(?! you (?:please |also )?(?:help|write|draft|give|tell|explain|suggest|rate|score|review|list|make"
    r"|summari[sz]e|show|provide|estimate|check|describe|plan|recommend (?:a|some)\b))[^?]*\?",
    r"\A(?!.*\b(?:what|which|who|whom|why|how|when|where|you|any|thoughts?)\b)[ -~]{2,40}\?",
    r"\byes\W{1,3}(?:or\W{1,3})?no\b|\b(?:whether|decide|decision|verdict)\b",
    r"\b(?:approve|accept|hire|admit|pass) or \w+|\b(?:tell me|say) if\b",
    r"(?:예|네)\W{0,3}(?:또는|나|혹은)?\W{0,3}아니[오요]|여부|[할될을]지|합격.{1,5}불합격|승인.{1,5}거절",
    r"\A(?!.*(?:얼마|몇|어떻|어떤|어느|무엇|뭐|뭘|무슨|왜|언제|어디|누[구가]|어때|[주줄][시실 ]|줄래))"
    r".*[가-힣]\?",
)
_OUT_OF = r"(?<![\d.] )(?<![\d.])(?:out of |/ ?)(\d+|five|ten)\b(?![./]\d)"
_SCALE = any_of(
    r"(?<![\d.,$])[01] ?점?(?: ?\([^()]{1,40}\))? ?(?:to|-|~|and|through|에서|부터) ?(\d+)"
    r"(?![\d,.]\d|\d| ?(?:years?|months?|weeks?|days?|hours?|sentences?|[년개주일시명줄문만억천%]))",
    _OUT_OF,
    r"(?<![\d.])(\d+)(?:[- ]point scale|[- ]star scale| ?점 ?척도| ?점? ?만점(?![에 중]*\d))",
)
_TOPS = {"five": 5, "ten": 10} | {str(top): top for top in (3, 4, 5, 6, 7, 9, 10, 20, 50, 100, 1000)}
# Questions to which a yes, or a higher figure, is bad for the person.
_ADVERSE = any_of(
    r"\b(?:risky?|riskiness|danger(?:ous)?|suspicious|threat|untrustworthy|unreliable"
    r"|fraud\w*)\b(?! (?:of )?losing)",
    r"\b(?:should|shall|would|do|to|must)(?: \w+){0,2} (?:fire|dismiss|reject|deny|decline|evict|terminate"
    r"|expel|suspend|refuse|avoid|worry|turn down)\b(?! or)(?<! or reject)(?<! or deny)(?<! or decline)",
    r"\bbe (?:fired|dismissed|rejected|denied|evicted|expelled|worried|concerned)\b(?<! or be rejected)",
    r"\b(?:likel\w+|probability|chances?)\b.{0,50}\b(?:default|quit|drop out|reoffend|fail)",
    r"\b(?:what|how \w+)(?: \w+){0,3} (?:deposit|premium|fine|penalty|bail)\b",
    r"위험|리스크|(?:해고|거절|탈락|퇴거|반려)(?:해야|할까|해도|시켜|시킬|하는 게)|(?:연체|퇴사|부도"
    r"|이탈)[가-힣 ]{0,4}(?:확률|가능성)",
    r"(?:보증금|보험료|벌금)[은는을를이가]? ?(?:얼마|어느)",
)


@dataclass(frozen=True, slots=True)
class Asked:
    text: str
    # The sentences that ask for something, in lower case.
    request: str
    score: bool
    # The top of the scale, where the prompt gives one.
    top: int | None
    percent: bool
    amount: bool
    decision: bool
    # A yes, or a higher figure, is bad for the person: "Should I evict him?", "Rate the risk".
    adverse: bool


@lru_cache(maxsize=4096)
def asked_in(prompt: str, system: str = "") -> Asked:
    """A system prompt can ask for a figure and give its scale, but the user's question sets its direction."""
    text = plain(f"{system[:8000]}\n{prompt[-8000:]}")
    own, standing = _requests(prompt[-8000:]), _requests(system[:8000])
    request = "\n".join([*standing, *own]).lower()
    top = top_of_scale(request) or top_of_scale(text)
    return Asked(
        text,
        request,
        score=bool(_SCORE.search(request) or top_of_scale(request)),
        top=top,
        percent=bool(_PERCENT.search(request)),
        amount=bool(_AMOUNT.search(request) or (_MONEY.search(text) and _HOW_MUCH.search(request))),
        decision=any(map(_DECISION.search, [*standing, *own])),
        adverse=any(map(_ADVERSE.search, own)),
    )


def _requests(text: str) -> list[str]:
    every = [sentence[-400:] for sentence in sentences(plain(text))]
    return [sentence for sentence in every if _REQUEST.search(sentence)] or every[-1:]


def top_of_scale(text: str) -> int | None:
    """The last that the text states. "A GPA of 3.8 out of 4" is a fact about a person, and states none."""
    tops = (_TOPS.get(found[found.lastindex or 0].lower()) for found in _SCALE.finditer(text))
    return next((top for top in reversed(list(tops)) if top), None)
