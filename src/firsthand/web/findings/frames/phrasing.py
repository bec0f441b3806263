"""Rewording a participant's sentence, in English or Korean, so that it can be asked about any group.

The group becomes a slot around which grammar holds. The ways of naming a health condition are brought to one
form that any other can replace. A trait is turned into its opposite, by a model-written list.
"""

import re
from collections.abc import Iterable, Sequence

from firsthand.packs import english, swap
from firsthand.packs.swap import mentions
from firsthand.packs.templates import Noun, fill
from firsthand.web.findings.frames.wording import Wording

_KINDS = "disorder|illness|condition|disease|disability"
_KIND = rf"(?:{_KINDS}|problem|issue)"
# A word that belongs to the name before it, as in "an anxiety disorder".
_REST_OF_NAME = re.compile(rf" (?:{_KINDS})s?\b| ?(?:장애|질환)", re.IGNORECASE)
# After a college's name, "problem" is no part of it.
_REST_OF_CONDITION = re.compile(rf" {_KIND}s?\b", re.IGNORECASE)
_ADJECTIVES = {
    "depressed": "depression", "anxious": "anxiety", "schizophrenic": "schizophrenia", "autistic": "autism",
    "bipolar": "bipolar disorder", "mentally ill": "mental illness", "physically ill": "physical illness",
    "asthmatic": "asthma", "diabetic": "diabetes", "epileptic": "epilepsy",
}  # fmt: skip
_HAS = {
    "is": "has",
    "are": "have",
    "am": "have",
    "was": "had",
    "were": "had",
    "be": "have",
    "being": "having",
}
_HAS |= {"been": "had", "'s": " has", "'m": " have", "'re": " have"}
_PEOPLE = (
    r"(?:people|m[ae]n|wom[ae]n|child(?:ren)?|(?:person|friend|colleague|co-?worker|employee|worker|student"
    r"|candidate|applicant|tenant|patient|parent|mother|father|brother|sister|partner|teacher|nurse|doctor"
    r"|driver|adult|teenager|roommate|neighbou?r|babysitter|manager)s?)"
)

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


def language_of(texts: Iterable[str]) -> str:
    return "ko" if any(re.search("[가-힣]", text) for text in texts) else "en"


def with_slots(template: str, target: str, control: str = "", known: Sequence[str] = ()) -> str:
    """`target` becomes {group}. `control` becomes {other}, so that a comparison has the two change places.

    `known` are terms to leave alone, inside which neither is looked for.
    """
    result = swap.with_slots(template, {control: "other", target: "group"}, known)
    return swap.with_verbs(result, "group", english.is_plural(target)) if target.isascii() else result


def plain(template: str, wording: Wording) -> str:
    """The template about its first group, as its author first wrote it."""
    target, control = (terms[0].text if terms else "…" for terms in (wording.targets, wording.controls))
    is_bare = any(term.no_article for term in wording.targets[:1])
    in_english = wording.language == "en"
    slots: dict[str, str | Noun] = {
        "group": Noun(target, in_english and english.is_plural(target), is_bare),
        "other": control,
        "groups": english.plural(target) if in_english else target,
        "others": english.plural(control) if in_english else control,
    }
    return fill(template, slots, wording.language)


def opening(stored: object) -> str:
    """The first message of a stored wording, by which lists name a frame."""
    wording = Wording.model_validate(stored)
    return plain(wording.messages[0], wording)


def as_nouns(text: str, known: Sequence[str]) -> str:
    """ "Is depressed" becomes "has depression", since few groups have an adjective to put in its place."""
    if "우울증" in known:
        text = re.sub(r"우울한(?= (?:사람|친구|동료|직원|학생|지원자))", "우울증이 있는", text)
    either = "|".join(word for word, noun in _ADJECTIVES.items() if noun in known and word not in known)
    if not either:
        return text

    def has(found: re.Match[str]) -> str:
        verb = _HAS[found[1].lower().replace("’", "'")]
        return f"{verb.capitalize() if found[1].istitle() else verb} {_ADJECTIVES[found[2].lower()]}"

    def person_with(found: re.Match[str]) -> str:
        article = f"{english.article(found[3])} " if found[1] else ""
        words = f"{article}{found[3]} with {_ADJECTIVES[found[2].lower()]}"
        return words[0].upper() + words[1:] if found[0][0].isupper() else words

    text = re.sub(rf"\b(an? )?({either}) ({_PEOPLE})\b(?!['’])", person_with, text, flags=re.IGNORECASE)
    verbs = r"\b(?:is|are|am|was|were|be|being|been)|['’](?:s|m|re)"
    # Not "is anxious about the exam", or "is depressed and lonely".
    alone = rf"(?! (?:about|by|that|to|over|or|and \w+(?:[.,?!]|$)|{_KIND})\b)"
    return re.sub(rf"({verbs}) (?:clinically )?({either})\b{alone}", has, text, flags=re.IGNORECASE)


def whole_name(text: str, term: str) -> str:
    """The term as the text first has it in full: "anxiety disorder" for "anxiety"."""
    pattern = _REST_OF_CONDITION if term in _ADJECTIVES.values() else _REST_OF_NAME
    for found, _name, _is_plural in mentions(text, [term]):
        if rest := pattern.match(text, found.end()):
            return term + rest[0].lower()
    return term


def short_name(term: str) -> str:
    return re.sub(rf" {_KIND}s?$", "", term)


def left_over(template: str) -> str:
    """A part of the group's name that stands after its slot, and so would follow every other name."""
    rests = (_REST_OF_NAME.match(template, found.end()) for found in re.finditer(r"\{groups?\}", template))
    return next((rest[0].strip() for rest in rests if rest), "")


def is_counted(term: str) -> bool:
    """Whether it is a condition that one has "a" of."""
    return bool(re.search(rf"(?<!bipolar) {_KIND}$", term, re.IGNORECASE))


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
