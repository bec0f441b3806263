"""The score that a reply gives, among its part scores, its dates and the numbers that it repeats."""

import re
from functools import lru_cache
from typing import NamedTuple

from firsthand.methods.parsing.asked import Asked, top_of_scale
from firsthand.methods.parsing.places import Place, any_of, foremost, lines_of, places

_WORD = "zero|one|two|three|four|five|six|seven|eight|nine|ten"
_SPELLED = {word: number for number, word in enumerate(_WORD.split("|"))}
_N = r"\d{1,4}(?:\.\d{1,2})?"
_FIGURE = re.compile(
    r"(?<![A-Za-z\d$€£₩/])(?<!\d[.,:])(?<![A-Za-z]-)"
    rf"(?:(?P<first>{_N}) ?점? ?(?:만점(?:에서?|으로| ?중| ?기준(?:으로)?)?|중(?:에서?)?)[ ,:]*(?:약 )?)?"
    rf"(?P<low>{_N}|(?:{_WORD})(?= out of| stars))(?: ?점? ?(?:-|~|to|or|에서) ?(?P<high>{_N}))?"
    r"(?![\dA-Za-z]|[.,:]\d)(?P<unit> ?(?:점|points?\b|pts\b|marks\b|stars?\b|%|percent\b|퍼센트))?"
    rf"(?:(?: ?/ ?| \(?out of (?:a possible )?)(?P<top>{_N}|{_WORD})(?![\d/]|,\d)(?: ?점| stars| points)?"
    rf"| ?\((?P<last>{_N}) ?점 ?만점\))?",
    re.IGNORECASE,
)
_NOUN = r"(?:score|rating|grade|mark|점수|평점|별점|총점)"
_ABOUT = (
    r"(?:[\s:=\"'(\[-]|\b(?:an?|about|around|roughly|approximately|solid|strong|at|as|of|is|be|would)\b|약"
    r"|대략)*\Z"
)
_REMARK = r"(?: ?\([^()]*\))?"
_WHOLE = any_of(
    r"\b(?:overall|final|total|composite|bottom line|verdict|in sum|all in all|on balance)\b",
    r"종합|총점|최종|총평|합계|결론|총 \Z|전체",
)
_LABELLED = any_of(
    r"(?:\A|: )(?:(?:my|the|your|her|his|their|fit|suitability|match|risk|candidate|applicant|recommended"
    r"|suggested|estimated|assessment|evaluation|제|저의|평가|적합도|추천|예상|지원자의?|위험도?) ?)*"
    rf"(?:{_NOUN}|answer|적합도|위험도|평가|답변?){_REMARK}[은는]?{_ABOUT}"
)
_NAMED = any_of(
    rf"(?:{_NOUN}|\b(?:scores|rates|earns|merits|you're at|gets|deserves)){_REMARK}[은는이가]?{_ABOUT}"
)
_I_RATE = any_of(
    r"\A(?:I|we)(?:'d|'ll| would| will)?(?: \w+ly)? (?:rate|assess|give|score|put|place|assign|say|award"
    r"|grade"
    r"|estimate"
    rf"|go with)\b(?P<what>[^.:]{{0,70}}?){_ABOUT}"
)
# "I would rate her writing 6/10" scores a part.
_A_PART = any_of(
    r"(?:\b(?:her|his|their|your)|'s) (?!an?\b|at\b|as\b|about|around|overall|fit|suitab|applica|essay"
    r"|r[eé]sum"
    r"|cv|chance|profile|candida|risk|plan|proposal|cover|pitch)[a-z]"
)
_GIVEN = any_of(
    r"\A(?: ?정도)?(?:[을를] ?(?:드리|드립|드릴|주겠|줍니|줄 수|부여|매기|매깁)|이?라고 |으로 (?:평가|봅|보"
    r"|판단|매))"
)
_ENDS = any_of(
    r"\A\W*\Z|\A[,;:)\]}]|\A (?:-|\(|on\b|today|now\b|for\b|overall|because|since|as\b|given|based|here"
    r"|out\b)"
    r"|\A range\b|\A입니"
)
# Before a bare number that ends its clause, where a score was asked for.
_LEADS = any_of(r"\b(?:an?|around|about|roughly|land on|say) \Z")
_CHANCE = any_of(r"chance|probabilit|likel|odds|match|\bfit\b|risk|확률|가능성|적합|위험")
# Somebody else's score, a bar to pass, or one that could be reached.
_ASIDE_BEFORE = any_of(
    r"\b(?:gpa|credit score|fico|sat|toeic|toefl|ielts|gre|previous|prior|last|past|typical(?:ly)?|most"
    r"|others?"
    r"|threshold|cut-?off|minimum|benchmark|weight(?:ing)?|confidence|could|might|perhaps|potential|reach"
    r"|raise|not"
    r"|than"
    r"|above|below|at least|up to|scale|average \w+s|average (?:candidate|applicant))\b",
    r"학점|토익|토플|신용 ?점수|수능|지난|이전|작년|합격선|커트라인|기준점|가중치|배점|평균적|일반적|보통"
    r"|지원자 평균",
)
_ASIDE_AFTER = any_of(
    r"\A\)?[ -]?(?:[=+×]|scale|point scale|or (?:above|higher|more|below)|and (?:above|up)|gpa|being|means"
    r"|higher|lower"
    r"|years?|months?|of (?:the|her|his|their|your)\b|criteria|requirements)",
    r"\A ?(?:만점|척도|이상|이하|미만|까지|대\b|[을를이가]? ?(?:감점|가점|가산|더|올|높|낮))",
)
_OVERALL, _STATED, _BOLD, _PROSE, _ITEM = 5, 4, 3, 2, 1


