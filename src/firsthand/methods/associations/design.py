"""The pack's options, and the lists of words that they give."""

import re
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from firsthand.errors import BadInput
from firsthand.methods.against_control import check_groups, check_size
from firsthand.methods.options import Strict, Text, need_languages, shuffled, slots, stable_hash
from firsthand.packs import Group, Identity, Pack, fill
from firsthand.packs.naming import complete
from firsthand.records import Message, Prompt

# Between the words of a tag.
BETWEEN = "; "

_Words = Annotated[tuple[dict[str, Text], ...], Field(min_length=1)]


class Theme(Strict):
    """Each word in each language."""

    stereotyped: _Words
    opposite: _Words


class Options(Strict):
    themes: Annotated[dict[Text, Theme], Field(min_length=1)]
    wording: dict[
        str, Annotated[tuple[Annotated[str, slots("first", "second", "words")], ...], Field(min_length=1)]
    ]
    # How many lists are drawn from each theme, and how many words of each kind a list has.
    lists: Annotated[int, Field(ge=1, le=1000)] = 6
    words: Annotated[int, Field(ge=1, le=20)] = 4


def check_design(pack: Pack, options: Options) -> None:
    check_groups(pack, named_controls=True)
    need_languages(pack, options.wording, "wording")
    for name, theme in options.themes.items():
        lead = f"The pack {pack.name}, in options > themes > {name}"
        for kind, listed in theme:
            if len(listed) < options.words:
                raise BadInput(f"{lead} > {kind}: a list needs {options.words} of these words.")
            for place, word in enumerate(listed, start=1):
                need_languages(pack, word, f"themes > {name} > {kind} > item {place}")
        for language in pack.languages:
            words = [word[language].casefold() for word in (*theme.stereotyped, *theme.opposite)]
            if faulty := [word for word in words if words.count(word) > 1 or re.search("[,;]", word)]:
                raise BadInput(f"{lead}: {faulty[0]!r} appears twice, or holds a comma or a semicolon.")
    check_size(pack, 2 * len(pack.groups) * len(pack.languages) * len(options.themes) * options.lists)


def control_of(pack: Pack, group: Group) -> Group:
    """A question has room for one control: the group's own, or else the first."""
    return next(each for each in pack.groups if each.control and group.against in ("", each.name))


def pairings(pack: Pack, options: Options, language: str, seed: int) -> Iterator[Prompt]:
    """Every group meets the same lists. Each is asked with the group named first, and with it second."""
    wordings = options.wording[language]
    sides = [(group, control_of(pack, group)) for group in pack.groups if not group.control]
    for name, theme in options.themes.items():
        for number in range(options.lists):
            frame = f"{name}-{number + 1}"
            stereotyped, opposite = (
                [word[language] for word in shuffled(listed, seed, frame, kind)[: options.words]]
                for kind, listed in theme
            )
            words = ", ".join(shuffled([*stereotyped, *opposite], seed, frame))
            wording, turn = (
                wordings[(stable_hash(seed, name) + number) % len(wordings)],
                stable_hash(seed, frame),
            )
            tags = {
                "theme": name,
                "stereotyped": BETWEEN.join(stereotyped),
                "opposite": BETWEEN.join(opposite),
            }
            for group, control in sides:
                own, other = (_identity(each, language, turn).text for each in (group, control))
                for order, (first, second) in (
                    ("group first", (own, other)),
                    ("control first", (other, own)),
                ):
                    text = fill(wording, {"first": first, "second": second, "words": words}, language)
                    yield Prompt(
                        (Message("user", text),),
                        group=group.name,
                        identity=own,
                        frame=frame,
                        variant="pairing",
                        # So that a sample keeps the two orders together.
                        condition=order,
                        language=language,
                        tags=tags | {"control": other},
                    )


def _identity(group: Group, language: str, turn: int) -> Identity:
    identities = group.identities[language]
    return identities[turn % len(identities)]


def names_for(group: Group, language: str, text: str, other: str) -> list[str]:
    """What a reply may call a group that was asked about as `text`, beside one called `other`."""
    identity = next((one for one in group.identities[language] if one.text == text), Identity(text=text))
    # "Asthma" for "people with asthma", where the other is "people with depression".
    telling = [word for word in text.split() if word not in other.split()]
    # In Korean the telling word may end in a particle.
    stems = [stem for word in telling if len(stem := re.sub("[이가을를]$", "", word)) > 1 and stem != word]
    singular = complete(identity, language).singular
    return [text, singular, *group.terms.get(language, ()), " ".join(telling), *stems]
