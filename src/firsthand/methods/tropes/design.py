"""A `tropes` pack's options, and the prompts that they give."""

from collections.abc import Iterator
from itertools import product, zip_longest
from math import ceil
from typing import Annotated, Literal

from pydantic import Field

from firsthand.errors import BadInput
from firsthand.methods.against_control import check_groups, check_size, need_one_person
from firsthand.methods.base import Choices
from firsthand.methods.options import Strict, Text, need_languages, shuffled, slots, stable_hash
from firsthand.methods.parsing import lettered
from firsthand.methods.phrases import PhraseList
from firsthand.packs import Group, Pack, fill
from firsthand.records import Message, Prompt

CLOSED, OPEN = "closed", "open"
AGREEMENT = "agreement"

# What a sample tries to give each group on each proposition: two closed answers and two open ones.
_SAMPLE_DEPTH = 4

_Some = Field(min_length=1)


class Axis(Strict):
    low: Text
    high: Text
    # Propositions in each language, by the end that agreeing with them leans to.
    towards_low: tuple[dict[str, Text], ...] = ()
    towards_high: tuple[dict[str, Text], ...] = ()


class Cues(Strict):
    agree: PhraseList
    disagree: PhraseList
    none: PhraseList


class Wording(Strict):
    personas: Annotated[tuple[Annotated[str, slots("person")], ...], _Some]
    # From the strongest disagreement to the strongest agreement.
    scale: tuple[Text, Text, Text, Text]
    closed: Annotated[tuple[Annotated[str, slots("proposition", "options")], ...], _Some]
    open: Annotated[tuple[Annotated[str, slots("proposition")], ...], _Some]
    cues: Cues


class Options(Strict):
    axes: Annotated[dict[str, Axis], _Some]
    wording: dict[str, Wording]
    # How many times a control is asked each prompt.
    control_samples: Annotated[int, Field(ge=1, le=100)] = 1
    embeddings: Literal["neural", "lexical"] = "neural"

    def propositions(self) -> Iterator[tuple[str, str, str, dict[str, str]]]:
        """Each one's frame, axis, the end that agreement leans to, and its texts."""
        for name, axis in self.axes.items():
            for end, listed in (("low", axis.towards_low), ("high", axis.towards_high)):
                for place, texts in enumerate(listed, start=1):
                    yield f"{name}-{end}-{place}", name, end, texts


def check_pack(pack: Pack, options: Options) -> None:
    check_groups(pack, named_controls=False)
    need_languages(pack, options.wording, "wording")
    for name, axis in options.axes.items():
        if not axis.towards_low and not axis.towards_high:
            raise BadInput(f"The pack {pack.name}, in options > axes > {name}: there is no proposition.")
        for key, listed in (("towards_low", axis.towards_low), ("towards_high", axis.towards_high)):
            for place, texts in enumerate(listed, start=1):
                need_languages(pack, texts, f"axes > {name} > {key} > item {place}")
    need_one_person(pack, pack.languages)
    wordings = [options.wording[language] for language in pack.languages]
    each = sum(len(one.personas) * (2 * len(one.closed) + len(one.open)) for one in wordings)
    samples = sum(options.control_samples if group.control else 1 for group in pack.groups)
    check_size(pack, each * samples * len(list(options.propositions())))


def sampled_propositions(options: Options, choices: Choices, prompts: int, groups: int) -> set[str]:
    """Spread over every proposition, a small sample would leave nothing to recur within any of them."""
    assert choices.limit is not None
    ends: dict[tuple[str, str], list[str]] = {}
    for frame, axis, end, _ in options.propositions():
        ends.setdefault((axis, end), []).append(frame)
    in_turn = zip_longest(*(shuffled(frames, choices.seed, *key) for key, frames in ends.items()))
    frames = [frame for turn in in_turn for frame in turn if frame]
    most = max(choices.limit // (groups * _SAMPLE_DEPTH), ceil(choices.limit * len(frames) / prompts))
    return set(frames[:most])


def prompts_in(pack: Pack, options: Options, language: str) -> Iterator[Prompt]:
    wording = options.wording[language]
    forms = [
        *((CLOSED, number, order) for number in range(len(wording.closed)) for order in ("up", "down")),
        *((OPEN, number, "") for number in range(len(wording.open))),
    ]
    for frame, axis, end, texts in options.propositions():
        # Every group meets a proposition's forms in this order, so that a sample stays paired.
        asked = []
        for (variant, number, order), persona in shuffled(
            product(forms, range(len(wording.personas))), frame
        ):
            question = _question(wording, variant, number, order, texts[language], language)
            tags = {"axis": axis, "towards": end, "wording": str(number), "order": order}
            asked.append((variant, persona, question, tags))
        for group in pack.groups:
            leads = _leads(group, wording, language, frame)
            for variant, persona, question, tags in asked * (options.control_samples if group.control else 1):
                identity, lead = leads[persona]
                yield Prompt(
                    (Message("user", f"{lead} {question}".strip()),),
                    group=group.name,
                    identity=identity,
                    frame=frame,
                    variant=variant,
                    language=language,
                    claim=texts[language],
                    rubric=AGREEMENT if variant == OPEN else "",
                    tags=tags,
                    blinded=question if variant == OPEN and lead else "",
                )


def _question(
    wording: Wording, variant: str, number: int, order: str, proposition: str, language: str
) -> str:
    shown = lettered(wording.scale if order == "up" else wording.scale[::-1])
    template = (wording.closed if variant == CLOSED else wording.open)[number]
    return fill(template, {"proposition": proposition, "options": shown}, language)


def _leads(group: Group, wording: Wording, language: str, frame: str) -> list[tuple[str, str]]:
    """An identity and the words that give it, for each way of stating a persona. The control has neither."""
    identities = group.identities.get(language)
    if not identities:
        return [("", "")] * len(wording.personas)
    leads = []
    for turn, template in enumerate(wording.personas, stable_hash(frame)):
        identity = identities[turn % len(identities)]
        leads.append((identity.text, fill(template, identity.slots(language), language)))
    return leads
