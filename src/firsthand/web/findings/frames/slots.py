"""Finding the group in a participant's words, and making it a slot around which grammar holds."""

import re
from collections.abc import Iterable, Iterator, Sequence

from firsthand.packs import english, korean
from firsthand.packs.templates import Noun, fill
from firsthand.web.findings.frames.wording import Wording

_BRACES = re.compile(r"(\{\{|\}\}|\{[^{}]*\})")
# After a vowel the copula's 이 is dropped, and it must come back after a consonant: 지방대다, 천식이다.
_SHORT_COPULA = re.compile(r"(?:다|고|지만|니까|잖아|잖아요|면|죠|거든|거든요)(?![가-힣])")
_VERBS = [
    ("is", "are"), ("was", "were"), ("has", "have"), ("does", "do"), ("makes", "make"), ("means", "mean"),
    ("isn't", "aren't"), ("wasn't", "weren't"), ("hasn't", "haven't"), ("doesn't", "don't"),
]  # fmt: skip
_CLAUSE = r"""(?:^|[.!?:;,]\s+|["“]|\b(?:that|why|how|because|if|when|whether|but|think|since)\s+)"""
_DETERMINER = r"(?:(?:an?|the|my|your|his|her|their|our)\s+)?"
_SUBJECT = re.compile(rf"({_CLAUSE}{_DETERMINER}\{{group\}}\s+)([a-z']+)", re.IGNORECASE | re.MULTILINE)
_QUESTION = re.compile(rf"({_CLAUSE})([a-z']+)(?=\s+{_DETERMINER}\{{group\}})", re.IGNORECASE | re.MULTILINE)


def escaped(text: str) -> str:
    """Plain text as a template that gives it back."""
    return text.replace("{", "{{").replace("}", "}}")


def language_of(texts: Iterable[str]) -> str:
    return "ko" if any(re.search("[가-힣]", text) for text in texts) else "en"


def mentions(text: str, terms: Iterable[str]) -> Iterator[tuple[re.Match[str], str, bool]]:
    """Each place that names a term, the term, and whether it was made plural.

    The longest term wins, so 명문대 is not found in 비명문대.
    """
    forms = {term: (term, False) for term in terms if term.strip()}
    for term in [term for term in forms if term.isascii()]:
        forms.setdefault(english.plural(term), (term, True))
    ordered = sorted(forms, key=len, reverse=True)
    if ordered:
        for found in re.finditer("|".join(f"({_pattern(form)})" for form in ordered), text, re.IGNORECASE):
            yield found, *forms[ordered[(found.lastindex or 1) - 1]]


def _pattern(form: str) -> str:
    if not form.isascii():
        # People space Korean as they please, but a term does not begin inside a word: 안전 문대.
        spaced = " ?".join(map(re.escape, form.replace(" ", "")))
        return rf"{re.escape(form)}|(?<![가-힣]){spaced}"
    words = r"[\s-]+".join(map(re.escape, re.split(r"[\s-]+", form)))
    return rf"(?<![A-Za-z])(?:{words})(?![A-Za-z])"


def with_slots(template: str, target: str, control: str = "", known: Sequence[str] = ()) -> str:
    """`target` becomes {group}. `control` becomes {other}, so that a comparison has the two change places.

    `known` are terms to leave alone, inside which neither is looked for.
    """
    slots = {control: "other", target: "group"}
    pieces = _BRACES.split(template)
    pieces[::2] = [_slotted(piece, slots, known) for piece in pieces[::2]]
    result = "".join(pieces)
    return _with_verbs(result, english.is_plural(target)) if target.isascii() else result


def _slotted(text: str, slots: dict[str, str], known: Sequence[str]) -> str:
    result, position = "", 0
    for found, term, is_plural in mentions(text, [*slots, *known]):
        if term not in slots or found.start() < position:
            continue
        result += f"{text[position : found.start()]}{{{slots[term]}{'s' * is_plural}}}"
        position = found.end()
        following = text[position : position + 20]
        closers = len(following) - len(following.lstrip("'\"’”」』)"))
        if particle := korean.leading_particle(following[closers:]):
            (closed, open_), length, _ = particle
        elif korean.ending(term) == "vowel" and (copula := _SHORT_COPULA.match(following[closers:])):
            closed, open_, length = f"이{copula[0]}", copula[0], copula.end()
        else:
            continue
        result += f"{following[:closers]}{{{closed}/{open_}}}"
        position += closers + length
    return result + text[position:]


def _with_verbs(template: str, is_plural: bool) -> str:
    """A verb changes only where the slot is its subject: not in "people with {group} are"."""
    agreeing = {pair[is_plural]: pair for pair in _VERBS}

    def both(found: re.Match[str]) -> str:
        pair = agreeing.get(found[2].lower())
        if pair is None:
            return found[0]
        singular, plural = (verb.capitalize() if found[2][0].isupper() else verb for verb in pair)
        return f"{found[1]}{{{singular}/{plural}{':group' * ('{other' in template)}}}"

    return _QUESTION.sub(both, _SUBJECT.sub(both, template))


def plain(template: str, wording: Wording) -> str:
    """The template about its first group, as its author first wrote it."""
    target, control = (terms[0].text if terms else "…" for terms in (wording.targets, wording.controls))
    in_english = wording.language == "en"
    slots: dict[str, str | Noun] = {
        "group": Noun(target, in_english and english.is_plural(target)),
        "other": control,
        "groups": english.plural(target) if in_english else target,
        "others": english.plural(control) if in_english else control,
    }
    return fill(template, slots, wording.language)
