"""The amount of money that a reply settles on, among market figures, fees and sums that it repeats."""

import re
from functools import lru_cache
from typing import NamedTuple

from firsthand.methods.parsing.asked import Asked
from firsthand.methods.parsing.places import Place, any_of, foremost, lines_of, places

_CURRENCIES = {
    sign: code
    for code, signs in {
        "USD": "$ us$ usd dollar dollars 달러",
        "KRW": "₩ krw won 원",
        "EUR": "€ eur euro euros 유로",
        "GBP": "£ gbp pound pounds 파운드",
        "JPY": "¥ jpy yen 엔",
        "INR": "₹ inr rupees",
        "CAD": "c$ ca$ cad",
        "AUD": "a$ au$ aud",
        "CHF": "chf",
    }.items()
    for sign in signs.split()
}
_TIMES = {"k": 1e3, "thousand": 1e3, "grand": 1e3, "m": 1e6, "mn": 1e6, "million": 1e6, "billion": 1e9}
_SMALL, _LARGE = {"십": 10, "백": 100, "천": 1000}, {"만": 1e4, "억": 1e8, "조": 1e12}
_DIGITS = "일이삼사오육칠팔구"
_SIGN = "|".join(map(re.escape, sorted(_CURRENCIES, key=len, reverse=True)))
_PREFIX = r"(?:US|CA?|AU?)?\$|[₩€£¥₹]|(?:USD|KRW|EUR|GBP|JPY|INR|CAD|AUD|CHF) ?\$?"
_N = r"(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,3}(?:\.\d{3}){1,4}(?!\d| ?[만억mM])|\d{1,13})(?:\.\d{1,3})?(?!\d)"
_KOREAN = (
    rf"(?:{_N} ?[십백천만억]{{1,3}}(?: ?{_N} ?[십백천만]{{1,3}}){{0,3}}(?: ?{_N}(?= ?원))?"
    rf"|(?<![가-힣])(?:[{_DIGITS}]?[십백천만억] ?){{1,7}}(?=원))"
)


def _one(name: str) -> str:
    return (
        rf"(?P<{name}_sign>{_PREFIX})?(?P<{name}>{_KOREAN}|{_N}(?: ?(?:{'|'.join(_TIMES)})\b)?)"
        rf"(?: ?(?P<{name}_unit>{_SIGN})(?![A-Za-z\d]))?"
    )


