"""How each entry of the journal is applied, under the lock of the study or participant that it is about.

Each function may be run twice. It returns the words under which `restore` counts the entry, as `NotCarried`
if it cannot be carried over, or None if there was nothing to do.
"""

from collections.abc import Callable
from datetime import date, datetime, timedelta

from firsthand.web.fieldwork.answers import importing
from firsthand.web.fieldwork.answers.models import Batch
from firsthand.web.fieldwork.care import alerts, gate
from firsthand.web.fieldwork.care.models import Alert, Cause, Ending
from firsthand.web.fieldwork.peers import notes
from firsthand.web.fieldwork.peers.models import Setting
from firsthand.web.fieldwork.rating import raters
from firsthand.web.findings import quoting
from firsthand.web.findings.frames import approval
from firsthand.web.findings.frames.models import Credit
from firsthand.web.governance.disclosure import process
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.oversight import community, complaints, offices, record
from firsthand.web.governance.oversight.models import Act, Approval
from firsthand.web.governance.oversight.record import lost_reason
from firsthand.web.publishing.exports import packages
from firsthand.web.runs import engine
from firsthand.web.studies import consent, journal
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.journal import Entry, Kind
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.models import ModelKey, Participant, Role, Study
from firsthand.web.studies.privacy import erasure


class NotCarried(str):
    """The words for an entry that cannot be carried over."""


LATE = NotCarried("permissions that later decisions may have overtaken")


def user_of(mark: str) -> User | None:
    return next((user for user in User.objects.all() if journal.mark_of(user) == mark), None)


def shut(study: Study) -> None:
    """Runs are stopped, since one may hold a frame that its author has taken back."""
    journal.note(Kind.SHUT, study)
    Study.objects.filter(pk=study.pk).update(is_shut=True)
    for run in study.runs.all():
        engine.cancel(run)


def password(entry: Entry) -> str | None:
    user = user_of(entry.facts["user"])
    if user is None or user.password == entry.facts["hash"]:
        return None
    if entry.is_late and user.password[-16:] != entry.facts["replaces"]:
        return None
    User.objects.filter(pk=user.pk).update(password=entry.facts["hash"])
    return "changed passwords"


def _code(entry: Entry, study: Study) -> str | None:
    codes = study.join_codes.filter(digest=entry.facts["old"])
    # The journal has no code to print, so a place that the backup has as free is given up.
    changed = codes.filter(participant=None).delete()[0]
    if entry.facts["new"]:
        changed += codes.update(digest=entry.facts["new"])
    return "join codes replaced or cancelled" if changed else None


def _roles(entry: Entry, study: Study) -> str | None:
    if (user := user_of(entry.facts["user"])) is None:
        return NotCarried("changes to the roles of staff whose accounts were made after the backup")
    held, due = study.roles_of(user) - {Role.OVERSEER}, set(entry.facts["roles"])
    study.memberships.filter(user=user, role__in=held - due).delete()
    if due - held and entry.is_late:
        return LATE
    for role in due - held:
        study.memberships.create(user=user, role=role)
    return "changes of role" if held != due else None


def _act(entry: Entry, study: Study) -> str | None:
    """What an overseer did, or what was done to one."""
    action, overseer, by = entry.facts["action"], user_of(entry.facts["overseer"]), user_of(entry.facts["by"])
    if entry.is_late and action in (Act.Kind.RESUMED, Act.Kind.APPOINTED, Act.Kind.MISSED, Act.Kind.RESTORED):
        return LATE
    if action in (Act.Kind.STATEMENT, Act.Kind.OBJECTED):
        if action == Act.Kind.OBJECTED:
            Approval.objects.filter(submission__study=study, overseer=overseer).delete()
        return NotCarried("overseers' statements and objections")
    if action in (Act.Kind.PAUSED, Act.Kind.RESUMED):
        pauses = action == Act.Kind.PAUSED
        if study.is_paused == pauses:
            return None
        offices.set_paused(study, pauses)
        record.note(study, action, overseer, lost_reason(study), at=entry.at)
        return "pauses" if pauses else "pauses lifted"
    if action == Act.Kind.RESTORED:
        if Study.objects.filter(pk=study.pk, is_shut=True).update(is_shut=False):
            record.note(study, action, None, lost_reason(study), by=by, at=entry.at)
        return None
    if overseer is None:
        return NotCarried("changes to the offices of overseers whose accounts were made after the backup")
    return _office(entry, study, overseer, by)


