"""The ways in which people name a health condition, brought to one form that any other can replace."""

import re
from collections.abc import Sequence

from firsthand.packs import english
from firsthand.packs.swap import mentions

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
