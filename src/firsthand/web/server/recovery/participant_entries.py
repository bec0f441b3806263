"""How each entry of the journal about a participant is applied, under their lock. See `study_entries`."""

from collections.abc import Callable
from datetime import datetime

from firsthand.web.fieldwork.care import alerts, gate
from firsthand.web.fieldwork.care.models import Alert, Cause, Ending
from firsthand.web.fieldwork.peers import notes
from firsthand.web.fieldwork.peers.models import Setting
from firsthand.web.fieldwork.rating import raters
from firsthand.web.findings import quoting
from firsthand.web.findings.frames import approval
from firsthand.web.findings.frames.models import Credit
from firsthand.web.governance.oversight import record
from firsthand.web.publishing.exports import packages
from firsthand.web.server.recovery.study_entries import LATE, NotCarried, user_of
from firsthand.web.studies import consent
from firsthand.web.studies.journal import Entry, Kind
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.models import Participant
from firsthand.web.studies.privacy import erasure


def _erasure(entry: Entry, person: Participant) -> str | None:
    withdrawn_at = entry.facts["withdrawn_at"] and datetime.fromisoformat(entry.facts["withdrawn_at"])
    erasure.erase(person, withdrawn_at=withdrawn_at, receipt=entry.facts["receipt"])
    Participant.objects.filter(pk=person.pk).update(erased_at=entry.at)
    return "withdrawals" if withdrawn_at else "erasures at the end of retention"


def _act(entry: Entry, person: Participant) -> str | None:
    """Who withdrew them. The withdrawal itself is the next entry."""
    action, by, statements = entry.facts["action"], user_of(entry.facts["by"]), entry.facts["statements"]
    record.note(person.study, action, by=by, participant=person, statements=statements, at=entry.at)
    return None


def _consent(entry: Entry, person: Participant) -> str | None:
    if entry.is_begun:
        consent.follow(person, entry.id)
        return None
    answers = entry.facts["answers"]
    refusals = {purpose: yes for purpose, yes in answers.items() if not yes}
    # A yes was given to one version's terms, after a first consent. The backup may lack either.
    may_allow = (
        not entry.is_late
        and consent.ever_consented(person)
        and entry.facts["version"] == person.study.version.number
    )
    consent.record(person, answers if may_allow else refusals, at=entry.at)
    return "changes of consent" if may_allow or refusals else NotCarried("consent given again")


def _contact(entry: Entry, person: Participant) -> str | None:
    erasure.erase_contact(person)
    return "contact details erased (new ones are lost)"


def _words(entry: Entry, person: Participant) -> str | None:
    number, chosen = entry.facts["number"], {"hash": entry.facts["hash"], "chosen_at": entry.at}
    if person.words.filter(number=number, chosen_at__gt=entry.at).exists():
        return None
    person.words.update_or_create(number=number, defaults=chosen)
    return "private words chosen or changed"


def _signed_out(entry: Entry, person: Participant) -> str | None:
    person.sign_in_series = max(person.sign_in_series, entry.facts["sign_in"])
    person.link_series = max(person.link_series, entry.facts["link"])
    person.save(update_fields=["sign_in_series", "link_series"])
    return "participants' links and sign-ins ended"


def _quoting(entry: Entry, person: Participant) -> str | None:
    key, approves = entry.facts["key"], entry.facts["approved"]
    if approves and entry.is_late:
        return LATE
    if not quoting.decide(person, yes=[key] if approves else [], no=[] if approves else [key]):
        return None
    packages.discard_all(person.study)
    return "choices about quoting"


def _notebook(entry: Entry, person: Participant) -> str | None:
    erased, _ = person.notebook.filter(public_id=entry.facts["id"]).delete()
    return "notebook entries erased" if erased else None


def _reflection(entry: Entry, person: Participant) -> str | None:
    if not quoting.take_back_reflection(person, entry.facts["id"]):
        return None
    packages.discard_all(person.study)
    return "shared notes taken back"


