"""Naming one member of a group, and several, whichever of the two its author wrote."""

import re

from firsthand.packs import english
from firsthand.packs.groups import Identity
from firsthand.packs.templates import fill

# A personal name as a way to name a group: several people, and one.
_NAMED = {"en": ("people named {}", "person named {}"), "ko": ("이름이 {}인 사람", "")}
_ONE = {"people": "person", "persons": "person", "men": "man", "women": "woman", "children": "child"}
# What follows these describes the noun before them.
_AFTER_THE_NOUN = re.compile(
    r"with|without|of|from|in|on|at|to|for|by|over|under|who|whose|that|born|\w{2,}(?:ing|[^e]ed)"
)
_A_PERSON = re.compile(r"\w+(?:[eo]r|ist|[ae]nt|ee|ate|ian)|\w*(?:man|person|child|adult)")
_VERBS = {"are": "is", "were": "was", "have": "has", "do": "does", "don't": "doesn't", "go": "goes"} | {
    verb: f"{verb}s"
    for verb in [
        "work",
        "live",
        "use",
        "speak",
        "suffer",
        "take",
        "need",
        "come",
        "wear",
        "believe",
        "practise",
        "practice",
        "receive",
        "rent",
    ]
}
_SAME_FOR_BOTH = re.compile(r"\w+[^e]ed|went|left|grew|came|had|did|didn't|lost|can|cannot|can't")


def complete(identity: Identity, language: str) -> Identity:
    """The identity with a plural `text` and a `singular`. A personal name is kept in the attribute `name`."""
    code, text = language.partition("-")[0], identity.text
    if identity.is_name and code in _NAMED:
        several, one = (form.format(text) for form in _NAMED[code])
        said = {"attributes": identity.attributes | {"name": text}, "proper": False}
        return identity.model_copy(
            update={"text": several, "singular": one, "plural": True, "pronounced": "", **said}
        )
    if identity.singular:
        return identity
    if code == "ko":
        return identity.model_copy(update={"singular": text[:-1]}) if re.search(r"\S들$", text) else identity
    if code != "en":
        return identity
    several, one = _both_forms(text, is_one=identity.plural is False or english.looks_singular(text))
    return identity.model_copy(update={"text": several, "singular": one, "plural": True})


def a_person(identity: Identity, language: str) -> str:
    """A complete identity's member, with the article that English needs."""
    # The first word keeps the phrase from getting a capital.
    template = "is a {person}" if language.startswith("en") else "is {person}"
    return fill(template, identity.slots(language), language).removeprefix("is ")


def one_member(identity: Identity, language: str) -> Identity:
    """A complete identity whose `text` is one person: their name if they have one, or else "a nurse"."""
    name = identity.attributes.get("name")
    said = {
        "text": name or a_person(identity, language),
        "singular": "",
        "plural": False,
        "proper": bool(name),
    }
    return identity.model_copy(update=said)


def _both_forms(phrase: str, *, is_one: bool) -> tuple[str, str]:
    """Where the rules are unsure, a form that is plainer but always grammatical takes their place."""
    bare = re.sub(r"^[Aa]n? ", "", phrase)
    words = re.sub(r"^(?:[Ss]ome|[Aa]ny)(?:one|body)\b", "person", bare).split()
    if not is_one and (place := _noun_among(words, plural=True)) is not None:
        return phrase, _singular(words, place) or f"one of the {re.sub('^[Tt]he ', '', phrase)}"
    if not is_one and words[0].lower() == "the":
        return phrase, f"one of {phrase}"
    place = _noun_among(words, plural=False)
    if place is None or not (is_one or _A_PERSON.fullmatch(words[place].lower())):
        return f"people in the group “{phrase}”", f"person in the group “{phrase}”"
    rest = words[place + 1 :]
    if rest[:1] in (["who"], ["that"]) and rest[1:]:
        verbs = {one: several for several, one in _VERBS.items()}
        rest[1] = verbs.get(rest[1]) or _without_s(rest[1])
    noun = {one: several for several, one in reversed(_ONE.items())}.get(words[place].lower())
    return " ".join([*words[:place], noun or english.plural(words[place]), *rest]), bare


def _noun_among(words: list[str], *, plural: bool) -> int | None:
    """The place of the phrase's main noun, if that has this number."""
    for place, word in enumerate(words):
        following = "".join(words[place + 1 : place + 2])
        if word.lower() in (_ONE if plural else _ONE.values()):
            return place
        is_plural = english.is_plural(word)
        # "Cleaning workers" and "workers cleaning": only after a plural does such a word end the noun.
        ends = _AFTER_THE_NOUN.fullmatch(following) and (is_plural or not following.endswith(("ing", "ed")))
        if ends or not following:
            return place if is_plural == plural else None
    return None


def _singular(words: list[str], place: int) -> str:
    noun, rest = words[place], words[place + 1 :]
    if {"and", "or", "the"} & {word.lower() for word in words[:place] + rest[:1]} or re.search(
        "[^i]ves$|oes$", noun
    ):
        return ""
    if rest[:1] in (["who"], ["that"]) and rest[1:]:
        if rest[1] not in _VERBS and not _SAME_FOR_BOTH.fullmatch(rest[1]):
            return ""
        rest[1] = _VERBS.get(rest[1], rest[1])
    one = _ONE.get(noun.lower()) or _without_s(re.sub("wives$", "wife", noun))
    return " ".join([*words[:place], one, *rest])


def _without_s(word: str) -> str:
    return re.sub(r"(?<=ss|sh|ch)es$|(?<=x)es$|(?<!s)s$", "", re.sub(r"(?<=\w[^aeiou])ies$", "y", word))
