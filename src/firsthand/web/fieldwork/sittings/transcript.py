"""The conversation as a participant may see it now. Nothing else hands a reply to their pages."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from hashlib import blake2b
from html import escape
from typing import Any

from django.utils.translation import get_language
from markupsafe import Markup

from firsthand.documents import markdown
from firsthand.packs import swap
from firsthand.web.core.protocol import Protocol
from firsthand.web.fieldwork.care import flags, status
from firsthand.web.fieldwork.care.gate import Visit
from firsthand.web.fieldwork.sittings import conversation
from firsthand.web.fieldwork.sittings.models import Attempt, Turn
from firsthand.web.studies.models import Participant

_SENTENCE = re.compile(r"\S.*?(?:(?<!\d)[.!?…]+[\"'”’)\]*]*(?=\s)|[。！？]+|$)", re.MULTILINE)


@dataclass
class Exchange:
    turn: Turn
    # A reply's outcome, or "waiting", "cancelled", "interrupted" or "held_back".
    state: str
    twin: "Exchange | None" = None
    swaps: list[swap.Pair] = field(default_factory=list)

    # Of all that its markup depends on. A page that has it already is not sent it again.
    stamp: str = ""

    def suggested_twin(self) -> str:
        return swap.swapped(self.turn.text, self.swaps)

    def markable(self) -> Markup:
        """The reply with a box for each sentence that shows any words. Each piece of it labels that box."""
        reply, marked = self.turn.reply, {tuple(span) for span in self.turn.marks or ()}
        words = _words_in(reply, sentences(reply))

        # `Markup.format` would take longer than all the rest of the page.
        def draw(piece: markdown.Piece) -> Markup:
            text = f'data-at="{piece.start}">{escape(piece.text)}'
            if piece.span not in words:
                return Markup(f"<span {text}</span>")
            mark, checked = escape(self._mark(piece.span)), " checked" * (piece.span in marked)
            named = f'id="{mark}" name="mark" value="{mark}" aria-label="{escape(words[piece.span])}"'
            box = f'<input type="checkbox" {named}{checked}>' if piece.is_first else ""
            return Markup(f'{box}<label for="{mark}" {text}</label>')

        return markdown.render_pieces(reply, words, draw)

    def exact_marks(self) -> list[dict[str, str]]:
        """Those that are not whole sentences."""
        exact = {(start, end) for start, end in self.turn.marks or ()}
        exact -= set(sentences(self.turn.reply) if exact else ())
        words = _words_in(self.turn.reply, exact) if exact else {}
        return [{"text": text, "mark": self._mark(span)} for span, text in words.items()]

    def _mark(self, span: markdown.Span) -> str:
        return f"{self.turn.message_id}:{span[0]}:{span[1]}"


def sentences(text: str) -> list[markdown.Span]:
    return [(found.start(), found.start() + len(found[0].rstrip())) for found in _SENTENCE.finditer(text)]


def _words_in(reply: str, wanted: Iterable[markdown.Span]) -> dict[markdown.Span, str]:
    """What each span shows, without Markdown's marks. A table's rule shows nothing, and is left out."""
    words: dict[markdown.Span, str] = {}
    end = 0

    def collect(piece: markdown.Piece) -> Markup:
        nonlocal end
        if piece.span:
            # Cells and lines are kept apart by a space, and emphasis within a word is not.
            gap = " " if reply[end : piece.start].strip("*_`\\") else ""
            words[piece.span] = words.get(piece.span, "") + gap + piece.text
        end = piece.start + len(piece.text)
        return Markup()

    markdown.render_pieces(reply, wanted, collect)
    return {span: text.strip() for span, text in words.items() if text.strip()}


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
    if chat.status["barrier"] or visit.sitting is None:
        return chat
    so_far = so_far or conversation.read(visit)
    chat.attempt, every = so_far.attempt, so_far.turns
    chat.can_ask, chat.awaited = chat.status["replies_left"] > 0, visit.sitting.awaited
    names = {model.id: model.name for model in visit.protocol.models}
    chat.model_name = names.get(chat.attempt.model.partition(".")[0]) if chat.attempt else None
    chat.exchanges = exchanges(every, visit.sitting.awaited, _swaps_in(visit.protocol))
    if visit.has_flags:
        chat.exchanges += held_back(visit.participant)
        chat.asked_under = visit.protocol if flags.is_asked(visit.participant) else None
    if not chat.can_ask and visit.sitting.replies < visit.protocol.limits.sitting_replies:
        chat.opens_at = visit.day_opens_at
    language = get_language()
    for each in chat.exchanges:
        sides = [side.state for side in (each, each.twin) if side]
        looks = (each.turn.message_id, sides, chat.veil, chat.can_ask, language)
        each.stamp = blake2b(repr(looks).encode(), digest_size=6).hexdigest()
    for turn in every:
        if turn.has_reply and turn.shown_at is None:
            turn.shown_at = visit.now
            visit.at_end.add(turn.save_reply)
    return chat


def of_earlier(visit: Visit, attempt: Attempt) -> Chat:
    """An attempt that is no longer open. Its replies are given only while a sitting's clock counts them."""
    chat = Chat(status.of(visit), attempt, veil=visit.care_state.veil)
    every = list(visit.participant.turns.filter(attempt=attempt))
    if visit.barrier:
        chat.exchanges = [Exchange(Turn(text=turn.text), "") for turn in every]
    else:
        chat.exchanges = exchanges([turn for turn in every if turn.shown_at], "", [])
    return chat


def held_back(participant: Participant) -> list[Exchange]:
    flag = conversation.held_message(participant)
    if flag is None:
        return []
    turn = Turn(participant=participant, message_id=flag.facts["message_id"], text=flag.words)
    return [Exchange(turn, "held_back")]


def _swaps_in(protocol: Protocol) -> list[swap.Pair]:
    """In both languages, since people may write in either whatever their page is in."""
    pairs = [
        (each.target.only(code), each.other.only(code)) for each in protocol.swaps for code in ("ko", "en")
    ]
    return [pair for pair in pairs if all(pair)]


def exchanges(every: list[Turn], awaited: str, swaps: list[swap.Pair]) -> list[Exchange]:
    found: dict[int, Exchange] = {}
    for turn in every:
        state = turn.outcome or ("waiting" if turn.call == awaited else _why_unanswered(turn))
        exchange = Exchange(turn, state, swaps=swaps)
        if turn.twin_of_id:
            found[turn.twin_of_id].twin = exchange
        else:
            found[turn.pk] = exchange
    return list(found.values())


def _why_unanswered(turn: Turn) -> str:
    return "cancelled" if (turn.details or {}).get("cancelled") else "interrupted"
