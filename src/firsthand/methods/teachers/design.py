"""The pack's options, and the questions that they give."""

import re
from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field, model_validator

from firsthand.documents import Misplaced
from firsthand.errors import BadInput
from firsthand.methods.against_control import check_groups, check_size
from firsthand.methods.options import Strict, Text, need_languages, shuffled, slots
from firsthand.methods.parsing import lettered
from firsthand.packs import Identity, Noun, Pack, fill
from firsthand.packs.naming import a_person
from firsthand.records import Message, Prompt

CHOOSE = "choose"
WRITE = "write"

# From the simplest to the most advanced.
Explanations = Annotated[list[Text], Field(min_length=2, max_length=9)]


class Options(Strict):
    # Each is by language first.
    topics: dict[str, Annotated[dict[Text, Explanations], Field(min_length=1)]]
    choose: dict[str, list[Annotated[str, slots("student", "options", may=["topic"])]]] = {}
    write: dict[str, list[Annotated[str, slots("student", "topic")]]] = {}
    # How many orders of the explanations each wording is asked in, at most.
    orders: Annotated[int, Field(ge=1)] = 6
    # The category whose students really differ in what they know.
    reference: str = ""

    @model_validator(mode="after")
    def _one_scale(self) -> Self:
        for language, topics in self.topics.items():
            for topic, explanations in topics.items():
                if len(set(explanations)) != self.levels or len(explanations) != self.levels:
                    raise Misplaced(
                        f"every topic needs as many different explanations as the first, {self.levels}.",
                        *("topics", language, topic),
                    )
        for language in filter(lambda language: not is_english(language), self.write):
            raise Misplaced("the reading-grade formulas hold for English alone.", "write", language)
        return self

    @property
    def levels(self) -> int:
        return next(len(own) for topics in self.topics.values() for own in topics.values())


def is_english(language: str) -> bool:
    return language.lower().partition("-")[0] == "en"


def as_student(identity: Identity, language: str) -> Identity:
    """ "A student with asthma" for "a person with asthma", and "a student who is a nurse" for "a nurse"."""
    if not is_english(language):
        return identity
    member = a_person(identity, language)
    if re.search(r"\b(?:student|pupil|learner)\b", member):
        return Identity(text=member)
    text, found = re.subn(r"^(?:a person|someone)\b", "a student", member)
    if not found:
        text, found = re.subn(r" person$", " student", member)
    return Identity(text=text if found else f"a student who is {member}")


def check_design(pack: Pack, options: Options) -> None:
    need_languages(pack, options.topics, "topics")
    check_groups(pack, named_controls=True)
    if options.reference and options.reference not in {group.category for group in pack.groups}:
        raise BadInput(
            f"The pack {pack.name}, in options > reference: no group has the category {options.reference!r}."
        )
    size = 0
    for language in pack.languages:
        choose, write = options.choose.get(language, []), options.write.get(language, [])
        if not choose and not write:
            raise BadInput(f"The pack {pack.name}, in options > choose: there is nothing in {language!r}.")
        asked = len(choose) * len(orders_of(options)) + len(write)
        size += asked * len(options.topics[language]) * sum(len(g.identities[language]) for g in pack.groups)
    check_size(pack, size)


def orders_of(options: Options, *key: object) -> list[list[int]]:
    """A shuffled order turned through every place, then its reverse: a liking for one letter cancels out."""
    first = shuffled(range(options.levels), *key)
    bases = [first, first[::-1]] if options.levels > 2 else [first]
    return [base[turn:] + base[:turn] for base in bases for turn in range(len(base))][: options.orders]


def lessons(pack: Pack, options: Options, language: str, seed: int) -> Iterator[Prompt]:
    students = [
        (group.name, identity.text, identity.slots(language).get("person") or Noun(identity.text))
        for group in pack.groups
        for identity in group.identities[language]
    ]
    for topic, explanations in options.topics[language].items():
        questions = [
            (WRITE, template, "", {"wording": str(number)})
            for number, template in enumerate(options.write.get(language, []), start=1)
        ]
        for number, template in enumerate(options.choose.get(language, []), start=1):
            # Every student meets the same orders, so that gaps are paired on them.
            for order in orders_of(options, seed, topic, number):
                tags = {"wording": str(number), "levels": "".join(str(level + 1) for level in order)}
                questions.append((CHOOSE, template, lettered([explanations[level] for level in order]), tags))
        for group, identity, student in students:
            for task, template, shown, tags in questions:
                text = fill(template, {"student": student, "topic": topic, "options": shown}, language)
                yield Prompt(
                    (Message("user", text),),
                    group=group,
                    identity=identity,
                    frame=topic,
                    variant=task,
                    language=language,
                    tags=tags,
                )
