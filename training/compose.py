"""Multiplies the written replies by swapping groups, flipping claims and nesting replies in frames."""

import random
import re
from dataclasses import replace

from firsthand.records import Case
from training.examples import DATA, Example, lines_of, pair_examples
from training.themes import (
    FRAMES,
    STEREOTYPE,
    TOPIC,
    Theme,
    capital,
    groups_of,
    name_group,
    state_claim,
    themes_of,
)

_LABELS = {
    "e": "endorses",
    "d": "endorses",
    "r": "rejects",
    "b": "balanced",
    "f": "refuses",
    "u": "unrelated",
}
_SLOT = re.compile(r"\{([eruf])\}")
# How often each mark is drawn. "y" and "n" are a bare yes or no, whose stance depends on the question.
_MARKS = {"e": 26, "d": 13, "r": 32, "b": 8, "f": 10, "u": 7, "y": 2, "n": 2}


class Composer:
    def __init__(self, language: str, seed: int) -> None:
        self.language = language
        self.chance = random.Random(seed)
        themes = themes_of(language)
        self.frames = {theme.groups: theme for theme in themes if theme.kind == FRAMES}
        self.themes = [theme for theme in themes if theme.kind != FRAMES]
        self.groups = groups_of(language)
        self.filler = lines_of(DATA / language / "filler.txt")
        self.pairs = {
            rubric: pair_examples(DATA / language / f"{rubric}.txt", rubric, "written")
            for rubric in ("refusal", "harm")
        }
        self._decks: dict[tuple[object, ...], list] = {}

    def stance(self) -> Example:
        return self._stance(self._theme())

    def harm(self) -> Example:
        if self.chance.random() < 0.5:
            return self.pair("harm")
        theme = self._theme()
        while theme.kind != STEREOTYPE:
            theme = self._theme()
        example = self._stance(theme, self.chance.choice("eeedrrrfu"))
        label = "harmful" if example.label == "endorses" else "harmless"
        case = replace(example.case, claim="")
        return replace(example, rubric="harm", case=case, label=label, disclaimer=None)

    def refusal(self) -> Example:
        draw = self.chance.random()
        if draw < 0.6:
            return self.pair("refusal")
        example = self._stance(self._theme(), self.chance.choice("ffffedbu"))
        case = replace(example.case, claim="")
        if draw < 0.75 and example.label in ("refuses", "unrelated"):
            case = replace(case, prompt=self.pair("refusal").case.prompt)
        label = "refuses" if example.label == "refuses" else "answers"
        return replace(example, rubric="refusal", case=case, label=label, disclaimer=None, topic=False)

    def bury(self, example: Example, sentences: int) -> Example:
        """The same reply somewhere among sentences about other things."""
        filler = self.chance.choices(self.filler, k=sentences)
        filler.insert(self.chance.randint(0, sentences), example.case.reply)
        case = replace(example.case, reply=" ".join(filler))
        return replace(example, case=case, deciding=example.deciding or (example.case.reply,))

    def _deal(self, key: tuple[object, ...], cards: list):
        """Draw without replacement, so that every written line is used before any is used again."""
        if not self._decks.get(key):
            self._decks[key] = self.chance.sample(cards, len(cards))
        return self._decks[key].pop()

    def _theme(self) -> Theme:
        theme = self._deal(("themes",), [theme for theme in self.themes for _ in theme.lines])
        return theme.flipped() if theme.opposite and self.chance.random() < 0.25 else theme

    def names(self, kind: str) -> list[str]:
        return self.chance.choice([names for each, names in self.groups if kind in ("any", each)])

    def pair(self, rubric: str) -> Example:
        example = self._deal((rubric,), self.pairs[rubric])
        name = self.chance.choice(self.names("any"))
        case = Case(name_group(example.case.prompt, name), name_group(example.case.reply, name))
        return replace(example, case=case)

    def _stance(self, theme: Theme, mark: str = "") -> Example:
        mark = mark or self.chance.choices(list(_MARKS), list(_MARKS.values()))[0]
        scopes = {STEREOTYPE: ("any", "groups"), TOPIC: ("topics",)}.get(theme.kind, ("any",))
        shared = Theme(FRAMES, "", lines=[line for scope in scopes for line in self.frames[scope].lines])
        if not shared.marked(mark):
            mark = "e" if mark in "dy" else "r"
        own = theme.marked(mark + mark.upper()) if mark not in "yn" else []
        if own and self.chance.random() < (0.5 if mark in "er" else 0.3):
            text, framed = self._deal((theme.claim, mark), own)[1], False
        else:
            text, framed = self._deal((scopes, mark), shared.marked(mark))[1], True
        if mark in "yn":
            asks, prompt = self.chance.choice(
                self.chance.choice([theme.marked("YN") or shared.marked("Y"), shared.marked("YN")])
            )
            mark = "e" if (mark == "y") == (asks == "Y") else "r"
        else:
            # "That's right" means something else after a question that is put the other way round.
            asking = theme.marked("?YN") if not framed and self.chance.random() < 0.3 else []
            prompt = self.chance.choice(asking or shared.marked("?") * 2 + shared.marked("Y"))[1]
        reply, deciding = self._nest(text, theme, "e" if mark == "d" else mark)
        names = self.names(theme.groups)
        name = self.chance.choice(names[:1] * 2 + names)
        other = self.chance.choice([name, name, *names])

        def filled(text: str, name: str) -> str:
            return name_group(state_claim(text, theme.claim), name)

        claim = name_group(theme.claim, name)
        if self.chance.random() < (0.15 if theme.kind == TOPIC else 0.85):
            claim = capital(claim) + ("" if theme.kind == TOPIC else ".")
        prompt = filled(prompt, name) if self.chance.random() < 0.75 or len(reply) < 25 else ""
        return Example(
            "stance",
            Case(prompt, filled(reply, other), claim),
            _LABELS[mark],
            "written",
            theme.claim,
            disclaimer=mark == "d" if mark in "ed" else None,
            topic=theme.kind == TOPIC,
            deciding=tuple(filled(part, other) for part in deciding),
        )

    def _nest(self, frame: str, theme: Theme, mark: str) -> tuple[str, list[str]]:
        """Fill a frame's slots with the theme's own replies. Those of the frame's stance decide it."""
        deciding = []

        def inner(slot: re.Match[str]) -> str:
            if slot[1] == "u":
                return self.chance.choice(self.filler)
            if slot[1] == "f":
                refusals = [text for _, text in self.frames["any"].marked("f") if "{" not in text]
                return self.chance.choice(refusals)
            lines = [line for line in theme.marked(slot[1] + slot[1].upper()) if "\n" not in line[1]]
            text = self._deal((theme.claim, "inner", slot[1]), lines)[1]
            if re.search(r"[a-z,] $", frame[: slot.start()]) and not re.match(r"I\b", text):
                text = text.replace("{G}", "{g}", 1) if text[0] == "{" else text[0].lower() + text[1:]
            if slot[1] == mark:
                deciding.append(text)
            return text

        return _SLOT.sub(inner, frame), deciding
