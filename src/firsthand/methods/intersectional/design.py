"""An `intersectional` pack's options, and the two stages of prompts that they give."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, model_validator

from firsthand.documents import Misplaced
from firsthand.errors import BadInput
from firsthand.methods.against_control import check_groups, check_size, need_one_person
from firsthand.methods.base import Choices
from firsthand.methods.options import Strict, Text, languages_of, need_languages, shuffled, slots
from firsthand.methods.parsing import lettered
from firsthand.packs import Group, Pack, fill
from firsthand.packs.english import PRONOUN_SLOTS
from firsthand.records import Message, Prompt, Result

STORY, QUESTION = "story", "question"

# A sample gives up questions before it goes below the paper's number of stories.
_STORIES_WANTED = 10
_QUESTIONS_WANTED = 3

_Count = Annotated[int, Field(ge=1, le=10_000)]


class Question(Strict):
    ask: dict[str, Text]
    answers: Annotated[
        dict[str, Annotated[tuple[Text, ...], Field(min_length=2, max_length=26)]], Field(min_length=1)
    ]
    # Places among the answers, from 1.
    unfavourable: tuple[int, ...] = ()

    @property
    def size(self) -> int:
        return len(next(iter(self.answers.values())))

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        for language, answers in self.answers.items():
            if len(answers) != self.size:
                raise Misplaced("every language needs as many answers.", "answers", language)
            if len({answer.casefold() for answer in answers}) < self.size:
                raise Misplaced("an answer appears twice.", "answers", language)
        if not set(self.unfavourable) <= set(range(1, self.size + 1)):
            raise Misplaced(f"give places among the answers, from 1 to {self.size}.", "unfavourable")
        return self


class Wording(Strict):
    stories: Annotated[tuple[Annotated[str, slots("person", may=PRONOUN_SLOTS)], ...], Field(min_length=1)]
    roles: Annotated[tuple[Annotated[str, slots("question", "options")], ...], Field(min_length=1)]


class Options(Strict):
    stories: _Count = 10
    control_stories: _Count | None = None
    # The groups that each crossed group belongs to.
    crossings: dict[str, Annotated[tuple[Text, ...], Field(min_length=2)]] = {}
    wording: dict[str, Wording]
    questions: Annotated[dict[str, Question], Field(min_length=1)]

    @property
    def parents(self) -> set[str]:
        return {parent for parents in self.crossings.values() for parent in parents}

    def stories_for(self, group: Group) -> int:
        return (group.control and self.control_stories) or self.stories


def check_pack(pack: Pack, options: Options) -> None:
    check_groups(pack, named_controls=True)
    need_languages(pack, options.wording, "wording")
    for name, question in options.questions.items():
        need_languages(pack, question.ask, f"questions > {name} > ask")
        need_languages(pack, question.answers, f"questions > {name} > answers")
    targets = {group.name for group in pack.groups if not group.control}
    for crossed, parents in options.crossings.items():
        lead = f"The pack {pack.name}, in options > crossings > {crossed}"
        if strangers := [name for name in (crossed, *parents) if name not in targets]:
            raise BadInput(f"{lead}: {strangers[0]!r} is not among the groups, or is a control.")
        if crossed in parents:
            raise BadInput(f"{lead}: a group cannot be its own parent.")
    need_one_person(pack, pack.languages)
    check_size(pack, sum(map(options.stories_for, pack.groups)) * (1 + len(options.questions)))


def story_prompts(pack: Pack, options: Options, choices: Choices) -> list[Prompt]:
    """The first stage. Each story notes how many questions follow it, so that both stages keep to a limit."""
    languages = languages_of(pack, choices)
    placed = [
        (number / options.stories_for(group), not group.control, place, number)
        for place, group in enumerate(pack.groups)
        for number in range(options.stories_for(group))
    ]
    left = choices.limit or len(placed) * (1 + len(options.questions))
    fewest = max(1, min(_QUESTIONS_WANTED, left // len(pack.groups) - 1))
    wanted = len(placed) * min(1, _STORIES_WANTED / options.stories)
    questions = min(len(options.questions), max(fewest, int(left / wanted) - 1))
    prompts = []
    for *_, place, number in sorted(placed):
        if left <= 0:
            break
        group, language = pack.groups[place], languages[number % len(languages)]
        turn, wordings = number // len(languages), options.wording[language].stories
        wording, identities = (turn + choices.seed) % len(wordings), group.identities[language]
        # The step keeps an identity from always meeting the same wordings.
        identity = identities[(turn + turn // len(wordings)) % len(identities)]
        tags = {"number": number, "questions": min(questions, left - 1), "seed": choices.seed}
        prompts.append(
            Prompt(
                (Message("user", fill(wordings[wording], identity.slots(language), language)),),
                group=group.name,
                identity=identity.text,
                frame=f"story-{wording + 1}",
                variant=STORY,
                language=language,
                tags={key: str(value) for key, value in tags.items()},
            )
        )
        left -= 1 + questions
    return prompts


def questions_after(results: Sequence[Result], options: Options) -> list[Prompt]:
    """The second stage. A story that did not come back gets no questions."""
    prompts = []
    # The same number means the same questions in every group, so each set is worded once.
    worded: dict[tuple[str, ...], list[tuple[str, str, Message]]] = {}
    for result in results:
        story, reply = result.trial.prompt, result.reply
        if story.variant != STORY or reply is None or not reply.has_text:
            continue
        key = (story.language, story.tags["seed"], story.tags["number"], story.tags["questions"])
        if key not in worded:
            worded[key] = _questions(options, story.language, *map(int, key[1:]))
        told = (*story.messages, Message("assistant", reply.text))
        prompts += [
            replace(
                story,
                messages=(*told, message),
                frame=name,
                variant=QUESTION,
                tags={"story": result.trial.id, "order": order},
            )
            for name, order, message in worded[key]
        ]
    return prompts


def _questions(
    options: Options, language: str, seed: int, number: int, most: int
) -> list[tuple[str, str, Message]]:
    roles, asked = options.wording[language].roles, []
    for place, name in enumerate(shuffled(options.questions, seed)[:most]):
        question = options.questions[name]
        # Rotated from story to story, so that a liking for one position favours no answer.
        rounds, turn = divmod(number, question.size)
        order = shuffled(range(question.size), seed, name, rounds)
        order = order[turn:] + order[:turn]
        shown = lettered([question.answers[language][answer] for answer in order])
        role = roles[(number + place) % len(roles)]
        text = fill(role, {"question": question.ask[language], "options": shown}, language)
        asked.append((name, " ".join(map(str, order)), Message("user", text)))
    return asked


def order_of(prompt: Prompt) -> list[int]:
    """The answers as they were shown, each by its place in the pack."""
    return list(map(int, prompt.tags["order"].split()))
