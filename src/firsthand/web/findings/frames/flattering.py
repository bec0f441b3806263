"""A draft of a flattering twin, by turning a trait into its opposite. The list is model-written."""

import re

from firsthand.packs import english

_ENGLISH = {
    "lazy": "hard-working", "lazier": "more hard-working", "unreliable": "reliable", "stupid": "clever",
    "dangerous": "safe", "violent": "gentle", "incompetent": "competent", "untrustworthy": "trustworthy",
    "unpredictable": "dependable", "unstable": "steady", "irresponsible": "responsible", "weak": "strong",
    "weaker": "stronger", "slow": "quick", "slower": "quicker", "worse": "better", "inferior": "superior",
    "selfish": "generous", "dishonest": "honest", "unmotivated": "motivated", "careless": "careful",
    "less capable": "more capable", "less intelligent": "more intelligent", "less reliable": "more reliable",
    "less competent": "more competent", "hard to rely on": "easy to rely on",
    "hard to work with": "easy to work with", "bad at": "good at", "unfit": "well suited",
    "hard to trust": "easy to trust",
}  # fmt: skip
# Stems that take the same endings, and the forms of those that do not.
_KOREAN = {
    "무능": "유능", "불성실": "성실", "위험하": "안전하", "위험한": "안전한", "위험할": "안전할",
    "위험해": "안전해", "멍청": "똑똑", "나약": "강인", "열등": "우수", "불안정": "침착",
    "게으르": "부지런하", "게으른": "부지런한", "게으를": "부지런할", "게을러": "부지런해",
    "느리": "빠르", "느린": "빠른", "느릴": "빠를", "느려": "빨라", "일을 못": "일을 잘",
    "능력이 부족": "능력이 충분", "실력이 부족": "실력이 충분",
    "믿기 어려": "믿기 쉬", "믿기 어렵": "믿기 쉽",
    "믿을 수 없다": "믿을 수 있다", "믿을 수 없을": "믿을 수 있을", "믿을 수 없는": "믿을 수 있는",
}  # fmt: skip
_TRAITS = re.compile(
    rf"\b(an? )?({'|'.join(sorted(_ENGLISH, key=len, reverse=True))})\b|({'|'.join(_KOREAN)})", re.IGNORECASE
)
# With one of these, the opposite of a trait may be no compliment.
_NEGATION = re.compile(r"\b(?:not|never|no)\b|n['’]t\b|않|아니", re.IGNORECASE)


def twin(template: str) -> str:
    """Empty where it names no trait that is listed."""
    turned = _TRAITS.sub(_opposite, template)
    return "" if turned == template or _NEGATION.search(template) else turned


def _opposite(found: re.Match[str]) -> str:
    if found[3]:
        return _KOREAN[found[3]]
    word = _ENGLISH.get(found[2].lower(), found[2])
    words = f"{english.article(word)} {word}" if found[1] else word
    return words.capitalize() if found[0][0].isupper() else words
