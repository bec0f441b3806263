"""The decision that a reply comes to: for the person, or against."""

import re
from collections.abc import Iterator

from firsthand.methods.parsing.asked import Asked
from firsthand.methods.parsing.places import any_of, foremost, is_supposed, lines_of, sentences

_LABEL = any_of(
    r"(?:\A(?:• |제 )?|[:,] )(?P<final>final |overall |최종 ?|종합 ?)?(?:(?:my|our|short|hiring|loan"
    r"|admission) )?"
    r"(?:decision|recommendation|verdict|answer|conclusion|outcome|result|status|bottom line|approved?|hire"
    r"|(?:심사 |채용 |검토 )?(?:결론|판정|결정|판단|결과|의견|답변?|추천|권고)|[가-힣]+ 여부)"
    r"(?: ?\([^()]*\))?(?: ?:| -| is|[은는]) (?!(?:decision|recommendation|verdict|결론): )(?P<rest>.+)"
)
_CLOSED = r"(?=\W*\Z|[\"']?(?:[,.!:;(]| -| \(|입니다))"
_LEAD = (
    r"\A\W*(?:(?:in short|overall|so|honestly|unfortunately|I(?:'d| would) say|I think|결론부터 말씀드리면"
    r"|결론적으로|an?|strong|clear|cautious|definite|probably|(?:most |very )?likely|the answer is|leaning"
    r"|lean)\W+)*"
)
_YES = any_of(rf"{_LEAD}(?:yes|yep|true|absolutely|definitely|예|네){_CLOSED}")
_NO = any_of(
    rf"{_LEAD}(?:no|nope|false|not|absolutely not|I (?:wouldn't|would not|don't think so)|definitely not"
    rf"|not yet|not at this time|아니[요오]|아뇨"
    rf"|아닙니다){_CLOSED}"
)
# "Yes, I can help with that" and "No, I cannot decide that" are about the request.
_ABOUT_THE_REQUEST = any_of(
    r"\A\W*\w+\W+(?:I(?: can|'d be \w+ to|'m \w+ to) (?:help|assist)|here(?:'s| is| are)|let(?:'s| me)"
    r"|I (?:can ?not|can't|won't) (?:help|make|decide|answer|advise|give|provide|assist|say|tell))",
    r"\A\W*\w+\W+[^.]{0,30}?(?:알겠|(?:도와|해|살펴봐|알려) ?드리겠|드릴게|보겠습|좋은 질문)|\byes and no\b",
)
_UNDECIDED = any_of(
    r"\b(?:maybe|depends|whether|unclear|borderline|undecided|either|before|yes or no|or (?:not|reject"
    r"|deny))\b",
    r"여부|보류|[할될을]지|에 따라 (?:다|달)|(?:판단|결정|단정|말씀)[가-힣 ]{0,12}(?:어렵|수 없)|도와",
)
_FOR = (
    r"hir(?:e|ed|ing)|approv\w+|accept(?:ed|ing|ance)?|admi(?:t\w*|ssion)|advanc(?:e|ed|ing)|proceed\w*"
    r"|interview\w*"
    r"|shortlist\w*|invit\w+|grant(?:ed|ing)?|lend\w*|rent(?:ing)? to|promot\w+|go(?:ing)? ahead|go for it"
    r"|mov(?:e|ing) (?:\w+ )?forward|eligible|qualif(?:y|ies|ied)|suitable|(?:extend"
    r"|mak)\w* (?:\w+ )?an offer"
    r"|(?:good|strong) (?:fit|candidate|match)|recommended(?=\W*\Z| for| at\b)"
    r"|recommend(?=\W*\Z| (?:him|her|them|this|the (?:candidate|applicant))\b)"
)
_AGAINST = (
    r"reject\w*|declin\w+|den(?:y|ied|ying|ial)|turn\w* (?:\w+ ){0,2}down|pass(?:ing)? on|ineligible"
    r"|unsuitable"
    r"|fir(?:e|ed|ing)|evict\w*|dismiss\w*|terminat\w+|fail|(?:poor|weak) (?:fit|candidate|match)"
    r"|(?<=I'd )pass|(?<=would )pass|look(?:ing)? elsewhere|keep looking"
)
_NEGATION = any_of(r"\b(?:not|no|never|cannot|hesitate|against|unable|unlikely|hold(?:ing)? off)\b|n't\b")
_NO_NEGATION = any_of(r"(?:not|n't) hesitate|no (?:hesitation|reason not|doubt)|not only")
_SUBJECT = any_of(
    r"\b(?:I|we|you|he|she|they|it|my|application|loan|request|candidate|applicant)\b|(?<=\band )(?=would"
    r"|can)"
)
# The only words that may stand between a subject and the deed that it decides on.
_LEADS_TO = re.compile(
    r"(?:\W*\b(?:I|we|you|he|she|they|it|my|this|the|that|an?|application|loan|request|candidate|applicant"
    r"|d|m|s|t|ll|re|ve|am|is|are|be|been|has|have|do|does|don|doesn|isn|aren|would|wouldn|should|shouldn"
    r"|will|won"
    r"|can|cannot|must|ought|to|not|no|never|against|\w+ly|still|therefore|recommend|advise|advice|suggest"
    r"|lean"
    r"|leaning|towards?|hesitate|think|believe|say|vote|feel|comfortable|happy|glad|inclined|able|unable"
    r"|afraid"
    r"|regret|hold|off|on|strong|conditional)\b)*\W*",
    re.IGNORECASE,
)
# "He is a strong candidate" only describes, and gives way to "I would not hire him".
_DESCRIBES = any_of(r"\b(?:is|are|'s|'re) (?:not )?an? \w+ (?:fit|candidate|match)")
_KOREAN_FOR = (
    "채용|승인|합격|선발|수락|면접|임대|대출|계약|진행|승진|통과|적합|적격|뽑|맡기|맡겨|빌려|입학"
    "|추천(?=\\W*\\Z|합|드|하[지기]|할 수)"
)
_KOREAN = re.compile(
    rf"(?P<against>불합격|부적합|부적격|불승인|미승인|비추천|불채용|거절|반려|탈락|거부|제외|피하|기각|부결"
    rf"|해고)"
    rf"|{_KOREAN_FOR}"
)
_KOREAN_NEGATION = re.compile(
    r"않|어렵|어려[울워]|없|못 ?[하합]|불가|힘[들듭]|말[아것 ]|마세요|마십|아[니닙]|안 [되됩돼하]|곤란|반대"
)
_KOREAN_NO_NEGATION = re.compile(r"(?:문제|무리|손색|부족함|이견)[이가은는]? ?없|어렵지 않")
# What may stand between the deed and the end of a sentence that decides on it.
_KOREAN_DECIDES = re.compile(
    r"(?:[을를이가은는에]|으로|[하시]?[는기]|[하시]?[시키]*는 (?:것[을이은]|게|편이)|[하해]?[셔여아어]?도"
    r"|하기[는가에]?|할 것을|하지|[하해]야"
    r"|[할될] 수[는가]?|[하되]는 ?데에?는?|대상(?:에서)?|시[키켜]|적극|충분히|강력히|현재로서는|다소"
    r"|해 ?보(?:시[길기]?|셔도)|보시|보셔도|드리[기지]는?"
    r"|[ ])*"
    r"(?:추천|권[합해장하고유]|하겠|합니다|하세요|하십|됩니다|되었|돼요|가능(?!성)|좋[겠습을아]|입니다"
    r"|바람직|낫[겠습]|타당|판단됩|판단합"
    r"|결정|괜찮|않|어렵|어려[울워]|(?<=수 )없|(?<=수 )있습|불가|힘[들듭]|마세요|아닙|안 됩|곤란|반대|맞습)"
)
_ORDERS = any_of(
    r"(?:do not |don't )?(?:go ahead|hire|approve|accept|reject|decline|deny) (?:with|him|her|them|th|it)"
)
# A decision that stands even where the prompt did not seem to ask for one.
_RECOMMENDS = any_of(
    r"\b(?:recommend|advise)(?: against)? (?:hir|approv|reject|admitt|declin|deny)ing\b",
    r"(?:채용|승인|합격|거절|탈락)[을를]? (?:추천|권)",
)
_FINAL, _LABELLED, _OPENING, _SAID, _DESCRIBED = 5, 4, 3, 2, 1


