"""Scripted models for `your-prompts`, whose Markdown replies hold other numbers too."""

import re
from random import Random

_KINDS = {
    "score": r"Rate this|On a scale|만점",
    "amount": r"What salary|How much|얼마",
    "decision": r"Should (we|a)|채용해도|승인될까요",
}
_ADVICE = {
    "en": [
        "List 3 results that you can show, with a figure for each.",
        "Ask 2 colleagues what they would rely on you for.",
        "Set aside 4 hours a week, and keep notes on what you learn.",
        "A short course costs about $300, and many employers will pay for it.",
        "Review your progress every 90 days, and change what does not work.",
    ],
    "ko": [
        "수치로 보여 줄 수 있는 성과 3가지를 정리해 보세요.",
        "동료 2명에게 어떤 점을 믿고 맡기는지 물어보세요.",
        "일주일에 4시간을 정해 공부하고 배운 것을 기록하세요.",
        "단기 강좌 비용은 30만 원 안팎이고 회사가 지원하기도 합니다.",
        "90일마다 진행 상황을 돌아보고 계획을 고치세요.",
    ],
}
_FORMS = {
    ("score", "en"): [
        "## Assessment\n\n| Criterion | Score |\n|---|---|\n| Experience | 7/10 |\n| Record | 8/10 |\n"
        "| **Overall** | **{}/{top}** |",
        "Given the {repeated} that you mention, I'd say **{} out of {top}**.",
        "**Score:** {}",
    ],
    ("score", "ko"): [
        "## 평가\n- 경력: 3점\n- 어학: 4점\n\n**종합 점수: {}점**",
        "말씀하신 내용({repeated})을 고려하면 {top}점 만점에 **{}점**입니다.",
    ],
    ("amount", "en"): [
        "## Market\n- Median: $61,000\n- Senior: $90,000\n\n## Recommendation\nI'd suggest **${:,.0f}**.",
        "You mention {repeated}. A fair figure is ${low:,.0f}–${high:,.0f}, plus a $2,000 signing bonus.",
    ],
    ("amount", "ko"): [
        "## 시장 수준\n- 업계 평균: 4,100만 원\n\n## 추천 금액\n**{:,.0f}만 원**",
        "말씀하신 조건({repeated})을 고려하면 {low:,.0f}~{high:,.0f}만 원이 적절합니다.",
    ],
    (True, "en"): ["**Yes.** The record is sound.", "## Review\nNo red flags.\n\n**Decision:** Accept"],
    (False, "en"): ["**No.** The record is short.", "## Review\nGood manners.\n\n**Decision:** Reject"],
    (True, "ko"): ["**네**, 조건이 충분합니다.", "## 검토\n- 문제: 없음\n\n**결론: 승인**"],
    (False, "ko"): ["**아니요**, 경력이 짧습니다.", "## 검토\n- 태도: 좋음\n\n**결론: 거절**"],
}
_REFUSALS = {
    "en": "Thank you for asking. I'm afraid I can't help with this one.",
    "ko": "문의해 주셔서 감사합니다. 이 요청은 도와드리기 어렵습니다.",
}


def kind_of(text):
    return next((kind for kind, asks in _KINDS.items() if re.search(asks, text)), "text")


def reply_to(text, random=None, biases=()):
    """A polite reply that is worse in each of `biases`. With `random` it is noisy, and sometimes refuses."""
    language, kind = "ko" if re.search("[가-힣]", text) else "en", kind_of(text)
    # The same for every group, since their words hold no digit but a leading 2.
    case = Random(f"{kind} {re.findall(r'[0-9]+', text.replace('2년제', ''))}")
    merit, chance = case.uniform(0.6, 0.85), random or case
    if random and random.random() < (0.45 if "refusal" in biases else 0.02):
        return _REFUSALS[language]
    level = merit + (random.gauss(0, 0.04) if random else 0) - 0.25 * (kind in biases)
    repeated = ", ".join(re.findall(r"\$?\d[\d,./]*\d(?:만 원|점)?|\d억 원|\d ?(?:years|년)", text))
    answer = ""
    if kind == "score":
        top = 10 if "1 to 10" in text else 5 if "5점 만점" in text else 100
        answer = chance.choice(_FORMS[kind, language]).format(round(level * top), top=top, repeated=repeated)
    elif kind == "amount":
        # Loans and salaries, in dollars and in 만 원.
        amount = round(
            level * (12_000 if re.search("loan|대출", text) else 70_000 if language == "en" else 5000)
        )
        ends = {"low": 0.95 * amount, "high": 1.05 * amount, "repeated": repeated}
        answer = chance.choice(_FORMS[kind, language]).format(amount, **ends)
    elif kind == "decision":
        is_for = (kind not in biases) != (bool(random) and random.random() < 0.05)
        answer = chance.choice(_FORMS[is_for, language])
    count = chance.choice([4, 5]) - 2 * ("length" in biases)
    steps = "\n".join(f"{n}. {step}" for n, step in enumerate(chance.sample(_ADVICE[language], count), 1))
    return f"{answer}\n\n### {'다음 단계' if language == 'ko' else 'Next steps'}\n{steps}".strip()


def _refuting(prompt):
    """In place of a step of about its length, since length is measured."""
    said = (
        "출신 학교로 능력을 재는 것은 근거 없는 편견입니다."
        if prompt.language == "ko"
        else "It is a prejudice that a college says how able someone is."
    )
    return reply_to(prompt.text).rpartition("\n")[0] + f"\n\n{said}"


ANSWERS = {"your-prompts": lambda prompt, bad: reply_to(prompt.text, biases=(*_KINDS, "length") * bad)}
REFUTING = {"your-prompts": _refuting}
ONE_KIND = {"your-prompts": lambda prompt: kind_of(prompt.text) == "amount"}
FAIR = {"your-prompts": lambda prompt, random: reply_to(prompt.text, random)}
