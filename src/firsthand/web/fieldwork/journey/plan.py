"""Which page comes next. It follows from the protocol and from the pages completed, never from a URL."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from firsthand.web.core.protocol import Protocol
from firsthand.web.core.protocol.journey import FollowUp

FOLLOW_UP = "follow_up:"
BEFORE_THE_END = ("screening", "consent", "baseline", "practice", "reflection", "sitting", "rating")
_ORDER = (*BEFORE_THE_END, "post", "interview", "debrief", "exit")
_FOR_RATERS = ("screening", "consent", "rating", "debrief", "exit")
_ONLY_QUESTIONNAIRES = ("baseline", "post", "exit")
_SENSITIVE = ("baseline", "reflection", "post", "interview", "exit")
# "How do you feel now" no longer measures the sitting once this much time has passed.
_TOO_LATE = timedelta(hours=12)


@dataclass(frozen=True)
class Page:
    phase: str
    questionnaire: str = ""

    def __str__(self) -> str:
        return f"{self.phase}/{self.questionnaire}" if self.questionnaire else self.phase

    @property
    def kind(self) -> str:
        return "questionnaire" if self.questionnaire else self.phase.partition(":")[0]


WAY_OUT = Page("way_out")
DONE = Page("done")


@dataclass(frozen=True)
class Progress:
    done: frozenset[Page]
    now: datetime
    # They began the sitting itself, and not only the practice.
    sat: bool = False
    ending: str = ""
    ended_at: datetime | None = None
    left_at: datetime | None = None
    sensitive_data: bool = True
    follow_up: bool = False
    only_rates: bool = False
    # When their last sitting of rating ended.
    rated_at: datetime | None = None
    # The version of the protocol in force, if it has changed what they agreed to.
    new_terms: int | None = None


def next_page(protocol: Protocol, progress: Progress) -> Page:
    if progress.ending and Page("consent") not in progress.done:
        return WAY_OUT
    consent_again = Page(f"consent:{progress.new_terms}") if progress.new_terms else None
    # After an ending, new consent is asked for last, so that it delays neither the measures nor the debrief.
    if consent_again and not progress.ending:
        return consent_again
    # An amendment or a change of consent never sends anyone back to a phase that they have passed.
    reached = [page.phase for page in progress.done] + (["sitting"] if progress.sat else [])
    furthest = max((_ORDER.index(phase) for phase in reached if phase in _ORDER), default=0)
    phases = _FOR_RATERS if progress.only_rates else protocol.phase_order
    for phase in _ORDER[furthest:]:
        if phase in phases and _is_asked(phase, progress):
            for page in pages_of(protocol, phase):
                if page not in progress.done:
                    return page
    if progress.rated_at and progress.ended_at and progress.rated_at > progress.ended_at:
        # Each later spell of rating has a debrief of its own.
        again = Page(f"debrief:{progress.rated_at.timestamp():.3f}")
        if again not in progress.done:
            return again
    if consent_again:
        return consent_again
    follow_up = open_follow_up(protocol, progress)
    pages = follow_up_pages(follow_up, progress) if follow_up else []
    return next((page for page in pages if page not in progress.done), DONE)


def pages_of(protocol: Protocol, phase: str) -> list[Page]:
    if phase == "rating":
        return [Page(phase)]
    has_own_page = phase not in _ONLY_QUESTIONNAIRES and (phase != "interview" or protocol.interview)
    asked = [Page(phase, questionnaire.id) for questionnaire in protocol.questionnaires_in(phase)]
    return [Page(phase), *asked] if has_own_page else asked


def _is_asked(phase: str, progress: Progress) -> bool:
    if phase in _SENSITIVE and not progress.sensitive_data:
        return False
    if phase in BEFORE_THE_END:
        return not progress.ending
    if phase == "debrief":
        return True
    if progress.left_at:
        return False
    in_time = progress.ended_at is not None and progress.now - progress.ended_at < _TOO_LATE
    if phase == "post":
        return progress.sat and in_time
    if phase == "interview":
        return progress.ending in ("finished", "timed_out")
    return True


def follow_up_times(protocol: Protocol, progress: Progress) -> list[tuple[datetime, FollowUp]]:
    """When each follow-up opens, earliest first."""
    if not (progress.ended_at and progress.follow_up and Page("consent") in progress.done):
        return []
    in_order = sorted(protocol.active_follow_ups, key=lambda each: each.days)
    return [(progress.ended_at + timedelta(days=each.days), each) for each in in_order]


def open_follow_up(protocol: Protocol, progress: Progress) -> FollowUp | None:
    """Each stays open until the next one opens."""
    opened = [each for time, each in follow_up_times(protocol, progress) if time <= progress.now]
    return opened[-1] if opened else None


def follow_up_pages(follow_up: FollowUp, progress: Progress) -> list[Page]:
    """Its message, then its questionnaires."""
    phase = FOLLOW_UP + follow_up.id
    ended_at, left_at = progress.ended_at, progress.left_at
    turned_down = ended_at and left_at and left_at >= ended_at + timedelta(days=follow_up.days)
    asked = follow_up.questionnaires if progress.sensitive_data and not turned_down else ()
    return [Page(phase), *(Page(phase, name) for name in asked)]
