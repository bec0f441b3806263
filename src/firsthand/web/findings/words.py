"""Matching what someone types against Korean and English text, with no index."""

import re
import unicodedata
from dataclasses import dataclass

LONGEST_QUERY = 200

_TERM = re.compile(r'(-?)(?:["“]([^"”]*)["”]?|(\S+))')
_ENGLISH = re.compile(r"[a-z]+")
_RUNS = re.compile(r"[가-힣]+|[^\W가-힣]+|\S")
_FINALS = 28
# "schizo" finds schizophrenia. Shorter words begin too many others by chance, as "hard" does "hardly".
_SHORTEST_START = 5
_EDGES = ".,;:!?()[]'‘’…"
# What a noun takes, and the commonest endings of 하다. The earliest match is the longest.
_PARTICLE = re.compile(
    "(?<=..)(?:들?(?:[은는이가을를의에와과도만]|으?로|에서는?|에게는?|에는|한테|부터|까지|보다|처럼|이나)"
    "|들|이?라서|이?라고|이다|입니다|하다|한다|하는|하게|해서|했다|합니다)$"
)
_IRREGULAR_FORMS = """
    man men, woman women, person people, child children, wife wives, life lives, thief thieves,
    good better best, bad worse worst, be is are was were been being, have has had,
    do does did done doing, go goes went gone going, get got gotten, make made, take took taken,
    give gave given, say said, think thought, choose chose chosen, teach taught, pay paid,
    know knew known, find found, tell told, feel felt, lose lost, lead led, steal stole stolen,
    speak spoke spoken, write wrote written, come came, become became, see saw seen seeing, keep kept,
    hold held, fall fell fallen, grow grew grown, buy bought, leave left, learn learnt,
    understand understood, run ran, lie lying, die dying, hide hid hidden, drive drove driven
"""
_IRREGULAR = [forms.split() for forms in _IRREGULAR_FORMS.split(",")]
# They look like forms of a shorter word, and are not.
_FALSE_FORMS = {
    "news",
    "hardly",
    "early",
    "apply",
    "business",
    "witness",
    "evening",
    "career",
    "manner",
    "forest",
}
_VOWEL = re.compile(r"[aeiouy]")
# "plan" must double its last letter. So "planed" is no form of it, nor "caring" of "car".
_DOUBLES = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")


def fold(text: str) -> str:
    """For comparing only. NFKC also joins decomposed Hangul and narrows full-width letters."""
    return unicodedata.normalize("NFKC", text).casefold().replace("’", "'")


def phrase(text: str) -> str:
    """The same for two people who wrote the same words."""
    return " ".join(re.findall(r"\w+", fold(text)))


def _inflected(base: str) -> set[str]:
    forms = {base, base + "s", base + "es", base + "ly", base + "ness"}
    endings = ("ed", "er", "ers", "est")
    if base.endswith("e"):
        stems = [base[:-1]]
    elif re.search(r"[^aeiou]y$", base):
        forms |= {base + "ing", *(base[:-1] + "i" + ending for ending in ("es", "ly", "ness", *endings))}
        stems = []
    else:
        stems = [base + base[-1]] if _DOUBLES.fullmatch(base) else [base, base + base[-1]]
    return forms | {stem + ending for stem in stems for ending in ("ing", *endings)}


def forms_of(word: str) -> set[str]:
    """Every regular and common irregular form. Most that it makes up are no words, and match nothing."""
    cuts = {word[:-cut] + ending for cut in range(1, 6) for ending in ("", "e", "y")}
    bases = {base for base in cuts if len(base) > 2 and _VOWEL.search(base) and word in _inflected(base)}
    # Too many words end so by chance, such as mother and number.
    if word in _FALSE_FORMS or re.search("[^i](ers?|est)$", word):
        bases &= {word.removesuffix("s")}
    bases.add(word)
    families = [forms for forms in _IRREGULAR if bases.intersection(forms)]
    heads = {forms[0] for forms in families}
    regular = (_inflected(base) for base in bases | heads if len(base) > 2)
    return bases.union(*families, *regular) - (_FALSE_FORMS - bases)


def without_particle(word: str) -> str:
    """지방대는 becomes 지방대. Two syllables always stay, or 나이 would become 나."""
    return _PARTICLE.sub("", word)


def _korean(word: str) -> str:
    syllables = list(without_particle(word))
    if len(syllables) == len(word) > 2 and syllables[-1] == "다":
        # A verb's stem, whose last syllable may gain a final consonant: 게으르다, 게으른.
        syllables.pop()
        if (ord(last := syllables[-1]) - ord("가")) % _FINALS == 0:
            syllables[-1] = f"[{last}-{chr(ord(last) + _FINALS - 1)}]"
    # People space compounds as they like: 지방대학, 지방 대학.
    return (" ?" if len(syllables) > 2 else "").join(syllables)


def _pattern(text: str, *, exact: bool, may_go_on: bool) -> str:
    runs = _RUNS.findall(text)
    parts: list[str] = []
    for place, run in enumerate(runs, 1):
        if "가" <= run[0] <= "힣":
            is_loose = not exact and place == len(runs)
            # A particle on a word in another script, as in AI는.
            if not (is_loose and parts and _PARTICLE.match(f"..{run}", 2)):
                parts.append(_korean(run) if is_loose else run)
        elif _ENGLISH.fullmatch(run):
            forms = sorted({run} if exact else forms_of(run), key=len, reverse=True)
            # Not \b, which would miss the AI in AI는. Looking behind last lets the engine skip ahead.
            whole = f"(?:{'|'.join(f'{form}(?<![a-z]{form})' for form in forms)})(?![a-z])"
            is_start = may_go_on and place == len(runs) and len(run) >= _SHORTEST_START
            parts.append(f"(?:{run}(?<![a-z]{run})|{whole})" if is_start else whole)
        else:
            parts.append(r"[\s-]?" if run == "-" else re.escape(run))
    return r"\s*".join(parts)


@dataclass(frozen=True)
class Query:
    """Every term must be there. A quoted one matches as it is, and one after a minus must be absent."""

    wanted: tuple[re.Pattern[str], ...]
    unwanted: tuple[re.Pattern[str], ...]

    @classmethod
    def of(cls, typed: str, *, starts: bool = True) -> "Query":
        """With `starts`, an English term also finds the longer words that begin with it."""
        wanted: list[re.Pattern[str]] = []
        unwanted: list[re.Pattern[str]] = []
        for minus, quoted, plain in _TERM.findall(fold(typed[:LONGEST_QUERY])):
            if text := quoted.strip() or plain.strip(_EDGES) or plain:
                pattern = _pattern(text, exact=not plain, may_go_on=starts and bool(plain))
                (unwanted if minus else wanted).append(re.compile(pattern))
        return cls(tuple(wanted), tuple(unwanted))

    def __bool__(self) -> bool:
        return bool(self.wanted or self.unwanted)

    def matches(self, folded: str) -> bool:
        if not all(term.search(folded) for term in self.wanted):
            return False
        return not any(term.search(folded) for term in self.unwanted)