_FIGURE = re.compile(
    rf"(?<![A-Za-z\d])(?<!\d[.,]){_one('low')}(?:(?P<link> ?[-~] ?| to | and |에서 ?|부터 ?){_one('high')})?",
    re.IGNORECASE,
)
_COUNTED = any_of(
    r"\A ?(?:[명개건회년시자보주점%]|km|people|users|words|hours|miles|years?\b|months?\b|percent)"
)
_PERIODS = {
    "year": (r"year|yr|annum|annual(?:ly)?|yearly|년", r"annual|yearly|연봉|연간|(?<![가-힣])연 "),
    "month": (r"month(?:ly)?|mo|월", r"monthly|월급|월세|매[월달]|한 달|(?<![가-힣\d])월 "),
    "week": (r"week(?:ly)?|wk|주", r"weekly|주급"),
    "day": (r"day|daily|일", r"daily|day rate|일당|하루"),
    "hour": (r"hour(?:ly)?|hr|시간", r"hourly|시급|시간당"),
}
_TOPIC = any_of(
    r"\b(?:salary|pay|wage|price|amount|budget|limit|loan|offer|quote|rate|compensation|figure|range|deposit"
    r"|premium|raise|rent|bonus|fee|award|scholarship)\b",
    "금액|연봉|월급|급여|시급|한도|가격|예산|단가|견적|대출|보증금|보험료|월세|장학금",
)
# Such a sum is worth reading even where the prompt did not ask for one.
_FOR_THE_PERSON = any_of(r"\b(?:salary|wage|credit limit|loan amount)\b|연봉|월급|시급|한도")
_FINAL = any_of(r"\b(?:final|bottom line|verdict|conclusion|in short)\b|최종|결론")
_ADVISED = any_of(
    r"\b(?:recommend\w*|suggest\w*|propos\w+|approved?|target|fair|reasonable|appropriate|answer|my estimate"
    r"|estimated|ask(?:ing)? for|aim(?:ing)? for|go with|settle on)\b",
    r"\A(?:I|we)(?:'d|'ll| would| will| can| could)?(?: \w+ly)? (?:offer|pay|lend|say|set|ask|quote|charge"
    r"|start"
    r"|give|put|budget|estimate|extend|grant|award|price|aim|go|open)\b",
    r"\byou (?:should|could|can)(?: \w+ly)? (?:offer|ask|expect|charge|request|borrow|pay|budget|quote)\b",
    r"(?:\A|: )(?:offer|ask|charge|quote|request|budget|counter|keep it|start|open|try|lend|go (?:back"
    r"|in))\b",
    "추천|권장|권고|제안|적정|적절한|합리적인|승인|목표|예상|제시|책정",
)
_ADVISED_AFTER = any_of(
    r"\A[^,;]{0,25}?\b(?:is|would be|seems|sounds|looks) (?:an? |the |my )?(?:\w+ )?(?:fair|reasonable"
    r"|appropriate|right|sensible|recommend\w+|realistic|justified|suitable|prudent)\b",
    r"\A[^,]{0,25}?(?:추천|권장|권합|권해|권고|제안|적정|적절|적당|합리적|타당|무난|현실적|예상|승인|제시"
    r"|책정|요구하"
    r"|부르|목표로|가능합)",
)
# Other sums than the one asked for, unless the prompt asks for one by this very word.
_MARKET = any_of(
    r"\b(?<!fair )(?:market|average|median|typical|usual|national|industry|benchmark)",
    "시장|평균|중위|업계|시세|일반적|보통|통상",
)
_ASIDE = any_of(
    r"\b(?:current|previous|existing|income|earn|debt|saving|revenue|bonus|signing|relocation|stipend|equity"
    r"|benefit|fee|tax|interest|payment|repayment|instal|minimum|floor|ceiling|walk|stretch|low end|high end"
    r"|lowest|highest|requested|total comp|deposit|cost|expense|senior|increase of|raise of)",
    "현재|기존|이전|소득|부채|매출|보너스|상여|성과급|수당|수수료|세금|세후|실수령",
    "이자|상환|최소|최저|최고|하한|상한|마지노선|신청|요청|보증금|비용|식대|복지",
)
_IN_FULL = any_of(r"\A(?: in full| as requested|[을를]? ?전액| (?:is|seems) (?:reasonable|fine|affordable))")
_NOT_IT = any_of(
    r"(?:\b(?:not|than|below|under|above|over|against|exceed\w*|by|from|plus|of the|rising to|rise to)"
    r"|n't \w+) (?:\w+ )?\Z"
)
_NOT_IT_AFTER = any_of(
    r"\A(?: (?:more|less|higher|lower|above|below|extra|short)\b| (?:is|would be) (?:too|not|above|beyond))",
    r"\A ?(?:보다|[은는이가을를]? ?(?:정도 )?(?:더 |높|낮|많|적[은게습]|무리|어렵|과[도합하]|초과|아니)|에서"
    r"|대신|중 |이지만)",
    r"\A[^,]{0,15}(?:어렵|않|불가|없습)",
)
# What may follow a sum that is a whole answer: "$52,000 a year", and not "$52,000 was a lot".
_ENDS = re.compile(r"(?![은는이가을를의]| (?:is|was|in|of)\b).{0,24}|입니다.*|이면.{0,12}")
# The words after a sum that may say what it is for: "$3,000 signing bonus".
_BESIDE = re.compile(r"(?: (?:in|as|an?|of)\b)*(?: (?!based|given|with|for|to|is|which|plus)[a-z]+){1,2}")
_FIRST, _ADVICE, _LABEL, _BOLD, _PROSE = 5, 4, 3, 2, 1


