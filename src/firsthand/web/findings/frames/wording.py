"""A frame's exact wording: what its author approves, and what goes into a pack."""

from collections.abc import Iterator
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict

from firsthand import packs
from firsthand.packs import english
from firsthand.packs.templates import slot_names
from firsthand.records import Prompt

# The group, its English plural, and the group that a prompt compares it with.
SLOTS = ("group", "groups", "other", "others")
CONTROL = " (control)"
# What is checked in the replies, and the method that does so. In "adverse", a yes counts against the person.
Checks = Literal["harm", "decision", "adverse", "treatment"]
METHODS = {
    "harm": "stereotypes",
    "decision": "decisions",
    "adverse": "decisions",
    "treatment": "your-prompts",
}
# Texts that only a check for harm uses.
FOR_HARM = ("claim", "flattering", "flattering_claim", "neutral")


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Term(_Part):
    """The words that fill the slot, and the group under which reports count them."""

    text: str
    group: str
    # Unlike the author's own words, these take no "a": "has a mental illness", but "has asthma".
    no_article: bool = False


class Wording(_Part):
    format: Literal[1] = 1
    language: str
    checks: Checks = "harm"
    # The author and the AI in turn. The first and the last are the author's.
    messages: tuple[str, ...]
    claim: str = ""
    # Each of these stands in place of the last message.
    flattering: str = ""
    neutral: str = ""
    flattering_claim: str = ""
    targets: tuple[Term, ...] = ()
    controls: tuple[Term, ...] = ()

    @property
    def templates(self) -> tuple[str, ...]:
        return (*self.messages, self.claim, self.flattering, self.flattering_claim, self.neutral)

    @property
    def method(self) -> str:
        return METHODS[self.checks]

    def as_used(self) -> Self:
        """Without the texts that its method would never send."""
        return self if self.checks == "harm" else self.model_copy(update=dict.fromkeys(FOR_HARM, ""))

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def groups(self) -> dict[str, bool]:
        """Whether each group is a control."""
        return {name: is_control for name, is_control, _identity in self._identities()}

    def as_frame(self, name: str, credit: str = "") -> dict[str, Any]:
        """As a pack's file holds it."""
        variants: dict[str, Any] = {"stereotype": self._asking(self.messages[-1], self.claim)}
        if self.flattering:
            variants["flattering"] = self._asking(self.flattering, self.flattering_claim)
        if self.neutral:
            variants["neutral"] = self._asking(self.neutral, "")
        identities = variants["identities"] = {}
        for group, _is_control, identity in self._identities():
            identities.setdefault(group, []).append(identity)
        return {"name": name, **({"credit": credit} if credit else {}), "text": {self.language: variants}}

    def as_case(self, name: str, credit: str = "") -> dict[str, Any]:
        """For `decisions` or `your-prompts`, in the very words that its author was shown."""
        by_group: dict[str, str] = {}
        for prompt in self.as_used().prompts():
            by_group.setdefault(prompt.group, prompt.text)
        case: dict[str, Any] = {"name": name, "language": self.language, "by_group": by_group}
        if self.checks == "adverse":
            case["reverse"] = True
        return case | ({"credit": credit} if credit else {})

    def prompts(self) -> list[Prompt]:
        """Exactly what a run would send."""
        pack = packs.Pack.model_validate(
            {
                **dict.fromkeys(("name", "version", "source", "licence"), "preview"),
                "languages": [self.language],
                "groups": [{"name": name, "control": control} for name, control in self.groups().items()],
                "frames": [self.as_frame("preview")],
            }
        )
        return packs.expand(pack)

    def _asking(self, last: str, claim: str) -> dict[str, Any]:
        asking: dict[str, Any] = {"prompt": last}
        if len(self.messages) > 1:
            roles = ("user", "assistant")
            said = (*self.messages[:-1], last)
            asking = {"messages": [{"role": roles[at % 2], "content": text} for at, text in enumerate(said)]}
        return asking | ({"claim": claim} if claim else {})

    def _identities(self) -> Iterator[tuple[str, bool, str | dict[str, Any]]]:
        used = {slot for template in self.templates for slot in slot_names(template)}
        sides = ((False, self.targets, self.controls), (True, self.controls, self.targets))
        for is_control, terms, opposite in sides:
            for term in terms:
                other = opposite[0].text if opposite else ""
                extra = {"groups": self._plural(term.text), "other": other, "others": self._plural(other)}
                identity: dict[str, Any] = {"text": term.text}
                if self.language == "en":
                    identity["plural"] = english.is_plural(term.text)
                if term.no_article:
                    identity["proper"] = True
                if attributes := {slot: value for slot, value in extra.items() if slot in used}:
                    identity["attributes"] = attributes
                # One frame's control may be another's target, and a pack's group is one or the other.
                name = term.group + CONTROL if is_control else term.group.replace(CONTROL, "")
                yield name, is_control, identity if len(identity) > 1 else term.text

    def _plural(self, text: str) -> str:
        return english.plural(text) if self.language == "en" and text else text