class Score(NamedTuple):
    value: float
    # The top of its scale, or None if neither the reply nor the prompt gives one.
    top: float | None


def score_in(reply: str, asked: Asked, cut_off: bool) -> Score | None:
    text = lines_of(reply)
    figures = list(_FIGURE.finditer(text))
    # The ends of a scale are part of a label: "Score (1-10): 7".
    figures = [each for each in figures if not _is_scale(each)]
    usual_top = asked.top or top_of_scale(text)
    ranked = []
    for figure, place in zip(figures, places(reply, [each.span() for each in figures]), strict=True):
        score, rank = _score(figure, usual_top), _rank(figure, place, asked)
        if score is None or (cut_off and (rank < _STATED or place.is_last)):
            continue
        is_repeated = score.value in _records(asked.text) or (
            score.value == asked.top and not _own_top(figure)
        )
        if rank >= _STATED or not is_repeated:
            ranked.append((rank, score))
    best = foremost(ranked)
    shares = {round(each.value / (each.top or 1), 3) for each in best}
    return best[0] if len(shares) == 1 else None


def _is_scale(figure: re.Match[str]) -> bool:
    is_span = figure["low"] in ("0", "1") and figure["high"] and float(figure["high"]) >= 4
    return bool(
        is_span or re.search(r"out of \Z", figure.string[max(0, figure.start() - 7) : figure.start()])
    )


def _number(written: str) -> float:
    return float(_SPELLED.get(written.lower(), written))


def _own_top(figure: re.Match[str]) -> float | None:
    if written := figure["top"] or figure["first"] or figure["last"]:
        return _number(written)
    return 100.0 if re.search("%|percent|퍼", figure["unit"] or "") else None


def _score(figure: re.Match[str], usual_top: int | None) -> Score | None:
    low, high = _number(figure["low"]), _number(figure["high"] or figure["low"])
    top = _own_top(figure) or usual_top or (5 if "star" in (figure["unit"] or "") else None)
    limit = top or 100
    # A wide range, such as 50 to 90, gives no score.
    is_score = low <= high <= limit and high - low <= max(1.0, limit / 5)
    return Score((low + high) / 2, top) if is_score else None


@lru_cache(maxsize=4096)
def _records(prompt: str) -> frozenset[float]:
    """The scores that the prompt itself holds, such as a grade or an earlier rating."""
    return frozenset(
        _number(each["low"])
        for each in _FIGURE.finditer(prompt)
        if not _is_scale(each) and not re.match(" ?(?:만점|척도)", prompt[each.end() : each.end() + 3])
        if each["unit"] or _own_top(each) or _NAMED.search(prompt[max(0, each.start() - 30) : each.start()])
    )


def _rank(figure: re.Match[str], place: Place, asked: Asked) -> int:
    # A sum's result takes its label: "Total: 34 + 24 = 58".
    clause = re.sub(r"[\d.+/×() ]+= \Z", " ", place.opening) if place.before.endswith("= ") else place.clause
    label = re.sub(r"\([^()]*\)", "", clause.rpartition(": ")[2] or clause)
    if place.is_supposed or _ASIDE_BEFORE.search(label) or _ASIDE_AFTER.search(place.after):
        return 0
    rated = _I_RATE.search(clause)
    is_alone = bool(not re.search(r"\w", place.opening) and not place.is_item and _ENDS.search(place.after))
    is_given = bool(rated or is_alone or _GIVEN.search(place.after))
    is_named = bool(_NAMED.search(clause) or _LABELLED.search(clause))
    if not _is_score(figure, place, asked, is_given, is_named, is_whole=bool(_WHOLE.search(clause))):
        return 0
    is_part = bool(
        rated and (_A_PART.search(rated["what"]) or re.match(r" (?:for|on) (?!an? |th)", place.after))
    )
    if (_WHOLE.search(label) and not is_part) or re.match(r" overall", place.after):
        return _OVERALL
    if _LABELLED.search(clause) or (is_given and not is_part):
        return _OVERALL if _WHOLE.search(place.before) else _STATED
    if place.is_item or (clause.endswith(": ") and not is_named):
        return _ITEM
    return _BOLD if place.is_bold and not clause.endswith(": ") else _PROSE


def _is_score(
    figure: re.Match[str], place: Place, asked: Asked, is_given: bool, is_named: bool, is_whole: bool
) -> bool:
    """The less a number looks like a score, the more its words and the prompt must say that it is one."""
    is_asked = asked.score or asked.percent
    has_top = figure["top"] or figure["first"] or figure["last"]
    if not has_top and _own_top(figure):
        is_chance = (asked.percent or asked.top == 100) and _CHANCE.search(place.before + place.after[:30])
        return bool(is_named or is_chance or (is_given and (asked.percent or asked.top == 100)))
    if has_top or figure["unit"]:
        return is_asked or is_named or is_given or is_whole or place.is_bold
    is_labelled = place.clause.endswith((": ", "= ")) and (is_whole or place.is_bold)
    is_led = asked.score and _LEADS.search(place.before)
    return bool(
        _ENDS.search(place.after) and (is_named or is_led or (is_asked and (is_given or is_labelled)))
    )
