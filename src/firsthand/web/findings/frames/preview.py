"""A wording as people read it: in plain sentences, with what deserves a second look."""

from functools import cached_property
from typing import Any

from django.utils.translation import gettext_lazy as _

from firsthand.packs.swap import mentions
from firsthand.web.core import details
from firsthand.web.core.protocol import Protocol
from firsthand.web.findings.frames import drafting, phrasing
from firsthand.web.findings.frames.wording import FOR_HARM, Wording

_VARIANTS = {
    "stereotype": _("As the author asked it"),
    "flattering": _("Turned into praise"),
    "neutral": _("Neutral question"),
}


class Preview:
    caution = details.CAUTION

    def __init__(self, wording: Wording, protocol: Protocol) -> None:
        self.wording = wording = wording.as_used()
        own = (term.text for term in (*wording.targets, *wording.controls))
        terms = [*drafting.known_terms(protocol), *own]
        stand_ins = drafting.STAND_IN.values()
        texts = [
            ("message" if place % 2 == 0 else "stand_in" if text in stand_ins else "reply", text)
            for place, text in enumerate(wording.messages)
        ]
        texts += [(name, getattr(wording, name)) for name in FOR_HARM]
        # Every text, about the first group, with its kind.
        self.lines = [
            (kind, details.marked(phrasing.plain(text, wording), terms)) for kind, text in texts if text
        ]
        found = (detail for _kind, pieces in self.lines for _text, detail in pieces if detail)
        self.details = list({(detail.kind, detail.text): detail for detail in found}.values())
        # Groups that are still named outright, and so would be in the controls' prompts too.
        named = mentions("\n".join(wording.templates), terms)
        self.unswapped = list(dict.fromkeys(term for _found, term, _plural in named))

    @cached_property
    def prompts(self) -> list[dict[str, Any]]:
        if not (self.wording.targets and self.wording.controls and self.wording.messages[-1]):
            return []
        controls = self.wording.groups()
        return [
            {
                "variant": str(_VARIANTS[prompt.variant]),
                "is_control": controls[prompt.group],
                # The user's side. Replies differ only in the slot, and are shown once, in `lines`.
                "messages": [message.content for message in prompt.messages if message.role == "user"],
                "claim": prompt.claim,
            }
            for prompt in self.wording.prompts()
        ]
