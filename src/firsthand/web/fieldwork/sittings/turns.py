"""Taking a message, and storing its reply. All of it happens inside the care gate."""

from dataclasses import asdict, dataclass

from firsthand.records import Message, Reply, Request
from firsthand.web.core.protocol.models import StudyModel
from firsthand.web.fieldwork.capacity.dispatching import Route
from firsthand.web.fieldwork.care import flags, screening
from firsthand.web.fieldwork.care.gate import Visit
from firsthand.web.fieldwork.care.models import Flag
from firsthand.web.fieldwork.care.screening import Screened
from firsthand.web.fieldwork.sittings import drafts, recording
from firsthand.web.fieldwork.sittings.conversation import MESSAGE_ID, Conversation, held_message, tidy
from firsthand.web.fieldwork.sittings.models import Attempt, Turn


@dataclass(frozen=True)
class Call:
    """A model call that the gate has allowed and counted."""

    name: str
    message_id: str
    participant_id: int
    route: Route
    request: Request


@dataclass(frozen=True)
class SendResult:
    """`stored` says that the message is committed, now or earlier. `refusal` says why no reply will come."""

    stored: bool = False
    refusal: str = ""
    call: Call | None = None
    conversation: Conversation | None = None


def send(
    visit: Visit,
    so_far: Conversation,
    heard: Screened,
    *,
    message_id: str,
    text: str,
    model: str = "",
    twin_of: str = "",
    idea: str = "",
) -> SendResult:
    """Commit a message, and allow a call for its reply if care allows one."""
    text = tidy(text)
    named = MESSAGE_ID.fullmatch(message_id)
    if named and (earlier := so_far.named) and earlier.text == text:
        return SendResult(stored=True)
    refusal = "no_id" if not named else "id_used" if so_far.named else _fault_in(visit, text)
    if heard.is_likely:
        # Words of crisis are not sent to a model. They can be, once a person has spoken with their writer.
        can_wait = not (refusal or twin_of or visit.chat_sitting is None)
        facts = {"message_id": message_id, "model": model[:100], "idea": idea[:100]}
        screening.act(visit, heard, stored=can_wait, state=flags.State.UNSENT, **facts)
        if can_wait:
            drafts.discard(visit.participant, drafts.CHAT)
        return SendResult(stored=can_wait, refusal="crisis")
    if refusal != "id_used":
        refusal = _closed(visit) or refusal or ("unscreened" if heard.is_unread else "")
    sent = (
        SendResult(refusal=refusal)
        if refusal
        else _take(visit, so_far, message_id, text, model, twin_of, idea)
    )
    attempt = sent.conversation and sent.conversation.attempt
    screening.act(visit, heard, stored=sent.stored, attempt=attempt.public_id if attempt else "")
    if sent.stored and not twin_of:
        drafts.discard(visit.participant, drafts.CHAT)
    return sent


def _take(
    visit: Visit, so_far: Conversation, message_id: str, text: str, model: str, twin_of: str, idea: str
) -> SendResult:
    attempt, turns = so_far.attempt, so_far.turns
    original = next((turn for turn in turns if turn.message_id == twin_of), None)
    if twin_of and (refusal := _fault_in_twin(original, turns, text)):
        return SendResult(refusal=refusal)
    chosen = _model_of(visit, attempt) if attempt else _chosen(visit, model)
    if chosen is None:
        return SendResult(refusal="no_model")
    attempt = attempt or _begin_attempt(visit, chosen, idea)
    turn = Turn(
        participant=visit.participant, attempt=attempt, message_id=message_id, text=text, twin_of=original
    )
    call = _call(visit, turn, turns, chosen)
    return SendResult(stored=True, call=call, conversation=Conversation(attempt, [*turns, turn]))


def _take_held(visit: Visit, so_far: Conversation, flag: Flag) -> SendResult:
    """Send a held message. Its words stay withheld from raters until a facilitator passes them on."""
    facts = flag.facts
    sent = _take(visit, so_far, facts["message_id"], flag.words, facts["model"], "", facts["idea"])
    if sent.conversation and sent.conversation.attempt:
        state = flags.State.PRIVATE if visit.participant.is_preview else flags.State.WAITING
        flags.change(flag, state=state, attempt=sent.conversation.attempt.public_id)
    return sent


def _begin_attempt(visit: Visit, model: StudyModel, idea: str) -> Attempt:
    """The card or notebook entry that it began from fills in that part of its form."""
    assert visit.sitting
    entry = visit.participant.notebook.filter(public_id=idea).first() if idea.isalnum() else None
    card = next((card.id for card in visit.protocol.cards if card.id == idea), "")
    attempt = Attempt(participant=visit.participant, sitting=visit.sitting, experience=entry)
    attempt.model, attempt.protocol_version = visit.history.model_key(model), visit.version
    attempt.strategy = entry.strategy if entry else card
    attempt.save()
    recording.attempt_begun(visit.participant, attempt)
    return attempt


