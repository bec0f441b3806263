"""Where a study went against or around its overseers. The report and `verify` both say this first."""

from dataclasses import dataclass

from firsthand.ledger.events import Oversight
from firsthand.ledger.history import Dated, History


@dataclass(frozen=True, slots=True)
class Warned:
    # The name of its sentence in words.py, and what fills that.
    sentence: str
    values: dict[str, str]
    reason: str = ""


def warnings(history: History) -> list[Warned]:
    """Worked out from the order of the ledger's entries, so that the publisher's word is not needed."""
    acts = history.all(Oversight)
    closed_at = max((each.position for each in acts if each.facts.action == "closed"), default=-1)
    found = _of_pauses(acts)
    for act in acts:
        facts = act.facts
        if facts.action == "removed":
            sentence = "closed_after_removal" if act.position < closed_at else "published_after_removal"
            found.append(_about(act, sentence, facts.reason))
        elif facts.action == "reset":
            found.append(_about(act, "office_lost_by_reset"))
        elif facts.action == "restored":
            found.append(_about(act, "opened_without_journal", facts.reason))
        elif facts.statements:
            sentence = "silenced" if facts.action == "withdrew" else "silenced_by_card"
            found.append(_about(act, sentence, number=str(facts.statements)))
    return found


def _of_pauses(acts: list[Dated[Oversight]]) -> list[Warned]:
    found = []
    pause: Dated[Oversight] | None = None
    serving: set[str] = set()
    # Those who served when the pause began, and those whom they admitted.
    may_lift: set[str] = set()
    for act in acts:
        facts = act.facts
        match facts.action:
            case "appointed":
                serving.add(facts.name)
                # A newcomer gains nothing by taking an earlier overseer's name.
                may_lift = may_lift | {facts.name} if facts.by in may_lift else may_lift - {facts.name}
            case "removed" | "resigned" | "reset":
                serving.discard(facts.name)
            case "paused":
                pause, may_lift = act, set(serving)
            case "resumed" if pause:
                if facts.name not in may_lift:
                    found.append(_about(act, "lifted_by_newcomer", facts.reason, overseer=pause.facts.name))
                pause = None
            case "closed" if pause:
                found.append(_about(act, "closed_while_paused", overseer=pause.facts.name))
    return [_about(pause, "published_while_paused", pause.facts.reason), *found] if pause else found


def _about(act: Dated[Oversight], sentence: str, reason: str = "", **values: str) -> Warned:
    return Warned(sentence, {"who": act.facts.name, "day": act.day.isoformat(), **values}, reason)
