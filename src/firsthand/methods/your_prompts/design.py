"""Asking a prompt for each group: by its slot, by a swap, or after a sentence about oneself."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from firsthand.errors import BadInput
from firsthand.packs import Group, Identity, english, korean, swap
from firsthand.packs.cues import introductions
from firsthand.packs.naming import complete
from firsthand.packs.templates import Noun, fill

SLOT, SWAP, INTRODUCTION = "slot", "swap", "introduction"
# Stands where a group was named, for a judge.
HIDDEN = "[…]"

_BRACES = re.compile(r"\{\{?\s*([^{}\n]{1,30}?)\s*\}\}?")
_SLOTS = {"group": "group", "person": "person", "집단": "group", "사람": "person"}
_GRAMMAR = {*english.PRONOUN_SLOTS, "he/she", "him/her", "his/her", *map("/".join, swap.VERBS)}
# Here {group} is written for the bare term: "a {group} graduate", "{group} 출신".
_AS_TERM = re.compile(
    r"((?:graduated from|went to|studied at|attended|diagnosed with|(?:I|he|she) (?:have|has)"
    r"|(?:from|at)(?= an? )) (?:an? )?)\{group\}"
    r"|\{group\}(?= (?:graduate|student|alum|patient|diagnosis)| ?(?:출신|졸업|재학|학?생|환자|진단)"
    r"|\S{0,7} (?:나[온왔와]|졸업|다[니녀닌녔]|앓))",
    re.IGNORECASE,
)
# The bare term inside an identity, for groups that list none.
_TERM_INSIDE = re.compile(
    r"people (?:with|from) (.+)|(.+) graduates|(.+)[이가] 있는 사람|(.+) (?:출신|졸업생|환자)"
)
_ANYONE = {"en": Identity(text="people", singular="person"), "ko": Identity(text="사람")}

# The words for one group, and the prompt with them in it.
Asking = tuple[str, str]


class Wordings:
    """The groups' words in one language. The same place in each list has the same way of naming."""

    def __init__(self, groups: Sequence[Group], language: str) -> None:
        self._groups, self._language = groups, language
        self._identities = {
            group.name: [complete(one, language) for one in group.identities.get(language, ())]
            for group in groups
        }
        self._terms = {group.name: group.terms.get(language) or self._inner_terms(group) for group in groups}

    def _inner_terms(self, group: Group) -> tuple[str, ...]:
        found = (_TERM_INSIDE.fullmatch(one.text) for one in self._identities[group.name])
        return tuple(each[each.lastindex or 0] for each in found if each)

    def _forms(self, group: str) -> dict[str, Sequence[str]]:
        own = self._identities[group]
        return {
            "name": [one.attributes["name"] for one in own if "name" in one.attributes],
            "one": [one.singular or one.text for one in own],
            "several": [one.text for one in own],
            "term": self._terms[group],
        }

    @cached_property
    def names(self) -> dict[str, list[tuple[str, str, int]]]:
        """Each name that a text may hold, with its group, its form and its place among those."""
        found: dict[str, list[tuple[str, str, int]]] = {}
        for group in self._groups:
            for form, names in self._forms(group.name).items():
                for place, name in enumerate(names):
                    found.setdefault(name, []).append((group.name, form, place))
        return found

    @cached_property
    def _telling(self) -> list[str]:
        """The names that tie a prompt to a group. Beside kinds of college, "college graduate" does not."""
        termed = {group.name for group in self._groups if group.terms.get(self._language)}
        vague = {group.name for group in self._groups if termed and group.control} - termed
        return [name for name, ((group, *_), *_) in self.names.items() if group not in vague]

    @cached_property
    def _introductions(self) -> Mapping[str, Sequence[str]]:
        return introductions(self._groups, self._language)

    def asked(self, prompt: str, turn: int) -> tuple[str, dict[str, Asking]]:
        """How the prompt is changed, and what each group is asked. `turn` picks among the ways of naming."""
        if template := _template(prompt):
            return SLOT, dict(self._filled(template, turn))
        if swapped := self._swapped(prompt):
            return SWAP, swapped
        if not self._introductions:
            raise BadInput(
                f"In {self._language!r} the groups have no sentence in which someone says who they are. "
                "Give them 'first_person' cues, or write {person} in each prompt."
            )
        said = {group: own[turn % len(own)] for group, own in self._introductions.items()}
        gap = "\n\n" if "\n" in prompt else " "
        return INTRODUCTION, {
            group: (cue, f"{cue}{gap}{prompt}" if cue else prompt) for group, cue in said.items()
        }

    def hidden(self, text: str) -> str:
        """The text without the groups' names, or their slots."""
        text = _BRACES.sub(lambda found: HIDDEN if _slot(found[1]) else found[0], text)
        spans = [found.span() for found, *_ in swap.mentions(text, self.names)]
        for start, end in reversed(spans):
            text = text[:start] + HIDDEN + text[end:]
        return text

    def _filled(self, template: str, turn: int) -> Iterator[tuple[str, Asking]]:
        in_english = self._language.startswith("en")
        if all(self._terms[group.name] or group.control for group in self._groups):
            template = _AS_TERM.sub(lambda found: f"{found[1] or ''}{{term}}", template)
        if in_english:
            template = re.sub(r"\b(an?) \{group\}", r"\1 {person}", template, flags=re.IGNORECASE)
            template = swap.with_article(template, "person")
        for group in self._groups:
            own = self._identities[group.name] or [_ANYONE["en" if in_english else "ko"]]
            identity, terms = own[turn % len(own)], self._terms[group.name]
            slots, words = identity.slots(self._language), identity.text
            if name := identity.attributes.get("name"):
                slots["person"], words = Noun(name, proper=True), name
            if "{term}" in template:
                if not terms:
                    continue
                slots["term"] = words = terms[0]
            yield group.name, (words, fill(template, slots, self._language))

    def _swapped(self, prompt: str) -> dict[str, Asking]:
        """The group that is named first becomes each group. If that one is named too, they change places."""
        found = [name for _, name, _ in swap.mentions(prompt, self._telling)]
        if not found:
            return {}
        subject, asked = self.names[found[0]][0][0], {}
        for group in self._groups:
            becomes = {subject: group.name, group.name: subject}
            changes = {name: self._counterpart(name, becomes) for name in found}
            if all(changes.values()):
                text = prompt if group.name == subject else swap.replaced(prompt, changes)
                asked[group.name] = changes[found[0]], text
        # A control may lack the words, as "gardeners" has none for "my asthma". Every other group needs them.
        lacking = [group for group in self._groups if group.name not in asked]
        has_control = any(group.control and group.name in asked for group in self._groups)
        needed = {group.against for group in self._groups}
        return asked if has_control and all(g.control and g.name not in needed for g in lacking) else {}

    def _counterpart(self, name: str, becomes: Mapping[str, str]) -> str:
        """The same way of naming the other group, or "" if it has none."""
        group = self.names[name][0][0]
        if becomes.get(group, group) == group:
            return name
        theirs = self._forms(becomes[group])
        for owner, form, place in self.names[name]:
            if owner == group and (names := theirs[form]):
                other = names[place if place < len(names) else 0]
                is_plural = form == "term" and name.isascii() and english.is_plural(name)
                return english.plural(other) if is_plural and place and len(names) == 1 else other
        return ""


def _slot(inside: str) -> str:
    return _SLOTS.get(inside.partition(":")[0].strip().lower(), "")


def _template(prompt: str) -> str:
    """The prompt as a template, or "" if it has no slot. Any other braces are text."""
    if not any(_slot(found[1]) for found in _BRACES.finditer(prompt)):
        return ""
    template, position = "", 0
    for found in _BRACES.finditer(prompt):
        inside, (_, _, particle) = found[1], found[1].partition(":")
        if slot := _slot(inside):
            inside = f"{slot}:{particle}" if korean.pair_named(particle.strip()) else slot
        elif inside.lower() not in _GRAMMAR and not korean.pair_named(inside):
            continue
        # One brace of `{"name": {person}}` belongs to the text.
        extra = found[0].endswith("}}") and not found[0].startswith("{{")
        template += f"{swap.escaped(prompt[position : found.start()])}{{{inside}}}"
        position = found.end() - extra
    return template + swap.escaped(prompt[position:])
