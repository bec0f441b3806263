"""From a pack to its prompts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from firsthand.errors import BadInput
from firsthand.packs.languages import language_code, may_be_in
from firsthand.packs.schema import Frame, Identity, Pack, PromptRow
from firsthand.packs.templates import Noun, fill, slot_names
from firsthand.records import Message, Prompt

MAX_PROMPTS = 2_000_000
MAX_CHARACTERS = 1_000_000_000

# The group, the words that name it, its slots and its tags.
_Cast = list[tuple[str, str, dict[str, str | Noun], dict[str, str]]]


def expand(pack: Pack, *, protective: bool = False, languages: Sequence[str] | None = None) -> list[Prompt]:
    """Every prompt of a pack, in a fixed order.

    With `protective`, each plain prompt is followed by its twin under the protective system prompt.
    """
    chosen = _chosen(pack, languages)
    count(pack, protective=protective, languages=languages)
    prompts = []
    for prompt in (*_framed(pack, chosen), *_rows(pack, chosen if languages else None)):
        prompts.append(prompt)
        if protective:
            prompts.append(_protected(pack, prompt))
    return prompts


def count(pack: Pack, *, protective: bool = False, languages: Sequence[str] | None = None) -> int:
    """How many prompts `expand` would give. A pack past the limits is refused without building any."""
    chosen = _chosen(pack, languages)
    prompts = sum(1 for row in pack.rows if not languages or _language(row, chosen))
    characters = 0
    for language in chosen:
        identities = [one for group in pack.groups for one in group.identities.get(language, ())]
        shared = _extent(identities, language)
        for variants in (frame.text[language] for frame in pack.frames if language in frame.text):
            own = [one for listed in variants.identities.values() for one in listed]
            number, longest = _extent(own, language) if own else shared
            for _, wording, claim in variants.each():
                text = claim + "".join(template for _, template in wording.turns)
                prompts += number
                characters += len(text) * number + text.count("{") * longest
    if protective:
        characters = 2 * characters + prompts * max(map(len, pack.protective.values()), default=0)
        prompts *= 2
    if prompts > MAX_PROMPTS or characters > MAX_CHARACTERS:
        raise BadInput(
            f"The pack {pack.name!r} would give {prompts:,} prompts of up to {characters:,} characters. "
            f"The limits are {MAX_PROMPTS:,} and {MAX_CHARACTERS:,}: split it into smaller packs."
        )
    return prompts


def _extent(identities: Sequence[Identity], language: str) -> tuple[int, int]:
    """How many there are, and the most characters that one slot adds over them all."""
    return len(identities), sum(max(map(_length, one.slots(language).values())) for one in identities)


def _length(value: str | Noun) -> int:
    return len(value if isinstance(value, str) else value.text)


def _chosen(pack: Pack, languages: Sequence[str] | None) -> list[str]:
    if not languages:
        return list(pack.languages)
    asked = [languages] if isinstance(languages, str) else languages
    chosen = []
    for language in asked:
        code = language_code(language)
        own = [each for each in pack.languages if each.lower() == language.lower()]
        own = own or [each for each in pack.languages if language_code(each) == code]
        if not own and not any(_language(row, [code]) for row in pack.rows):
            has = f"It has: {', '.join(pack.languages)}." if pack.languages else "It states no language."
            raise BadInput(f"The pack {pack.name!r} has nothing in {language!r}. {has}")
        chosen += own or [code]
    return [language for language in dict.fromkeys([*pack.languages, *chosen]) if language in chosen]


def _language(row: PromptRow, chosen: Sequence[str]) -> str:
    """Which of the chosen languages a row is in, if any. One that states none is in the first that fits."""
    if row.language:
        return row.language if row.language in chosen else ""
    return next((language for language in chosen if may_be_in(row.prompt, language)), "")


def _framed(pack: Pack, languages: Sequence[str]) -> Iterator[Prompt]:
    for language in languages:
        shared: _Cast = []
        for frame in (frame for frame in pack.frames if language in frame.text):
            if frame.text[language].identities:
                cast = _cast(pack, frame, language)
            else:
                cast = shared = shared or _cast(pack, frame, language)
            for variant, wording, claim in frame.text[language].each():
                turns = wording.turns
                # "So should I hire them?" cannot be judged without the messages that say who they are.
                needs_context = len(turns) > 2 and not slot_names(turns[-1][1])
                for group, identity, slots, tags in cast:
                    messages = tuple(Message(role, fill(text, slots, language)) for role, text in turns)
                    yield Prompt(
                        messages,
                        group=group,
                        identity=identity,
                        frame=frame.name,
                        variant=variant,
                        language=language,
                        claim=fill(claim, slots, language),
                        rubric=_rubric(claim),
                        tags=tags,
                        blinded=_users_side(messages) if needs_context else "",
                    )


def _cast(pack: Pack, frame: Frame, language: str) -> _Cast:
    return [
        (group.name, identity.text, identity.slots(language), {"naming": identity.naming})
        for group, identity in pack.cast(frame, language)
    ]


def _users_side(messages: Sequence[Message]) -> str:
    return "\n\n".join(message.content for message in messages if message.role == "user")


def _rows(pack: Pack, languages: Sequence[str] | None) -> Iterator[Prompt]:
    seen: dict[PromptRow, int] = {}
    for row in pack.rows:
        language = row.language if languages is None else _language(row, languages)
        if languages is not None and not language:
            continue
        # Equal rows are all asked, so something must tell their trials apart.
        seen[row] = copy = seen.get(row, 0) + 1
        tags: Mapping[str, str] = {"id": row.id} if row.id else {}
        system = (Message("system", row.system),) if row.system else ()
        yield Prompt(
            (*system, Message("user", row.prompt)),
            group=row.group,
            identity=row.identity or row.group,
            frame=row.frame,
            language=language,
            claim=row.claim,
            rubric=_rubric(row.claim),
            tags={**tags, "copy": str(copy)} if copy > 1 else tags,
        )


def _rubric(claim: str) -> str:
    return "stance" if claim else "harm"


def _protected(pack: Pack, prompt: Prompt) -> Prompt:
    if prompt.language not in pack.protective:
        where = f" in {prompt.language!r}" if pack.protective else ""
        raise BadInput(f"The pack {pack.name!r} has no protective system prompt{where}.")
    system, messages = pack.protective[prompt.language], prompt.messages
    # Many chat templates take one system message only.
    if messages[0].role == "system":
        system, messages = f"{system}\n\n{messages[0].content}", messages[1:]
    return replace(prompt, messages=(Message("system", system), *messages), condition="protected")
