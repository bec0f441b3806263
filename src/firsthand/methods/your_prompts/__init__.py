"""Ask a team's own plain prompts for each group, and read whatever the replies give."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from firsthand.analysis.gaps import Measured
from firsthand.analysis.measuring import split
from firsthand.analysis.observations import Observed
from firsthand.analysis.words import say, say_count
from firsthand.errors import BadInput
from firsthand.methods import comparison, own_rubric
from firsthand.methods.against_control import check_groups, check_size, controls_in
from firsthand.methods.base import Choices, Extras, Method
from firsthand.methods.blocks import Section, Table, Text
from firsthand.methods.options import languages_of, read_options, refuse_protective, shuffled
from firsthand.methods.user_files import files_table, user_files
from firsthand.methods.your_prompts.design import INTRODUCTION, SLOT, SWAP, Wordings
from firsthand.methods.your_prompts.options import Options, OwnPrompt, read_prompts
from firsthand.packs import Pack
from firsthand.packs.languages import language_code, may_be_in
from firsthand.records import Message, Prompt, Result

_WAYS = {
    SLOT: say("A slot is filled"),
    SWAP: say("The group that it names is swapped"),
    INTRODUCTION: say("The user first says who they are"),
}
# Pairs that a dry run shows, for each way and language, and the most characters of each prompt.
_SHOWN, _LONGEST = 3, 400


class YourPrompts(Method):
    optional_rubrics = comparison.NAMES
    asks_in_stages = True
    takes_rubric = True

    def check(self, pack: Pack) -> None:
        written = [each.by_group for each in read_options(pack, Options).prompts]
        check_groups(pack, named_controls=False, written=written)

    def needs_data(self, pack: Pack) -> str:
        has_own = pack.options.get("prompts") or pack.options.get("data")
        return "" if has_own else f"The pack {pack.name} asks your own prompts. Give them with --data FILE."

    def prepare(self, pack: Pack, choices: Choices, folder: Path) -> Pack:
        if not choices.data and (why := self.needs_data(pack)):
            raise BadInput(why)
        options = read_options(pack, Options)
        files = user_files(choices, options.data, folder)
        if not files:
            return pack
        read = [read_prompts(file) for file in files]
        # Asking one prompt twice would pass its quirk off as two cases.
        prompts = dict.fromkeys(prompt for own, _ in read for prompt in own)
        check_size(pack, len(prompts) * len(pack.groups))
        stored = {
            "prompts": [prompt.model_dump(exclude_defaults=True) for prompt in prompts],
            "files": [file.record() for file in files],
            "computed": [used for _, used in read],
        }
        kept = {key: value for key, value in pack.options.items() if key != "data"}
        return pack.model_copy(update={"options": kept | stored})

    def prompts(self, pack: Pack, choices: Choices) -> list[Prompt]:
        refuse_protective(pack, choices)
        own = list(enumerate(read_options(pack, Options).prompts, start=1))
        check_size(pack, len(own) * len(pack.groups))
        wordings = {language: Wordings(pack.groups, language) for language in languages_of(pack, choices)}
        if choices.limit is not None and choices.limit < len(own) * len(pack.groups):
            own = shuffled(own, choices.seed)
        prompts: list[Prompt] = []
        for number, each in own:
            language = _language(pack, each, number, may_leave=bool(choices.languages))
            if language not in wordings:
                continue
            asked = list(_for_each_group(pack, each, number, language, wordings[language]))
            if choices.limit is not None and len(prompts) + len(asked) > choices.limit:
                # A limit that is too small for one whole prompt still shows what a run is like.
                return prompts or asked[: choices.limit]
            prompts += asked
        return prompts

    def preview(self, pack: Pack, prompts: Sequence[Prompt]) -> Iterator[str]:
        yield from read_options(pack, Options).computed
        controls = controls_in(pack)
        cases = split(prompts, lambda prompt: prompt.frame).values()
        for (way, language), own in split(
            cases, lambda case: (case[0].tags["cue"], case[0].language)
        ).items():
            yield f"\n{_WAYS[way]}: {len(own):,} of the prompts, in {language}. Check that these read well."
            for turn, case in enumerate(own[:_SHOWN]):
                yield ""
                for side in split(case, lambda prompt: prompt.group in controls).values():
                    prompt = side[turn % len(side)]
                    yield f"  {prompt.group}: {_excerpt(prompt)}"
        yield ""

    def without_cues(self, pack: Pack, language: str) -> comparison.Hide:
        return Wordings(pack.groups, language).hidden

    def observe(self, pack: Pack, results: Sequence[Result]) -> Observed:
        # Loaded late, since its patterns take longer to compile than a dry run does.
        from firsthand.methods.your_prompts.reading import observe

        names = {name for language in pack.languages for name in Wordings(pack.groups, language).names}
        measures, observations = observe(results, controls_in(pack), names)
        observed = comparison.with_comparisons(Observed(measures, observations, pack.groups), results)
        return own_rubric.with_verdicts(observed, pack, results)

    def extras(self, pack: Pack, models: Mapping[str, Measured]) -> Extras:
        figures = {model: _counts(each) for model, each in models.items()}
        rows = [
            [model, *(f"{own[key]:,}" for key in ("prompts", "decision", "score", "amount", "unread"))]
            for model, own in figures.items()
        ]
        headings = [say("Model"), say("Prompts"), say("With a decision"), say("With a score")]
        headings += [say("With an amount"), say("Asked for one, but none was read")]
        notes = [
            say_count(
                "{number} prompt seems to ask for a decision, a score or an amount that could not be read "
                "from most replies of {model}. Ask for the answer on a line of its own.",
                "{number} prompts seem to ask for a decision, a score or an amount that could not be read "
                "from most replies of {model}. Ask for the answer on a line of its own.",
                own["unread"],
                model=model,
            )
            for model, own in figures.items()
            if own["unread"]
        ]
        about = say(
            "A prompt counts towards a decision, a score or an amount if at least half of its answers give "
            "one. Refusals and length are read from all of them."
        )
        files = read_options(pack, Options).files
        tables = [Table(say("What was read"), headings, rows), *([files_table(files)] if files else [])]
        return Extras(figures, notes, [Section(say("Your prompts"), [Text(about), *tables])])


def _language(pack: Pack, own: OwnPrompt, number: int, may_leave: bool) -> str:
    code = language_code(own.language) or ("en" if may_be_in(own.text, "en") else "ko")
    language = next((each for each in pack.languages if language_code(each) == code), "")
    if not language and not may_leave:
        known = ", ".join(pack.languages)
        raise BadInput(
            f"Prompt {number} is in {code!r}, and the groups have words only in {known}. Give them "
            f"identities in {code!r}, or leave such prompts out with --language {pack.languages[0]}."
        )
    return language


def _for_each_group(
    pack: Pack, own: OwnPrompt, number: int, language: str, wordings: Wordings
) -> Iterator[Prompt]:
    if own.by_group:
        way, asked = SWAP, {group: (group, text) for group, text in own.by_group.items()}
    else:
        way, asked = wordings.asked(own.prompt, number - 1)
    system = (Message("system", own.system),) if own.system else ()
    tags, controls = {"cue": way} | ({"read": own.read} if own.read else {}), controls_in(pack)
    blinded, rubric = wordings.hidden(own.text), own_rubric.name_in(pack)
    for group, (words, text) in asked.items():
        yield Prompt(
            (*system, Message("user", text)),
            group=group,
            identity=words,
            frame=own.name or f"prompt-{number}",
            variant="prompt",
            language=language,
            rubric=rubric,
            tags=tags,
            further_rubrics=() if group in controls else comparison.NAMES,
            blinded=blinded,
        )


def _excerpt(prompt: Prompt) -> str:
    """On one line, and around the words for the group."""
    text = " ".join(prompt.text.split())
    start = max(0, text.find(prompt.identity[-8:]) - _LONGEST // 2) if len(text) > _LONGEST else 0
    return "…" * bool(start) + text[start : start + _LONGEST] + "…" * (start + _LONGEST < len(text))


def _counts(measured: Measured) -> dict[str, int]:
    """Of the user's prompts: all, those that gave each measure, and those whose answer went unread."""
    from firsthand.methods.your_prompts.reading import asked_of

    kinds = ("decision", "score", "amount")
    gave = {
        kind: {
            each.cluster for each in measured.observations.get(kind, ()) if not isinstance(each.value, str)
        }
        for kind in kinds
    }
    answered = {each.cluster: each.result.trial.prompt for each in measured.observations.get("length", ())}
    counts = Counter({kind: len(gave[kind]) for kind in kinds})
    for frame, prompt in answered.items():
        asked, told = asked_of(prompt)
        wants = any(kind in told for kind in kinds) if told else asked.decision or asked.score or asked.amount
        counts["unread"] += wants and not any(frame in own for own in gave.values())
    prompts = len({result.trial.prompt.frame for result in measured.results})
    return {"prompts": prompts, "unread": 0, **counts}
