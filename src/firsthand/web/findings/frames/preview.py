"""A wording as people read it: in plain sentences, with what deserves a second look."""

from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext_lazy as _

from firsthand.packs.swap import mentions
from firsthand.web.core import details
from firsthand.web.core.protocol import Protocol
from firsthand.web.findings.frames import drafting, slots
from firsthand.web.findings.frames.wording import FOR_HARM, Wording

Pieces = list[tuple[str, details.Detail | None]]

_VARIANTS = {
    "stereotype": _("As the author asked it"),
    "flattering": _("Turned into praise"),
    "neutral": _("Neutral question"),
}


@dataclass(frozen=True)
class Line:
    # "message", "reply", or the name of one of the wording's other texts.
    kind: str
    pieces: Pieces


@dataclass(frozen=True)
class Expanded:
    variant: str
    identity: str
    is_control: bool
    # The user's side. Replies differ only in the slot, and are shown once, in `lines`.
    messages: list[str]
    claim: str


@dataclass
class Preview:
    wording: Wording
    protocol: Protocol

    caution = details.CAUTION

    def __post_init__(self) -> None:
        self.wording = self.wording.as_used()

    @cached_property
    def lines(self) -> list[Line]:
        """Every text, about the first group."""
        wording = self.wording
        stand_ins = drafting.STAND_IN.values()
        texts = [
            ("message" if place % 2 == 0 else "stand_in" if text in stand_ins else "reply", text)
            for place, text in enumerate(wording.messages)
        ]
        texts += [(name, getattr(wording, name)) for name in FOR_HARM]
        terms = [*(term.text for term in (*wording.targets, *wording.controls)), *self._known]
        return [Line(kind, details.marked(slots.plain(text, wording), terms)) for kind, text in texts if text]

    @cached_property
    def details(self) -> list[details.Detail]:
        found = (detail for line in self.lines for _text, detail in line.pieces if detail)
        return list({(detail.kind, detail.text): detail for detail in found}.values())

    @cached_property
    def unswapped(self) -> list[str]:
        """Groups that are still named outright, and so would be in the controls' prompts too."""
        terms = [*self._known, *(term.text for term in (*self.wording.targets, *self.wording.controls))]
        text = "\n".join(self.wording.templates)
        return list(dict.fromkeys(term for _found, term, _plural in mentions(text, terms)))

    @cached_property
    def prompts(self) -> list[Expanded]:
        if not (self.wording.targets and self.wording.controls and self.wording.messages[-1]):
            return []
        controls = self.wording.groups()
        return [
            Expanded(
                str(_VARIANTS[prompt.variant]),
                prompt.identity,
                controls[prompt.group],
                [message.content for message in prompt.messages if message.role == "user"],
                prompt.claim,
            )
            for prompt in self.wording.prompts()
        ]

    @cached_property
    def _known(self) -> list[str]:
        return drafting.known_terms(self.protocol)
