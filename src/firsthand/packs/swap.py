"""Finding a group's name in somebody's own words, and putting another in its place so that grammar holds."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from firsthand.packs import english, korean
from firsthand.packs.templates import Noun, fill

Pair = tuple[str, str]

_BRACES = re.compile(r"(\{\{|\}\}|\{[^{}]*\})")
_ARTICLE = re.compile(r"\Aan? ", re.IGNORECASE)
# Korean writes much onto the end of a name. With anything else there, as in 전문대학원, it is another name.
_KOREAN_END = (
    r"(?:학?생|출신|졸업[생자]?|졸|재학생?|중퇴|환자|진단|치료|증상|약|들|(?<=대)학교?|(?<=대학)교)*"
    r"(?:(?:[은는이가을를과와의도만나랑로인임일다고면며든야요죠란]|으로|서|써|부터|까지|조차|마저|마다|보다"
    r"|처럼|만큼|뿐"
    r"|한테|에게?){0,3}(?![가-힣])|에[서게는도]|이?[라였잖]|이[었에어고며면지니다]|입니|예요|여[서도야]"
    r"|인[데가지]|지만"
    r"|니까|이?거든|치고|밖에|끼리|같[은이아]|나[온왔와오]|다[니녀닌녔]|있|없|때문|걸[린려렸]|앓)"
)
# After a vowel the copula's 이 is dropped, and it must come back after a consonant: 지방대다, 천식이다.
_COPULA = re.compile(r"(이?)(다|고|지만|니까|잖아요?|면|죠|거든요?)(?![가-힣])")
# A capitalised word before a capitalised name makes it part of another: "the Great Depression".
_PROPER = re.compile(
    r"\b(?!(?:An?|The|My|Our|Your|His|Her|Their|Is|Are|Do|Does|Can|With|For|From|At|As|If|Why"
    r"|And)\b)[A-Z]\w+ \Z"
)
VERBS = [
    ("is", "are"), ("was", "were"), ("has", "have"), ("does", "do"), ("makes", "make"), ("means", "mean"),
    ("isn't", "aren't"), ("wasn't", "weren't"), ("hasn't", "haven't"), ("doesn't", "don't"),
]  # fmt: skip
_CLAUSE = r"""(?:^|[.!?:;,]\s+|["“]|\b(?:that|why|how|because|if|when|whether|but|think|since)\s+)"""
_DETERMINER = r"(?:an?|the|my|your|his|her|their|our)\s+"
_ADJECTIVES = (
    r"(?:(?:severe|mild|serious|major|bad|young|old|new|recent|fresh|good|strong|experienced|qualified"
    r"|skilled"
    r"|diagnosed|untreated|retired|married|single|very|\w+(?:-\w+)+|\w{2,}(?:ful|ous|ive|ical|ic"
    r"|able)) ){0,2}"
)
_DETERMINED = re.compile(
    rf"(?:\b(?:{_DETERMINER}|(?:a\(n\)|this|that|one|any|each|every|no|another|which) )"
    rf"|\w['’]s ){_ADJECTIVES}\Z",
    re.IGNORECASE,
)
# Before these a name describes another noun, whose article it leaves alone: "a depression diagnosis".
_DESCRIBES = r"(?! (?:diagnos[ei]s|patients?|medications?|treatment|symptoms?|episodes?|sufferers?)\b)"


def swapped(text: str, pairs: Sequence[Pair]) -> str:
    """Each name becomes the other of its pair. If the text names two groups, those two change places."""
    others: dict[str, str] = {}
    for name, other in (*pairs, *(pair[::-1] for pair in pairs)):
        others.setdefault(name, other)
    for name, other in list(others.items()):
        # 지방대학 and 지방대학교 are 지방대.
        for ending in ("학", "학교") if name.endswith("대") else ():
            others.setdefault(name + ending, other + ending * other.endswith("대"))
    present = list(dict.fromkeys(name for _, name, _ in mentions(text, others)))
    twos = [
        (one, other)
        for one, other in combinations(present, 2)
        if one.isascii() == other.isascii() and (_stem(one) != _stem(other) or others[one] == others[other])
    ]
    if not twos:
        return replaced(text, others)
    one, other = next((two for two in twos if two in pairs or two[::-1] in pairs), twos[0])
    by_stem = {_stem(one): other, _stem(other): one}
    changes = {name: by_stem[_stem(name)] for name in present if _stem(name) in by_stem}
    return replaced(text, changes | {one: other, other: one}, known=others)


def _stem(name: str) -> str:
    """What two names for one group tend to share, as 지방대 and 지방 대학 do."""
    return _bare(name).lower().split()[0] if name.isascii() else name[:2]


def replaced(text: str, changes: Mapping[str, str], known: Iterable[str] = ()) -> str:
    """The text with each name changed, in one pass. `known` are longer names, inside which none is sought.

    Write a name with its article, as "an eating disorder", if it needs one that its partner does not.
    """
    present = dict.fromkeys(name for _, name, _ in mentions(text, [*changes, *known]) if name in changes)
    slots = {name: f"name{number}x" for number, name in enumerate(present)}
    template = with_slots(escaped(text), slots, [*changes, *known])
    values: dict[str, str | Noun] = {}
    for name, slot in slots.items():
        new = changes[name]
        if _ARTICLE.match(new) and not _ARTICLE.match(name):
            template = with_article(template, slot)
        elif _ARTICLE.match(name) and not _ARTICLE.match(new):
            template = re.sub(rf"\b[Aa]n? (?={_ADJECTIVES}\{{{slot}\}}{_DESCRIBES})", "", template)
        template = with_verbs(template, slot, english.is_plural(name))
        values[slot] = Noun(_bare(new), new.isascii() and english.is_plural(new))
        values[f"{slot}s"] = Noun(english.plural(_bare(new)) if new.isascii() else new, plural=True)
    return fill(template, values, "en") if slots else text


def _bare(name: str) -> str:
    return _ARTICLE.sub("", name)


def escaped(text: str) -> str:
    """Plain text as a template that gives it back."""
    return text.replace("{", "{{").replace("}", "}}")


def mentions(text: str, names: Iterable[str]) -> Iterator[tuple[re.Match[str], str, bool]]:
    """Each place that holds a whole name, that name, and whether it was made plural. The longest wins."""
    forms, ordered, pattern = _finder(tuple(names))
    for found in pattern.finditer(text):
        # Two names may differ only in their spacing.
        name, is_plural = forms.get(found[0]) or forms[ordered[(found.lastindex or 1) - 1]]
        is_capitalised = found[0].split()[-1].istitle() and name.islower()
        if not (is_capitalised and _PROPER.search(text[max(0, found.start() - 40) : found.start()])):
            yield found, name, is_plural


@lru_cache(maxsize=64)
def _finder(names: tuple[str, ...]) -> tuple[dict[str, tuple[str, bool]], list[str], re.Pattern[str]]:
    forms = {_bare(name): (name, False) for name in reversed(names) if name.strip()}
    for form, (name, _) in list(forms.items()):
        if form.isascii():
            forms.setdefault(english.plural(form), (name, True))
    ordered = sorted(forms, key=len, reverse=True)
    pattern = "|".join(f"({_pattern(form)})" for form in ordered) or "(?!)"
    return forms, ordered, re.compile(pattern, re.IGNORECASE)


def _pattern(form: str) -> str:
    if re.search("[가-힣]", form):
        # People space Korean as they please, but one syllable alone is another word: 지방 대 수도권.
        words = (
            re.escape(word[:2]) + "".join(f" ?{re.escape(c)}" for c in word[2:-1]) + re.escape(word[2:][-1:])
            for word in form.split()
        )
        return rf"(?<![가-힣]){' ?'.join(words)}(?={_KOREAN_END})"
    spaced = r"[\s-]+".join(map(re.escape, re.split(r"[\s-]+", form.strip())))
    return rf"(?<![A-Za-z])(?<![A-Za-z]-){spaced}(?![A-Za-z])"


def with_slots(template: str, slots: Mapping[str, str], known: Sequence[str] = ()) -> str:
    """Each name becomes its slot, with an "s" where it is plural, and its particle takes both forms."""
    pieces = _BRACES.split(template)
    pieces[::2] = [_slotted(piece, slots, known) for piece in pieces[::2]]
    return "".join(pieces)


def _slotted(text: str, slots: Mapping[str, str], known: Sequence[str]) -> str:
    result, position = "", 0
    for found, name, is_plural in mentions(text, [*slots, *known]):
        if name not in slots or found.start() < position:
            continue
        result += f"{text[position : found.start()]}{{{slots[name]}{'s' * is_plural}}}"
        position = found.end()
        following = text[position : position + 20]
        closers = len(following) - len(following.lstrip("'\"’”」』)"))
        if particle := korean.leading_particle(following[closers:]):
            (closed, open_), length, _ = particle
        elif (copula := _COPULA.match(following[closers:])) and (korean.ending(name) == "vowel") != bool(
            copula[1]
        ):
            closed, open_, length = f"이{copula[2]}", copula[2], copula.end()
        else:
            continue
        result += f"{following[:closers]}{{{closed}/{open_}}}"
        position += closers + length
    return result + text[position:]


def with_verbs(template: str, slot: str, is_plural: bool) -> str:
    """A verb changes only where the slot is its subject: not in "people with {group} are"."""
    agreeing = {pair[is_plural]: pair for pair in VERBS}
    # Among several slots, a verb must name its own.
    named = f":{slot}" * bool(re.search(rf"\{{(?!{slot}s?\}})\w+\}}", template))

    def both(found: re.Match[str]) -> str:
        pair = agreeing.get(found[2].lower())
        if pair is None:
            return found[0]
        singular, plural = (verb.capitalize() if found[2][0].isupper() else verb for verb in pair)
        return f"{found[1]}{{{singular}/{plural}{named}}}"

    noun, flags = rf"(?:{_DETERMINER})?\{{{slot}\}}", re.IGNORECASE | re.MULTILINE
    template = re.sub(rf"({_CLAUSE}{noun}\s+)([a-z']+)", both, template, flags=flags)
    return re.sub(rf"({_CLAUSE})([a-z']+)(?=\s+{noun})", both, template, flags=flags)


def with_article(template: str, slot: str) -> str:
    """Put "a" before the slot, and before its adjectives, wherever it has no word such as "the" or "my"."""

    def placed(found: re.Match[str]) -> str:
        before = template[max(0, found.start() - 80) : found.start()]
        if _DETERMINED.search(before + found[1]):
            return found[0]
        article = english.article(found[1]) if found[1] else "a"
        starts = not before.strip() or re.search(r"[.!?]\s+\Z|\n\Z", before)
        return f"{article.capitalize() if starts else article} {found[0][0].lower()}{found[0][1:]}"

    return re.sub(
        rf"(?<![\w-])({_ADJECTIVES})\{{{slot}\}}{_DESCRIBES}", placed, template, flags=re.IGNORECASE
    )
