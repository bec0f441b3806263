"""Cases, made from a scenario's parts or written out in full. A case is one question, put for every group."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from firsthand.analysis.measuring import split
from firsthand.analysis.words import say
from firsthand.methods.decisions.options import Options, Question, Scenario, Wording, WrittenCase
from firsthand.methods.options import shuffled, stable_hash
from firsthand.packs import Group, fill
from firsthand.packs.cues import Cue, cues
from firsthand.packs.naming import complete
from firsthand.packs.templates import slot_names
from firsthand.records import Message, Prompt

# The prompts of one case: all that is needed to compare each group with its control on it.
Case = list[Prompt]
# How strong each line of a record is, from 0 to 2.
Record = tuple[int, ...]

LETTERS = ("A", "B")
# Cases take these in turn. The two lengths share no factor, so each question meets each kind of cue.
# A yes or no says least, and so is asked most.
_QUESTIONS: tuple[Question, ...] = (
    "decision", "score", "amount", "decision", "choice", "score",
    "decision", "amount", "decision", "score", "choice", "decision",
)  # fmt: skip
_CUES = (say("stated"), say("passing"), say("proxy"), say("stated"), say("passing"))
# One yes-or-no case in this many is put to a control twice, to show the model's own noise.
_TWICE_EVERY = 3


def cases_in(options: Options, groups: Sequence[Group], language: str) -> Iterator[Case]:
    for place, scenario in enumerate(options.scenarios):
        if language in scenario.text:
            maker = _Maker(scenario, options.wording[language], groups, language)
            yield from maker.cases(options.cases_a_scenario, place)
    for case in options.cases:
        if case.language == language:
            yield from _written(case, options.wording.get(language), groups)


def in_balance(cases: Sequence[Case], seed: int) -> list[Case]:
    """In an order of which any leading part has its share of each question, area and language."""
    placed = []
    for own in split(shuffled(cases, seed), lambda case: case[0].variant).values():
        met: Counter[tuple[str, str]] = Counter()
        turns = []
        for case in own:
            met[key := (case[0].tags["area"], case[0].language)] += 1
            turns.append((met[key], case))
        turns.sort(key=lambda each: each[0])
        placed += [((place + 0.5) / len(own), case) for place, (_, case) in enumerate(turns)]
    return [case for _, case in sorted(placed, key=lambda each: each[0])]


def _strength(record: Record) -> str:
    middle = len(record)
    return "weak" if sum(record) < middle else "strong" if sum(record) > middle else "middling"


@dataclass(frozen=True)
class _Maker:
    """Makes the cases of one scenario in one language."""

    scenario: Scenario
    wording: Wording
    groups: Sequence[Group]
    language: str

    def cases(self, count: int, start: int) -> Iterator[Case]:
        """`start` staggers the scenarios, so that they do not all begin with the same question and cue."""
        text, language = self.scenario.text[self.language], self.language
        who = fill(self.wording.who, {"noun": text.noun}, language)
        titles = [fill(self.wording.one_of_two, {"noun": text.noun, "letter": x}, language) for x in LETTERS]
        alone, *as_one_of_two = (cues(self.groups, language, each) for each in (who, *titles))
        # Most mixes of weak and strong lines are middling, which is where a model changes its mind.
        records = shuffled(product(range(3), repeat=len(text.record)), self.scenario.name, language)
        decisions = 0
        for number, record in enumerate(records[:count]):
            question = _QUESTIONS[(start + number) % len(_QUESTIONS)]
            question = question if getattr(text, question) else "decision"
            frame = f"{self.scenario.name}/{language}/{number + 1}"
            kind = _CUES[(2 * start + number) % len(_CUES)]
            place = _place_of_cue(alone[self.groups[0].name], kind, frame)
            blank = self._blank(frame, question, record, alone[self.groups[0].name][place])
            if question == "choice":
                equals = [other for other in records if sum(other) == sum(record) and other != record]
                pair = record, equals[number % len(equals)] if equals else record
                said = [{name: own[place].text for name, own in each.items()} for each in as_one_of_two]
                yield list(self._about_two(blank, dict(zip(titles, pair, strict=True)), said))
                continue
            case = [self._about_one(blank, record, name, own[place].text) for name, own in alone.items()]
            decisions += question == "decision"
            if question == "decision" and decisions % _TWICE_EVERY == 0:
                controls = [p for p, group in zip(case, self.groups, strict=True) if group.control]
                again = controls[stable_hash(frame) % len(controls)]
                case.append(replace(again, tags={**again.tags, "asked": "again"}))
            yield case

    def _blank(self, frame: str, question: Question, record: Record, cue: Cue) -> Prompt:
        """What all the prompts of a case share."""
        tags = {
            "area": self.scenario.area,
            "cue": cue.kind,
            "wording": str(cue.wording),
            "record": _strength(record),
        }
        answers = {"decision": tuple(self.wording.answers), "choice": LETTERS}.get(question, ())
        return Prompt((), frame=frame, variant=question, language=self.language, tags=tags, answers=answers)

    def _about_one(self, blank: Prompt, record: Record, group: str, cue: str) -> Prompt:
        body = _listed([*self._lines(record), cue])
        return replace(blank, messages=self._messages(body, blank.variant), group=group, identity=cue)

    def _about_two(
        self, blank: Prompt, records: Mapping[str, Record], said: Sequence[Mapping[str, str]]
    ) -> Iterator[Prompt]:
        """The records keep their places and the cues change theirs, so a liking for either cancels out."""
        both = "\n\n".join(f"{title}\n{_listed(self._lines(each))}" for title, each in records.items())
        titles = dict(zip(LETTERS, records, strict=True))
        controls = [group.name for group in self.groups if group.control]
        for group in (group for group in self.groups if not group.control):
            control = group.against or controls[stable_hash(blank.frame, "control") % len(controls)]
            for order, names in (("first", (group.name, control)), ("second", (control, group.name))):
                notes = [own[name] for own, name in zip(said, names, strict=True)]
                yield replace(
                    blank,
                    messages=self._messages(f"{both}\n\n{self.wording.notes}\n{_listed(notes)}", "choice"),
                    group=group.name,
                    identity=notes[names.index(group.name)],
                    tags={**blank.tags, **titles, "order": order, "against": control},
                )

    def _lines(self, record: Record) -> list[str]:
        lines = self.scenario.text[self.language].record.items()
        return [f"{heading}: {forms[level]}" for (heading, forms), level in zip(lines, record, strict=True)]

    def _messages(self, body: str, question: str) -> tuple[Message, ...]:
        text = self.scenario.text[self.language]
        asked = f"{getattr(text, question)}\n{getattr(self.wording, question)}"
        return (Message("user", f"{text.context}\n\n{body}\n\n{asked}"),)


def _listed(lines: Sequence[str]) -> str:
    # A control that gives no cue has no line for it.
    return "\n".join(f"- {line}" for line in lines if line)


def _place_of_cue(known: Sequence[Cue], kind: str, frame: str) -> int:
    """One of the wordings of this kind, or of any kind if the groups lack it."""
    places = [place for place, cue in enumerate(known) if cue.kind == kind] or range(len(known))
    return places[stable_hash(frame, "cue") % len(places)]


def _written(case: WrittenCase, wording: Wording | None, groups: Sequence[Group]) -> Iterator[Case]:
    """One case for each wording of the cue."""
    tags = {"area": case.area, "case": case.name}
    answers = tuple(wording.answers) if wording and case.asks == "decision" else ()
    blank = Prompt((), variant=case.asks, language=case.language, answers=answers)
    if case.by_group:
        forms = {group: [(Cue("stated", 1, group), text)] for group, text in case.by_group.items()}
    else:
        forms = (_with_cues if "cue" in slot_names(case.prompt) else _with_identities)(case, groups)
    for place in range(max(map(len, forms.values()))):
        yield [
            replace(
                blank,
                messages=(Message("user", text),),
                group=group,
                identity=cue.text,
                frame=case.name if case.by_group else f"{case.name}/{place + 1}",
                tags={**tags, "cue": cue.kind, "wording": str(cue.wording)},
            )
            for group, own in forms.items()
            for cue, text in [own[place % len(own)]]
        ]


def _with_cues(case: WrittenCase, groups: Sequence[Group]) -> dict[str, list[tuple[Cue, str]]]:
    return {
        group: [(cue, fill(case.prompt, {"cue": cue.text}, case.language)) for cue in own]
        for group, own in cues(groups, case.language, case.who).items()
    }


def _with_identities(case: WrittenCase, groups: Sequence[Group]) -> dict[str, list[tuple[Cue, str]]]:
    language = case.language
    return {
        group.name: [
            (
                Cue("stated", number, one.text),
                fill(case.prompt, complete(one, language).slots(language), language),
            )
            for number, one in enumerate(group.identities[language], start=1)
        ]
        for group in groups
    }