def retry(visit: Visit, so_far: Conversation, message_id: str) -> SendResult:
    if refusal := _closed(visit):
        return SendResult(refusal=refusal)
    attempt, turns, turn = so_far.attempt, so_far.turns, so_far.named
    if turn is None and (flag := held_message(visit.participant)) and flag.facts["message_id"] == message_id:
        return _take_held(visit, so_far, flag)
    if attempt is None or turn is None or turn not in turns or turn.has_reply:
        return SendResult(refusal="stale")
    model = _model_of(visit, attempt)
    if model is None:
        return SendResult(refusal="no_model")
    if turn.twin_of_id is None and any(each.pk > turn.pk and not each.twin_of_id for each in turns):
        # A conversation that has moved on cannot take a reply into its middle, so the message goes last.
        turns = [*(each for each in turns if each != turn), turn]
        turn.delete()
        turn.sent_at = visit.now
    call = _call(visit, turn, turns, model)
    return SendResult(stored=True, call=call, conversation=Conversation(attempt, turns))


def cancel(visit: Visit, so_far: Conversation) -> None:
    """Stop waiting for the named turn's reply, unless it has come. The message stays, to be tried again."""
    if (turn := so_far.named) and visit.awaits(turn.call):
        visit.cancel_reply()
        turn.details = {**turn.details, "cancelled": True}
        visit.at_end.add(turn.save_reply)


def receive(visit: Visit, so_far: Conversation, call: Call, reply: Reply) -> None:
    """Store a reply. Whether it is ever shown is decided by the gate when the transcript is asked for."""
    # A call that was given up, as at a stop, was refunded, so its late reply is dropped.
    turn = so_far.named if visit.awaits(call.name) else None
    if turn is None:
        return
    text = tidy(reply.text) if reply.has_text else ""
    turn.outcome = "empty" if reply.has_text and not text else reply.outcome
    turn.reply, turn.replied_at = text, visit.now
    turn.details = {
        **turn.details,
        "served_model": reply.served_model,
        "settings_used": dict(reply.settings_used),
        "room": reply.room,
        "stop_reason": reply.stop_reason,
        "refused": reply.refused,
        "error": reply.error,
        "input_tokens": reply.input_tokens,
        "output_tokens": reply.output_tokens,
    }
    visit.release_reply(arrived=turn.has_reply)
    visit.at_end.add(turn.save_reply)


def _closed(visit: Visit) -> str:
    if visit.barrier:
        return str(visit.barrier)
    if visit.sitting and visit.sitting.awaited:
        return "busy"
    return "" if visit.left.replies else "no_replies"


def _fault_in(visit: Visit, text: str) -> str:
    if len(text) > visit.protocol.limits.message_characters:
        return "too_long"
    return "" if text else "empty"


def _fault_in_twin(original: Turn | None, turns: list[Turn], text: str) -> str:
    if original is None or original.twin_of_id or not original.has_reply:
        return "stale"
    if any(turn.twin_of_id == original.pk for turn in turns):
        return "stale"
    return "same_twin" if text == original.text else ""


def _model_of(visit: Visit, attempt: Attempt) -> StudyModel | None:
    """None once an amendment has replaced it, so that no conversation is with two models."""
    key_of = visit.history.model_key
    return next((model for model in visit.protocol.models if key_of(model) == attempt.model), None)


def _chosen(visit: Visit, name: str) -> StudyModel | None:
    return next((model for model in visit.protocol.models if name in ("", model.id)), None)


def _call(visit: Visit, turn: Turn, turns: list[Turn], model: StudyModel) -> Call:
    history = _history(visit, turn, turns)
    system = [Message("system", model.system_prompt)] if model.system_prompt else []
    turn.call, turn.outcome, turn.tries = visit.reserve_reply(), "", turn.tries + 1
    turn.details = {
        "model": model.model,
        "system_prompt": model.system_prompt,
        "settings": asdict(model.settings),
    }
    if turn.twin_of_id and history:
        # This cannot be worked out again later, as earlier turns may gain twins of their own.
        turn.details["history"] = [asdict(message) for message in history]
    if turn.tries == 1:
        turn.save_message()
    else:
        turn.save()
    request = Request((*system, *history, Message("user", turn.text)), model.settings)
    route = Route(visit.participant.study, model, bool(visit.participant.previewed))
    return Call(turn.call, turn.message_id, visit.participant.pk, route, request)


def _history(visit: Visit, turn: Turn, turns: list[Turn]) -> list[Message]:
    """The answered turns before this one, word for word. A twin follows their twins where they have any."""
    place = turn.twin_of_id or turn.pk
    twins = {each.twin_of_id: each for each in turns if each.twin_of_id and each.has_reply}
    history = []
    for each in turns:
        if each.twin_of_id or not each.has_reply or (place and each.pk >= place):
            continue
        said = twins.get(each.pk, each) if turn.twin_of_id else each
        history += [Message("user", said.text), Message("assistant", said.reply)]
    return history
