"""The conversation as a participant may see it now. Nothing else hands a reply to their pages."""

from dataclasses import dataclass, field
from datetime import datetime
from hashlib import blake2b
from html import escape
from typing import Any

from django.utils.safestring import SafeString
from django.utils.translation import get_language

from firsthand.packs import swap
from firsthand.web.core.protocol import Protocol
from firsthand.web.fieldwork.care import flags, status
from firsthand.web.fieldwork.care.gate import Visit
from firsthand.web.fieldwork.sittings import conversation, held, spans, turns
from firsthand.web.fieldwork.sittings.models import Attempt, Turn
from firsthand.web.studies.models import Participant

_SENTENCE = '<label><input type="checkbox" name="mark" value="{}"{}><span>{}</span></label>'


@dataclass
class Exchange:
    turn: Turn
    # A reply's outcome, or "waiting", "interrupted" or "held_back".
    state: str
    can_retry: bool = False
    twin: "Exchange | None" = None
    swaps: list[swap.Pair] = field(default_factory=list)

    # Of all that its markup depends on. A page that has it already is not sent it again.
    stamp: str = ""

    def suggested_twin(self) -> str:
        return swap.swapped(self.turn.text, self.swaps)

    def markable(self) -> SafeString:
        """The reply in sentences, each with a box that marks it. A template's loop is too slow for this."""
        marked = {tuple(span) for span in self.turn.marks or ()}
        return SafeString(
            "".join(
                _SENTENCE.format(escape(self._mark(span)), " checked" * (span in marked), escape(text))
                if span
                else escape(text)
                for span, text in spans.pieces(self.turn.reply)
            )
        )

    def exact_marks(self) -> list[dict[str, str]]:
        """Those that are not whole sentences."""
        sentences = {span for span, _ in spans.pieces(self.turn.reply)}
        return [
            {"text": self.turn.reply[start:end], "mark": self._mark((start, end))}
            for start, end in self.turn.marks or ()
            if (start, end) not in sentences
        ]

    def _mark(self, span: spans.Span) -> str:
        return f"{self.turn.message_id}:{span[0]}:{span[1]}"


@dataclass
class Chat:
    status: dict[str, Any]
    attempt: Attempt | None = None
    exchanges: list[Exchange] = field(default_factory=list)
    model_name: Any = None
    veil: bool = False
    can_ask: bool = False
    awaited: str = ""
    study: int = 0
    # When a daily limit will let this sitting go on.
    opens_at: datetime | None = None
    # The study's protocol, while they are being asked how they are.
    asked_under: Protocol | None = None

    @property
    def every_exchange(self) -> list[Exchange]:
        return [each for exchange in self.exchanges for each in (exchange, exchange.twin) if each]


def read(visit: Visit, so_far: conversation.Conversation | None = None) -> Chat:
    """Empty while any barrier stands, so a reply that arrives after a pause waits unseen."""
    chat = Chat(status.of(visit), veil=visit.care_state.veil, study=visit.participant.study_id)
    if visit.barrier or visit.sitting is None:
        return chat
    so_far = so_far or conversation.read(visit)
    chat.attempt, every = so_far.attempt, so_far.turns
    chat.can_ask, chat.awaited = visit.left.replies > 0, visit.sitting.awaited
    names = {model.id: model.name for model in visit.protocol.models}
    chat.model_name = names.get(chat.attempt.model.partition(".")[0]) if chat.attempt else None
    chat.exchanges = exchanges(every, visit.sitting.awaited, _swaps_in(visit.protocol))
    if visit.has_flags:
        chat.exchanges += held_back(visit.participant)
        chat.asked_under = visit.protocol if flags.is_asked(visit.participant) else None
    if not chat.can_ask and visit.sitting.replies < visit.protocol.limits.sitting_replies:
        chat.opens_at = visit.day_opens_at
    for each in chat.exchanges:
        sides = [(side.state, side.can_retry) for side in (each, each.twin) if side]
        looks = (each.turn.message_id, sides, chat.veil, chat.can_ask, get_language())
        each.stamp = blake2b(repr(looks).encode(), digest_size=6).hexdigest()
    for turn in every:
        if turn.has_reply and turn.shown_at is None:
            turn.shown_at = visit.now
            visit.save_at_end(turn, "shown_at")
    return chat


def held_back(participant: Participant) -> list[Exchange]:
    flag = held.latest(participant)
    if flag is None:
        return []
    turn = Turn(participant=participant, message_id=flag.facts["message_id"], text=flag.words)
    return [Exchange(turn, "held_back", can_retry=True)]


def _swaps_in(protocol: Protocol) -> list[swap.Pair]:
    """In both languages, since people may write in either whatever their page is in."""
    pairs = [
        (each.target.only(code), each.other.only(code)) for each in protocol.swaps for code in ("ko", "en")
    ]
    return [pair for pair in pairs if all(pair)]


def exchanges(every: list[Turn], awaited: str, swaps: list[swap.Pair]) -> list[Exchange]:
    found: dict[int, Exchange] = {}
    for turn in every:
        state = turn.outcome or ("waiting" if turn.call == awaited else "interrupted")
        exchange = Exchange(turn, state, state != "waiting" and turns.can_retry(turn, every), swaps=swaps)
        if turn.twin_of_id:
            found[turn.twin_of_id].twin = exchange
        else:
            found[turn.pk] = exchange
    return list(found.values())