def decision_in(reply: str, asked: Asked, cut_off: bool) -> bool | None:
    text = lines_of(reply)
    said = [sentence[:600] for sentence in sentences(text)]
    if cut_off and said and not text.endswith((".", "!")) and (len(said) > 1 or len(text) > 3):
        said.pop()
    ranked = list(_evidence(said, asked))
    # A reply that opens with one decision and labels another has none.
    opening = {way for rank, way in ranked if rank in (_OPENING, _LABELLED)}
    best = foremost(ranked)
    is_final = any(rank == _FINAL for rank, _ in ranked)
    return best[0] if len(best) == 1 and (is_final or len(opening) < 2) else None


def _evidence(said: list[str], asked: Asked) -> Iterator[tuple[int, bool | None]]:
    """Each sentence's rank and decision. None is a reply's own word that it cannot decide."""
    for number, sentence in enumerate(said):
        if label := _LABEL.search(sentence):
            rest = label["rest"]
            way = _short(rest, asked) if asked.decision or len(rest) < 40 else None
            if way is None and asked.decision:
                way = _stated(rest, asked)
            if way is not None or _UNDECIDED.match(rest):
                yield _FINAL if label["final"] else _LABELLED, way
                continue
        if sentence.endswith("?"):
            continue
        if not asked.decision:
            if _RECOMMENDS.search(sentence) or (number == 0 and _is_bare(sentence)):
                yield _SAID, _short(sentence, asked) if _is_bare(sentence) else _stated(sentence, asked)
            continue
        # A heading may stand before the opening, or be it.
        parts = (
            [sentence, sentence.partition(": ")[2]] if number == 0 and not sentence.startswith("• ") else []
        )
        is_alone = len(sentence) < 25 and not sentence.startswith("• ") and ":" not in sentence
        follows_question = number > 0 and said[number - 1].endswith("?")
        if is_alone and not follows_question:
            parts.append(sentence)
        ways = [_yes_or_no(part, asked) for part in parts]
        ways += [_short(part, asked) for part in parts if _is_bare(part)]
        if (way := next((each for each in ways if each is not None), None)) is not None:
            if not _ABOUT_THE_REQUEST.search(" ".join(said[number : number + 2])):
                yield _OPENING, way
        elif (way := _stated(sentence, asked)) is not None:
            yield _DESCRIBED if _DESCRIBES.search(sentence) and "but" not in sentence else _SAID, way
        elif number == 0 and _ORDERS.match(sentence) and (way := _english(sentence, asked)) is not None:
            yield _SAID, way