def _office(entry: Entry, study: Study, overseer: User, by: User | None) -> str | None:
    action, serving = entry.facts["action"], study.appointments.filter(ended_at=None)
    term = serving.filter(user=overseer).first()
    if action == Act.Kind.APPOINTED:
        if term:
            return None
        offices.seat(study, overseer, serving.filter(user=by).first())
        return "overseers who took office"
    if action == Act.Kind.RESET:
        study.candidates.filter(user=overseer).delete()
    if term is None:
        return None
    has_reason = action in (Act.Kind.REMOVED, Act.Kind.RESIGNED, Act.Kind.MISSED)
    record.note(study, action, overseer, lost_reason(study) if has_reason else "", by=by, at=entry.at)
    if action in (Act.Kind.MISSED, Act.Kind.PRESENT, Act.Kind.RESET):
        term.missed_at = entry.at if action == Act.Kind.MISSED else None
        term.save(update_fields=["missed_at"])
        if action != Act.Kind.RESET:
            return "notices that an overseer cannot be reached, and their answers"
    offices.end(term, entry.at)
    return "overseers who left office"


def _complaint(entry: Entry, study: Study) -> str | None:
    complaint, state = study.complaints.filter(public_id=entry.facts["id"]).first(), entry.facts["state"]
    if complaint is None:
        return NotCarried("complaints (tell the overseers)") if state == "open" else None
    if state == "erased":
        complaints.erase([complaint])
        return "complaints taken back"
    if state == "closed" and entry.is_late:
        return LATE
    with complaints.changing(complaint) as fresh:
        fresh.is_closed = state == "closed"
    return "complaints closed or sent again"


def _post(entry: Entry, study: Study) -> str | None:
    post, hides = study.posts.filter(public_id=entry.facts["id"]).first(), entry.facts["hidden"]
    if post is None:
        return None
    if entry.is_late and not hides:
        return LATE
    community.moderate(post, lost_reason(study), hidden=hides)
    return "posts hidden or shown again"


def _maker_link(entry: Entry, study: Study) -> str | None:
    if disclosure := study.disclosures.filter(link_digest=entry.facts["digest"]).first():
        process.revoke_link(disclosure)
        return "makers' links stopped (make new ones)"
    return None


def _model_key(entry: Entry, study: Study) -> str | None:
    stored = ModelKey.objects.filter(study=study, model_id=entry.facts["model"])
    if not entry.is_late and stored.filter(destination=entry.facts["destination"]).delete()[0]:
        return "models' keys removed or replaced (enter the new ones)"
    return None


def _run(entry: Entry, study: Study) -> str | None:
    if run := study.runs.filter(public_id=entry.facts["id"]).first():
        engine.delete(run)
        return "runs deleted"
    return None


def _import(entry: Entry, study: Study) -> str | None:
    if batch := Batch.objects.filter(study=study, public_id=entry.facts["id"]).first():
        importing.take_back(batch)
        return "imports of answers taken back"
    return None


def _closed(entry: Entry, study: Study) -> str | None:
    if study.status == Study.Status.CLOSED:
        return None
    row = Study.objects.filter(pk=study.pk)
    # The backup may have it as a draft.
    row.update(status=Study.Status.OPEN, opened_at=study.opened_at or entry.at)
    lifecycle.close_study(study, by=user_of(entry.facts["by"]))
    # An amendment that the backup lacks may have set longer periods, to which nobody in it agreed.
    kept = study.protocol.retention
    periods = {"keep_data_until": kept.research_days, "keep_contacts_until": kept.contact_days}
    dates = {
        name: min(date.fromisoformat(entry.facts[name]), entry.at.date() + timedelta(days=days))
        for name, days in periods.items()
    }
    row.update(closed_at=entry.at, **dates)
    study.acts.filter(kind=Act.Kind.CLOSED).update(at=entry.at)
    return "studies closed"


def _draft(entry: Entry, study: Study) -> str | None:
    lifecycle.delete_draft(study)
    return "drafts deleted"


def _shut(entry: Entry, study: Study) -> str | None:
    shut(study)
    return None


OF_A_STUDY: dict[Kind, Callable[[Entry, Study], str | None]] = {
    Kind.CODE: _code,
    Kind.ROLES: _roles,
    Kind.ACT: _act,
    Kind.COMPLAINT: _complaint,
    Kind.POST: _post,
    Kind.MAKER_LINK: _maker_link,
    Kind.MODEL_KEY: _model_key,
    Kind.RUN: _run,
    Kind.IMPORT: _import,
    Kind.CLOSED: _closed,
    Kind.DRAFT: _draft,
    Kind.SHUT: _shut,
}


def _erasure(entry: Entry, person: Participant) -> str | None:
    withdrawn_at = entry.facts["withdrawn_at"] and datetime.fromisoformat(entry.facts["withdrawn_at"])
    erasure.erase(person, withdrawn_at=withdrawn_at, receipt=entry.facts["receipt"])
    Participant.objects.filter(pk=person.pk).update(erased_at=entry.at)
    return "withdrawals" if withdrawn_at else "erasures at the end of retention"


def _withdrawn_by(entry: Entry, person: Participant) -> str | None:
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
    Kind.ACT: _withdrawn_by,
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