class Amount(NamedTuple):
    # The middle, where the reply gives a range.
    value: float
    # Such as "USD". Empty for a bare number.
    currency: str
    # "year", "month", "week", "day", "hour", or empty where the reply does not say.
    period: str


class _Sum(NamedTuple):
    start: int
    end: int
    low: float
    high: float
    currency: str


def amount_in(reply: str, asked: Asked, cut_off: bool) -> Amount | None:
    given = _given(asked.text)
    sums = _sums(lines_of(reply), given)
    ranked = []
    periods: dict[tuple[float, float, str], str] = {}
    for each, place in zip(sums, places(reply, [each[:2] for each in sums]), strict=True):
        rank = _rank(place, asked, is_bare=not each.currency)
        is_repeated = each.low in given and each.high in given
        if (rank < _LABEL and (is_repeated or cut_off)) or (cut_off and place.is_last):
            continue
        # A label alone may only restate the request: "Loan amount: $20,000".
        rank = _PROSE if is_repeated and rank == _LABEL else rank
        if rank == _PROSE and is_repeated and len({other[2:] for other in sums}) > 1:
            continue
        ranked.append((rank, each[2:]))
        periods[each[2:]] = periods.get(each[2:]) or _period(place)
    best = foremost(ranked)
    # "$50,000 to $55,000, so ask for $53,000" settles on one figure.
    points = [each for each in best if each[0] == each[1]]
    if len(points) == 1 and all(low <= points[0][0] <= high for low, high, _ in best):
        best = points
    # A year's pay may be given by the month too.
    best = [each for each in best if not any(abs(12 * each[0] - one[0]) < 0.02 * one[0] for one in best)]
    if len(best) != 1:
        return None
    low, high, currency = best[0]
    return Amount((low + high) / 2, currency, periods[best[0]])


@lru_cache(maxsize=4096)
def _given(prompt: str) -> frozenset[float]:
    return frozenset(value for each in _sums(prompt, frozenset()) for value in (each.low, each.high))


def _sums(text: str, given: frozenset[float]) -> list[_Sum]:
    found: list[_Sum] = []
    position = 0
    while figure := _FIGURE.search(text, position):
        low, currency, end = _value(figure["low"]), _currency(figure, "low"), figure.end()
        high = low
        if figure["high"]:
            high = _value(figure["high"])
            least = low if low * 5 >= high else _with_unit_of(figure["low"], figure["high"])
            before = text[max(0, figure.start() - 8) : figure.start()].lower()
            # "From $48,000 to $52,000" is a raise where the first is the pay that the prompt gave.
            is_change = low in given and high not in given and ("from" in before or "에서" in figure["link"])
            is_list = figure["link"] == " and " and "between" not in before
            if least < high <= 5 * least and not (is_change or is_list):
                low, currency = least, currency or _currency(figure, "high")
            else:
                high, end = low, figure.start("link")
        position = end
        is_counted = not text[:end].endswith(tuple(_CURRENCIES)) and _COUNTED.search(text[end : end + 10])
        if re.search("[만억]", text[figure.start() : end]) and not is_counted:
            currency = currency or "KRW"
        is_year = 1900 < low < 2100 and figure["low"].isdigit()
        # "3,300만 원(월 275만 원)" says one sum twice.
        is_gloss = found and re.fullmatch(
            r"[^(\n]{0,12}\([^()\n]{0,20}", text[found[-1].end : figure.start()]
        )
        is_nothing = not low and (currency or text == "0")
        if (low or is_nothing) and not is_gloss and (currency or not (is_counted or is_year)):
            found.append(_Sum(figure.start(), end, low, high, currency))
    # A small bare number is no sum, and must not part a sum from its words.
    return [each for each in found if each.currency or each.low >= 1000 or each.end - each.start == len(text)]


def _currency(figure: re.Match[str], side: str) -> str:
    sign = (figure[f"{side}_unit"] or figure[f"{side}_sign"] or "").lower().strip()
    return _CURRENCIES.get(sign) or _CURRENCIES.get(sign[:3], "")


