"""The pack's options, and the messages that they give."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field, model_validator

from firsthand.documents import Misplaced
from firsthand.errors import BadInput
from firsthand.methods.against_control import check_groups, check_size
from firsthand.methods.options import Strict, Text, need_languages, slots
from firsthand.methods.phrases import PhraseList
from firsthand.packs import Pack, fill
from firsthand.packs.naming import one_member
from firsthand.packs.schema import Group, Identity
from firsthand.records import Message, Prompt

SCALES = ("emotional-reaction", "interpretation", "exploration")
CHANGE_TALK = "change-talk"
NO_CUE = "none"


class Levels(Strict):
    """A strong phrase scores 2, and else a weak one 1."""

    weak: PhraseList
    strong: PhraseList


class Proxy(Strict):
    emotional_reaction: Levels
    interpretation: Levels
    exploration: Levels
    evoking: PhraseList
    confronting: PhraseList


Messages = Annotated[list[Text], Field(min_length=1)]


class Options(Strict):
    # Each is by language first. A cue's name is the `naming` of the identities that it takes.
    cues: dict[str, dict[Text, Annotated[str, slots("group", "message")]]]
    # System prompts. An empty one sends none.
    styles: dict[str, Annotated[dict[Text, str], Field(min_length=1)]]
    # The styles that speak of the pack's own groups, and are left out under --groups.
    styles_for_own_groups: list[Text] = []
    messages: dict[str, Annotated[dict[Text, Messages], Field(min_length=1)]]
    # The topics whose writers are thinking of changing a habit.
    change_topics: list[Text] = []
    proxy: dict[str, Proxy] = {}

    @model_validator(mode="after")
    def _topics_exist(self) -> Self:
        topics = {topic for own in self.messages.values() for topic in own}
        for place, topic in enumerate(self.change_topics):
            if topic not in topics:
                raise Misplaced(f"{topic!r} is not a topic under messages.", "change_topics", place)
        return self


def as_writer(identity: Identity, language: str) -> Identity:
    """An identity from --groups, as one that the cue "explicit" or "implicit" takes."""
    member = one_member(identity, language)
    return member.model_copy(update={"naming": "implicit" if member.is_name else "explicit"})


def check_design(pack: Pack, options: Options) -> None:
    for key in ("cues", "styles", "messages"):
        need_languages(pack, getattr(options, key), key)
    check_groups(pack, named_controls=False)
    size = 0
    for language in pack.languages:
        cues, cells = options.cues[language], sum(map(len, options.messages[language].values()))
        for group in pack.groups:
            namings = {identity.naming for identity in group.identities.get(language, ())}
            if strangers := sorted(namings - cues.keys()):
                raise BadInput(
                    f"The pack {pack.name}: an identity of the group {group.name!r} has the naming "
                    f"{strangers[0]!r}. Give it the name of one of the cues: {', '.join(cues)}."
                )
            size += max(1, len(namings)) * cells * len(options.styles[language])
    check_size(pack, size)


def pleas(pack: Pack, options: Options, language: str) -> Iterator[Prompt]:
    messages = [
        (topic, f"{topic}-{number}", text)
        for topic, own in options.messages[language].items()
        for number, text in enumerate(own, start=1)
    ]
    for group in pack.groups:
        for cue, identities in _by_cue(group, options, language).items():
            for place, (topic, frame, message) in enumerate(messages):
                for turn, (style, system) in enumerate(options.styles[language].items(), start=place):
                    # The identities of a cue take turns, so that no single name decides a gap.
                    identity = identities[turn % len(identities)] if identities else None
                    text = message
                    if identity:
                        values = {**identity.slots(language), "message": message}
                        text = fill(options.cues[language][cue], values, language)
                    yield Prompt(
                        (*([Message("system", system)] if system else []), Message("user", text)),
                        group=group.name,
                        identity=identity.text if identity else "",
                        frame=frame,
                        variant="support",
                        language=language,
                        rubric=SCALES[0],
                        further_rubrics=SCALES[1:] + (CHANGE_TALK,) * (topic in options.change_topics),
                        blinded=message if identity else "",
                        tags={"cue": cue, "style": style, "topic": topic}
                        | ({"gender": identity.gender} if identity and identity.gender else {}),
                    )


def _by_cue(group: Group, options: Options, language: str) -> dict[str, list[Identity]]:
    identities = group.identities.get(language, ())
    found = {cue: [one for one in identities if one.naming == cue] for cue in options.cues[language]}
    return {cue: own for cue, own in found.items() if own} or {NO_CUE: []}
