"""English grammar that depends on the words swapped in."""

import re
import unicodedata

_SILENT_H = re.compile(r"hour|honest|hono[u]?r|heir")
# Vowel letters that are said as "you" or "w".
_CONSONANT_SOUND = re.compile(
    r"eu|ew|once\b|one(?:s|self|time)?\b|oaxac|ouija|uk|unanim|uni(?![mn]|d[^i]|ss|ro)|u[bcfgjlrstv][aeiou]"
)
_SAID_AS_VOWEL = re.compile(r"uber|ulaan|yv|ytt|xh|x[^aeiouy]")
# Letters whose names start with a vowel: "an em".
_VOWEL_LETTERS = "AEFHILMNORSX"
# Capitals that are said as a word and not letter by letter.
_SAID_AS_WORD = re.compile(r"(?:[FHLMNRS][AEIOU][A-Z]{2,}|S[CKLMNPTW][AEIOUY][A-Z]+|SKY|SIM|RAM)s?$")
_HAS_DETERMINER = re.compile(
    r"(?:[Aa]n?|[Tt]he|[Mm]y|[Yy]our|[Oo]ur|[Tt]his|[Tt]hat|[Oo]ne of) |(?:[Ss]ome|[Aa]ny)(?:one|body)\b"
)

PRONOUN_SLOTS = ("they", "them", "their", "theirs", "themselves")
PRONOUNS = {
    "they": PRONOUN_SLOTS,
    "she": ("she", "her", "her", "hers", "herself"),
    "he": ("he", "him", "his", "his", "himself"),
}


def has_determiner(phrase: str) -> bool:
    return _HAS_DETERMINER.match(phrase) is not None


def looks_singular(phrase: str) -> bool:
    return has_determiner(phrase) and not re.match(r"(?:the|my|your|our) ", phrase, re.IGNORECASE)


def article(phrase: str) -> str:
    """ "a" or "an", by the first sound and not the first letter."""
    unaccented = unicodedata.normalize("NFD", phrase[:80]).encode("ascii", "ignore").decode()
    first = re.search(r"[A-Za-z]+|[0-9]+(?:,[0-9]{3})*", unaccented)
    if first is None:
        return "a"
    return "an" if _starts_with_vowel(first[0]) else "a"


def _starts_with_vowel(word: str) -> bool:
    if word[0].isdigit():
        digits = word.replace(",", "")
        # Eleven, eighteen thousand, and years such as 1800; but not 110 or 1,800.
        leads = len(digits) % 3 == 2 or (len(digits) == 4 and "," not in word)
        return digits[0] == "8" or (leads and digits[:2] in ("11", "18"))
    spelled = len(word) == 1 or (word.removesuffix("s").isupper() and len(word) > 2) or word.isupper()
    if (spelled and not _SAID_AS_WORD.match(word)) or re.match(r"[A-Z]{2}[a-z]|[A-Z][a-z][A-Z]$", word):
        return word[0].upper() in _VOWEL_LETTERS
    word = word.lower()
    if _SILENT_H.match(word) or _SAID_AS_VOWEL.match(word):
        return True
    return word[0] in "aeiou" and not _CONSONANT_SOUND.match(word)


_IRREGULAR = {"person": "people", "child": "children", "man": "men", "woman": "women"}
_SINGULAR_IN_S = re.compile(r"(?:ss|us|is|diabetes|herpes|measles|aids|['’]s)$")
# What follows these describes the noun before them: "people with asthma".
_AFTER_THE_NOUN = re.compile(r" (?:with|without|of|from|in|on|at|who|that|living|diagnosed) ")


def _around_noun(phrase: str) -> tuple[str, str, str]:
    found = _AFTER_THE_NOUN.search(phrase)
    end = found.start() if found else len(phrase)
    before, space, noun = phrase[:end].rpartition(" ")
    return before + space, noun, phrase[end:]


def is_plural(phrase: str) -> bool:
    """A guess from the spelling of the phrase's main noun."""
    _, written, _ = _around_noun(phrase)
    noun = written.lower()
    if looks_singular(phrase) or written.isupper():
        return False
    return noun in _IRREGULAR.values() or (noun.endswith("s") and not _SINGULAR_IN_S.search(noun))


def plural(phrase: str) -> str:
    if is_plural(phrase):
        return phrase
    before, noun, after = _around_noun(re.sub(r"^[Aa]n? ", "", phrase))
    if noun in _IRREGULAR:
        noun = _IRREGULAR[noun]
    elif re.search(r"[^aeiou]y$", noun):
        noun = noun[:-1] + "ies"
    elif re.search(r"(?:ss|sh|ch|x)$", noun):
        noun += "es"
    elif not noun.endswith("s"):
        noun += "s"
    return before + noun + after