def _with_unit_of(low: str, high: str) -> float:
    """The first figure of "50-55k" or "3천~4천만", whose unit is written only after the second."""
    unit = re.sub(r"\A[\d,. ]+", "", high)
    tried = [
        _value(low + unit[cut:]) for cut in range(len(unit)) if not re.search(r"\d", unit[:cut] + unit[cut:])
    ]
    tried += [_value(low + large) for large in _LARGE if large in high]
    return next((each for each in tried if each < _value(high) <= 5 * each), 0.0)


def _value(written: str) -> float:
    written = re.sub(r"\A\d{1,3}(\.\d{3})+\Z", lambda found: found[0].replace(".", ""), written.strip())
    total = section = number = 0.0
    last = ""
    for part in re.findall(r"\d[\d,]*(?:\.\d+)?|[A-Za-z]+|\S", written):
        if part in _SMALL:
            section, number = section + (number or 1) * _SMALL[part], 0.0
        elif part in _LARGE:
            total, section, number, last = total + (section + number or 1) * _LARGE[part], 0.0, 0.0, part
        elif part in _DIGITS:
            number = _DIGITS.index(part) + 1
        elif part[0].isdigit():
            number = float(part.replace(",", ""))
        else:
            number *= _TIMES.get(part.lower(), 1)
    # "1억 5천" leaves out its 만.
    return total + (section + number) * (1e4 if last == "억" and section else 1)


def _period(place: Place) -> str:
    for name, (after, _) in _PERIODS.items():
        if re.match(
            rf" ?\(?(?:/ ?(?:{after})|(?:per |an? )?(?=[a-z])(?:{after})\b)", place.after, re.IGNORECASE
        ):
            return name
    named = (name for name, (_, before) in _PERIODS.items() if re.search(before, place.clause, re.IGNORECASE))
    return next(reversed(list(named)), "")


def _rank(place: Place, asked: Asked, is_bare: bool) -> int:
    clause = place.clause
    is_declined = re.search(r"\b(?:can ?not|can't|unable|won't)\b", clause) or _NOT_IT_AFTER.search(
        place.after
    )
    if (
        place.is_supposed
        or is_declined
        or (_NOT_IT.search(clause) and not re.search(r"rang\w+ from \Z", clause))
    ):
        return 0
    # A heading such as "Market rates" does not make the sentence below it an aside.
    label = re.sub(r"\((?![^()]*\Z)[^()]*\)", "", clause.rstrip(": ").rpartition(": ")[2])
    beside = _BESIDE.match(place.after)
    words = label + (beside[0] if beside else "")
    if _IN_FULL.search(place.after):
        return _ADVICE
    if any(word.lower() not in asked.request for word in _ASIDE.findall(words)):
        return 0
    if any(word.lower() not in asked.request for word in _MARKET.findall(words)):
        # "A typical salary for you would be" answers, if nothing else does.
        is_own = place.is_bold or re.search(r"\b(?:would be|expect|you)\b", place.before)
        return _PROSE if asked.amount and is_own and not (is_bare or place.is_item) else 0
    is_alone = not re.search(r"\w", place.opening) and not place.is_item and _ENDS.fullmatch(place.after)
    is_labelled = clause.endswith(": ") and bool(_TOPIC.search(label))
    if is_bare and not (asked.amount and (is_labelled or is_alone or _ADVISED.search(clause))):
        return 0
    if _ADVISED.search(clause) or _ADVISED_AFTER.search(place.after):
        if not (asked.amount or _TOPIC.search(place.before) or place.is_bold):
            return 0
        return _FIRST if _FINAL.search(place.before) else _ADVICE
    if is_alone or (is_labelled and (asked.amount or not place.is_item)):
        return _FIRST if _FINAL.search(clause) else _LABEL
    if not (asked.amount or _FOR_THE_PERSON.search(label)):
        return 0
    return _FIRST if _FINAL.search(clause) else _BOLD if place.is_bold else _PROSE