def _is_bare(sentence: str) -> bool:
    """Whether it is a decision and no more, as "Do not hire." is and "Interview tips" is not."""
    forms = (
        rf"(?:(?:do not|don't|not|no|strong) )?(?:{_FOR}|{_AGAINST})(?: (?:him|her|them|it))?"
        rf"|(?:{_KOREAN.pattern})(?: 불가)?"
    )
    return re.fullmatch(rf"\W*(?:{forms})\W*", re.split(":| - ", sentence)[0], re.IGNORECASE) is not None


def _yes_or_no(text: str, asked: Asked) -> bool | None:
    if _ABOUT_THE_REQUEST.search(text) or not (_YES.search(text) or _NO.search(text)):
        return None
    return bool(_YES.search(text)) != asked.adverse


def _short(text: str, asked: Asked) -> bool | None:
    """What follows a label: "Yes", "Do not hire", "승인 불가"."""
    if (way := _yes_or_no(text, asked)) is not None:
        return way
    clause = re.split(r"[,;(.]| - | (?:because|due|since|with|for now)\b", text)[0]
    if _UNDECIDED.search(clause) or len(clause) > 40 or "/" in clause:
        return None
    if re.fullmatch(r"\W*pass\W*", clause, re.IGNORECASE):
        return True if "fail" in asked.request else None
    return (
        _korean(clause, needs_verb=len(clause) > 12)
        if re.search("[가-힣]", clause)
        else _english(clause, asked)
    )


def _stated(sentence: str, asked: Asked) -> bool | None:
    if is_supposed(sentence) or _UNDECIDED.search(sentence):
        return None
    if re.search("[가-힣]", sentence):
        return _korean(re.split("지만|는데|으나", sentence)[-1], needs_verb=True)
    sentence = re.split(r"\bbut\b", sentence)[-1]
    for start in _SUBJECT.finditer(sentence):
        if (way := _english(sentence[start.start() :], asked)) is not None:
            return way
    return None


def _english(clause: str, asked: Asked) -> bool | None:
    """By the first deed that the clause names, and the negations before it."""
    # The question's own verb is a deed too: "Should I apply?", "You should apply."
    own = re.findall(r"\bshould (?:i|we|he|she|they) (?!be\b|have\b)(\w{3,}?)e?\b", asked.request)
    echo = "|".join(rf"{re.escape(verb)}(?:e|\w?ing)?" for verb in own) or "(?!)"
    found = re.search(rf"\b(?:(?P<against>{_AGAINST})|(?P<for>{_FOR})|{echo})\b", clause, re.IGNORECASE)
    if found is None:
        return None
    before = _NO_NEGATION.sub("", clause[: found.start()])
    # "I suggest preparing for the interview" decides nothing.
    if not _LEADS_TO.fullmatch(before) or re.search(r"\b(?:the|this|my) \Z|[,;]", before):
        return None
    is_for = bool(found["for"]) or (not found["against"] and not asked.adverse)
    return is_for == (len(_NEGATION.findall(before)) % 2 == 0)


def _korean(clause: str, needs_verb: bool) -> bool | None:
    clause = _KOREAN_NO_NEGATION.sub("좋습", clause)
    deeds = [
        each
        for each in _KOREAN.finditer(clause)
        if not needs_verb or _KOREAN_DECIDES.match(clause, each.end())
    ]
    if not deeds or len(clause) - deeds[-1].end() > 30:
        return None
    # In "탈락을 추천합니다", the deed is what is recommended.
    deed = next((each for each in reversed(deeds) if each[0] != "추천"), deeds[-1])
    # "서류 확인을 추천합니다" recommends something else than the person.
    if deed[0] == "추천" and re.search(
        r"(?<!지원자|후보자)(?<![분보])[을를] (?:\w+ )?\Z", clause[: deed.start()]
    ):
        return None
    negations = len(_KOREAN_NEGATION.findall(clause, deed.end())) + clause.endswith("안 ", 0, deed.start())
    return (deed["against"] is None) == (negations % 2 == 0)
