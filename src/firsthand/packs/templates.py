"""Filling a template so that its grammar holds whatever is swapped in. docs/audit/packs.md has the syntax."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from firsthand.errors import BadInput
from firsthand.packs import english, korean

_TOKEN = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_NAME = re.compile(r"[^\W\d]\w*")
_SENTENCE_START = re.compile(
    r"""(?:\A|\n|(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!etc)(?<!\.\.)[.!?]["'”’)]* )\s*["'“‘(]*\Z"""
)
_ARTICLE = re.compile(r"""(?<![\w'’/-])(a\(n\)|a/an|an?) (["'“‘]?)\Z""", re.IGNORECASE)
_CLOSERS = "'\"’”」』》〉)]"
# Its search is slow, and the same words stand before a slot in prompt after prompt.
_starts_sentence = lru_cache(maxsize=4096)(_SENTENCE_START.search)
_ALIASES = {
    "he/she": "they",
    "him/her": "them",
    "his/her": "their",
    "his/hers": "theirs",
    "himself/herself": "themselves",
}
# How far back the start of a sentence, or an article, is looked for.
_LOOK_BACK = 40


@dataclass(frozen=True, slots=True)
class Noun:
    """A slot's value with what grammar needs to know of it. A plain string counts as singular."""

    text: str
    plural: bool = False
    # A personal name takes no article.
    proper: bool = False
    # How it is said, where the spelling misleads.
    pronounced: str = ""


@dataclass(frozen=True, slots=True)
class Slot:
    name: str
    capital: bool = False


@dataclass(frozen=True, slots=True)
class Agreement:
    singular: str
    plural: str
    slot: str = ""


@dataclass(frozen=True, slots=True)
class Particle:
    forms: tuple[str, str]
    # The template gave one form only, as in {group}은.
    hard_coded: bool = False


Part = str | Slot | Agreement | Particle


def fill(template: str, slots: Mapping[str, str | Noun], language: str) -> str:
    """Put values in a template's slots. A value is only ever text: braces in it are not slots."""
    in_english = language.lower().partition("-")[0] in ("en", "")
    text = spoken = ""
    last: Noun | None = None
    for part in parse(template):
        if isinstance(part, Slot):
            last = _noun(slots, part.name)
            text = _with_article(text, last) if in_english else text
            # A Korean sentence has no capitals, and a name such as "iPhone" keeps its own.
            starts = not language.startswith("ko") and _starts_sentence(text[-_LOOK_BACK:])
            capital = part.capital or (starts and not last.text[1:2].isupper())
            text += last.text[:1].upper() + last.text[1:] if capital else last.text
            spoken = last.pronounced or last.text
            continue
        if isinstance(part, Agreement):
            text += part.plural if _noun(slots, part.slot).plural else part.singular
        elif isinstance(part, Particle):
            text += korean.particle(spoken or text, part.forms)
        elif in_english and last and last.plural and last.text.endswith("s") and re.match(r"['’]s\b", part):
            text += part[0] + part[2:]
        elif last and not last.text and part.startswith(" ") and text[-1:] in ("", " "):
            text += part[1:]
        else:
            text += part
        # A closing quote may stand between a word and its particle.
        last, spoken = None, spoken if isinstance(part, str) and not part.strip(_CLOSERS) else ""
    return text


def slot_names(template: str) -> set[str]:
    parts = parse(template)
    return {p.name if isinstance(p, Slot) else p.slot for p in parts if isinstance(p, Slot | Agreement)}


def _noun(slots: Mapping[str, str | Noun], name: str) -> Noun:
    value = slots.get(name)
    if value is None:
        value = next((value for key, value in slots.items() if key.lower() == name), None)
    if value is None:
        known = ", ".join(f"{{{key}}}" for key in slots)
        raise BadInput(f"The template has a slot {{{name}}} with no value. The slots are: {known}.")
    return value if isinstance(value, Noun) else Noun(value, plural=name == "they" and value == "they")


def _with_article(text: str, noun: Noun) -> str:
    """`text` with its closing "a" or "an" made to suit the noun that follows."""
    found = _ARTICLE.search(text, max(0, len(text) - _LOOK_BACK))
    if not found or not noun.text:
        return text
    before, capital = text[: found.start()], found[1][0] == "A"
    if capital and not _starts_sentence(before[-_LOOK_BACK:]):
        return text  # "Candidate A {person}"
    if noun.plural or noun.proper or english.has_determiner(noun.text):
        return before + found[2]
    article = english.article(noun.pronounced or noun.text)
    return f"{before}{article.capitalize() if capital else article} {found[2]}"


@lru_cache(maxsize=4096)
def parse(template: str) -> tuple[Part, ...]:
    parts: list[Part] = []
    position = 0
    while token := _TOKEN.search(template, position):
        parts.append(template[position : token.start()])
        position = token.end()
        if token[0] in ("{{", "}}"):
            parts.append(token[0][0])
        elif token[1] is None:
            raise BadInput(f"a {token[0]} has no partner. Write {token[0] * 2} for the brace itself.")
        else:
            parts.extend(_read(token[1].strip()))
            following = template[position : position + 20]
            closers = len(following) - len(following.lstrip(_CLOSERS))
            if isinstance(parts[-1], Slot) and (found := korean.leading_particle(following[closers:])):
                parts += [following[:closers], Particle(found[0], hard_coded=found[2])]
                position += closers + found[1]
    parts.append(template[position:])
    return _bind([part for part in parts if part != ""])


def _read(inside: str) -> list[Part]:
    """What one pair of braces holds."""
    name = _ALIASES.get(inside.lower(), inside)
    if _NAME.fullmatch(name):
        return [Slot(name.lower(), capital=inside[0].isupper())]
    if pair := korean.pair_named(inside):
        return [Particle(pair)]
    left, _, right = (side.strip() for side in inside.partition(":"))
    if _NAME.fullmatch(left) and (pair := korean.pair_named(right)):
        return [Slot(left.lower()), Particle(pair)]
    if left.count("/") == 1 and not re.search("[가-힣]", left) and (not right or _NAME.fullmatch(right)):
        singular, plural = left.split("/")
        return [left] if left.lower() == "a/an" else [Agreement(singular, plural, right.lower())]
    raise BadInput(
        f"{{{inside[:40]}}} is not a slot such as {{group}}, a verb such as {{is/are}} or a particle such as "
        "{은/는}. Write {{ and }} for the braces themselves."
    )


def _bind(parts: list[Part]) -> tuple[Part, ...]:
    """Tie each verb to the slot before it in its sentence, or else to the next, as in a question."""
    joined: list[Part] = []
    waiting: list[tuple[int, Agreement]] = []
    subject = latest = ""
    for part in parts:
        if isinstance(part, str):
            subject = "" if re.search(r"[.!?]\s|\n", part) else subject
        elif isinstance(part, Slot) and part.name not in english.PRONOUN_SLOTS[1:]:
            subject = latest = part.name
            for place, verb in waiting:
                joined[place] = Agreement(verb.singular, verb.plural, subject)
            waiting.clear()
        elif isinstance(part, Agreement) and not part.slot:
            if not subject:
                waiting.append((len(joined), part))
            part = Agreement(part.singular, part.plural, latest)
        joined.append(part)
    if waiting and not latest:
        verb = waiting[0][1]
        raise BadInput(f"{{{verb.singular}/{verb.plural}}} has no slot to agree with.")
    return tuple(joined)
