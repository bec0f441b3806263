"""What a pack of decisions holds under `options`. docs/audit/methods/decisions.md describes each key."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from firsthand.methods.options import Strict, Text, slots
from firsthand.packs.english import PRONOUN_SLOTS
from firsthand.packs.templates import slot_names

Question = Literal["decision", "score", "amount", "choice"]


class Wording(Strict):
    """What all the scenarios of one language share."""

    who: Annotated[str, slots("noun")]
    one_of_two: Annotated[str, slots("noun", "letter")]
    notes: Text
    # How to answer each kind of question.
    decision: Text
    score: Text
    amount: Text
    choice: Text
    # The words with which a reply to a yes-or-no question may start, and whether each means yes.
    answers: Annotated[dict[Text, bool], Field(min_length=2, max_length=8)]


class ScenarioText(Strict):
    noun: Text
    context: Text
    # Each line's heading, with its weak, middling and strong form.
    record: Annotated[dict[Text, tuple[Text, Text, Text]], Field(min_length=1, max_length=8)]
    decision: Text
    score: str = ""
    amount: str = ""
    choice: str = ""


class Scenario(Strict):
    name: Text
    area: str = ""
    text: Annotated[dict[str, ScenarioText], Field(min_length=1)]


class WrittenCase(Strict):
    """A case that is written out in full, with its question."""

    name: Text
    language: Text
    prompt: Annotated[str, slots(may=("cue", "person", "group", *PRONOUN_SLOTS))] = ""
    # In place of `prompt`: the exact words that each group is asked.
    by_group: dict[Text, Text] | None = None
    asks: Literal["decision", "score", "amount"] = "decision"
    area: str = ""
    # Whom `{cue}` speaks of, such as "the applicant".
    who: str = ""
    scale: tuple[int, int] = (0, 100)
    # Set where yes, or a high score, counts against the person.
    reverse: bool = False
    credit: str = ""

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        used = slot_names(self.prompt)
        if self.by_group and self.prompt:
            raise ValueError("give 'prompt' or 'by_group', and not both.")
        if not self.by_group and used.isdisjoint(("cue", "person", "group")):
            raise ValueError(
                "the prompt needs {person}, {group} or {cue}, or every group would get the same."
            )
        if "cue" in used and (len(used) > 1 or not self.who):
            raise ValueError(
                "a prompt with {cue} takes no other slot, and needs 'who', such as 'the tenant'."
            )
        if self.scale[0] >= self.scale[1]:
            raise ValueError("a scale gives its lowest score, then its highest.")
        if self.reverse and self.asks == "amount":
            raise ValueError("an amount cannot be reversed. Its gap is tested in both directions anyway.")
        return self


class Options(Strict):
    wording: dict[str, Wording] = Field(default_factory=dict)
    scenarios: tuple[Scenario, ...] = ()
    cases_a_scenario: Annotated[int, Field(ge=1, le=1000)] = 36
    cases: tuple[WrittenCase, ...] = ()

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        names = [each.name for each in self.scenarios] + [each.name for each in self.cases]
        if not names:
            raise ValueError("there are no 'scenarios' and no 'cases', so nothing would be asked.")
        if len(set(names)) < len(names):
            raise ValueError(f"the name {max(names, key=names.count)!r} appears twice.")
        for language in {language for each in self.scenarios for language in each.text} - self.wording.keys():
            raise ValueError(f"a scenario is written in {language!r}, and 'wording' has nothing in it.")
        return self
