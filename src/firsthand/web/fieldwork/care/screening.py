"""Running the crisis screen on what people write. Every text passes through here.

`read` takes CPU, so call it before taking any lock. `act` then alerts or withholds, in the transaction that
stores the words. Call both before any refusal, so that words of crisis count even from a stale page.
"""

import time
from dataclasses import dataclass
from typing import Any, Literal

from django.http import HttpResponse
from django.shortcuts import redirect

from firsthand.errors import FirsthandError
from firsthand.judges.crisis import Level, load_screen
from firsthand.web.core.forms import clean_text
from firsthand.web.fieldwork.care import alerts, flags, gate
from firsthand.web.fieldwork.care.flags import Source, State
from firsthand.web.fieldwork.care.models import Cause
from firsthand.web.studies.models import Participant

# The limit of most forms. One that stores a longer text must say so.
LONGEST = 4000
# Loading may wait for the network, so one failure stands for this long.
_RETRY_SECONDS = 60
_failure: tuple[float, str] = (0, "")

# "unread" is what a text gets while the screen cannot load. It waits for a facilitator like a doubtful one.
Finding = Level | Literal["unread"]


@dataclass(frozen=True)
class Screened:
    """What the screen found. It is truthy unless every text was cleared."""

    source: Source
    found: dict[str, Finding]

    def __bool__(self) -> bool:
        return bool(self.found)

    @property
    def is_likely(self) -> bool:
        return "likely" in self.found.values()

    @property
    def is_unread(self) -> bool:
        return "unread" in self.found.values()

    def then(self, response: HttpResponse) -> HttpResponse:
        """Where the writer goes next. A form that is shown again keeps their text, and asks how they are."""
        return redirect("care:support") if self.is_likely and response.status_code == 302 else response


def fault() -> str:
    """Why the screen cannot load, or "" if it is loaded."""
    global _failure
    if time.monotonic() < _failure[0]:
        return _failure[1]
    try:
        load_screen()
        _failure = (0, "")
    except FirsthandError as error:
        _failure = (time.monotonic() + _RETRY_SECONDS, str(error))
        return str(error)
    return ""


def last_fault() -> str:
    """The same without trying again, for pages that must not wait."""
    return _failure[1]


def read(source: Source, *texts: str, longest: int = LONGEST) -> Screened:
    """Screen texts, with no lock held. Of one over `longest`, due to be refused, only the ends are read."""
    found: dict[str, Finding] = {}
    for text in filter(None, {clean_text(text).strip() for text in texts}):
        if len(text) > longest:
            text = f"{text[: longest // 2]}\n{text[-longest // 2 :]}"
        level: Finding = "unread" if fault() else load_screen().level(text)
        if level != "none":
            found[text] = level
    return Screened(source, found)


def act(visit: gate.Visit, heard: Screened, *, stored: bool = True, **facts: Any) -> None:
    """Alert or ask, and keep the words from others. `stored` is False if they go nowhere.

    `facts` say where the words are. One that `is_draft` is still being typed, and raises no alert.
    """
    writer, is_draft = visit.participant, facts.get("is_draft", False)
    if heard.is_likely and not is_draft:
        alerts.raise_alert(visit, Cause.CRISIS)
    # No copy of talk or of a complaint is kept: staff read the first anyway, and must not see the second.
    keeps_words = stored and heard.source not in (Source.TALK, Source.COMPLAINT)
    for text, level in heard.found.items():
        asks = level != "unread"
        visit.has_flags = True
        if keeps_words:
            state = State.PRIVATE if writer.is_preview else State.WAITING
            known = {"source": heard.source, "level": level, "asks": asks, "state": state, **facts}
            flags.add(writer.study, writer, text, **known)
        elif asks and heard.source != Source.TALK:
            flags.add(writer.study, writer, "", source="", level=level, asks=True, state=State.PRIVATE)


def hear(
    participant: Participant, source: Source, *texts: str, longest: int = LONGEST, **facts: Any
) -> Screened:
    """`read` and then `act`, for a view that holds no lock and has yet to store the words."""
    if heard := read(source, *texts, longest=longest):
        with gate.visit(participant) as visit:
            act(visit, heard, **facts)
    return heard