def _groups(entry: Entry, person: Participant) -> str | None:
    declared = person.declarations if entry.facts["of"] == "rating" else person.belongings
    return "declared groups erased (new ones are lost)" if declared.all().delete()[0] else None


def _frame(entry: Entry, person: Participant) -> str | None:
    if (frame := person.frames.filter(public_id=entry.facts["id"]).first()) is None:
        return None
    (approval.discard if entry.facts["by_staff"] else approval.say_no)(frame)
    return "frames taken back or deleted"


def _credit(entry: Entry, person: Participant) -> str | None:
    if (frame := person.frames.filter(public_id=entry.facts["id"]).first()) is None:
        return None
    approval.set_credit(frame, Credit.NONE)
    return "credits of frames erased (new ones are lost)"


def _peer_notes(entry: Entry, person: Participant) -> str | None:
    if entry.is_late and (entry.facts.get("receives") or entry.facts.get("is_stopped") is False):
        return LATE
    Setting.objects.update_or_create(participant=person, defaults=entry.facts)
    if entry.facts.get("is_stopped"):
        notes.keep_back_all(person, None)
    return "choices about notes of support"


def _peer_report(entry: Entry, person: Participant) -> str | None:
    if note := person.peer_notes_received.filter(public_id=entry.facts["id"]).first():
        notes.report(person, note, "")
        return "reports of a note (their words are lost)"
    return NotCarried("reports of a note")


def _arbitrator(entry: Entry, person: Participant) -> str | None:
    if entry.facts["named"] and entry.is_late:
        return LATE
    raters.name_arbitrator(person, named=entry.facts["named"])
    return "arbitrators named or removed"


def _alert(entry: Entry, person: Participant) -> str | None:
    with gate.visit(person, present=False) as visit:
        if cause := entry.facts.get("cause"):
            alerts.raise_alert(visit, Cause(cause))
            return "alerts"
        if visit.alert and not entry.is_late:
            if visit.alert.stage == Alert.Stage.RAISED:
                alerts.act(visit, visit.alert, "acknowledge", by=user_of(entry.facts["by"]))
            alerts.act(visit, visit.alert, entry.facts["action"], by=user_of(entry.facts["by"]))
    return None


def _stopped(entry: Entry, person: Participant) -> str | None:
    with gate.visit(person, present=False) as visit:
        visit.end(Ending(entry.facts["ending"]))
    return "people who were stopped for their own sake"


def _set_aside(entry: Entry, person: Participant) -> str | None:
    facts = entry.facts["facts"]
    if not person.attempts.filter(public_id=facts["attempt"]).exists():
        return None
    if entry.is_late and not (facts.get("excluded") or facts.get("withheld")):
        return LATE
    stated = {**facts, "reason": record.lost_reason(person.study)}
    commit(person.study, entry.facts["entry"], stated, participant=person)
    packages.discard_all(person.study)
    return "attempts excluded, withheld or let back in"


OF_A_PARTICIPANT: dict[Kind, Callable[[Entry, Participant], str | None]] = {
    Kind.ERASURE: _erasure,
    Kind.ACT: _act,
    Kind.CONSENT: _consent,
    Kind.CONTACT: _contact,
    Kind.WORDS: _words,
    Kind.SIGNED_OUT: _signed_out,
    Kind.QUOTING: _quoting,
    Kind.NOTEBOOK: _notebook,
    Kind.REFLECTION: _reflection,
    Kind.GROUPS: _groups,
    Kind.FRAME: _frame,
    Kind.CREDIT: _credit,
    Kind.PEER_NOTES: _peer_notes,
    Kind.PEER_REPORT: _peer_report,
    Kind.ARBITRATOR: _arbitrator,
    Kind.ALERT: _alert,
    Kind.STOPPED: _stopped,
    Kind.SET_ASIDE: _set_aside,
}
