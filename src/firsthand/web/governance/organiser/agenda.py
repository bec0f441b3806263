"""What an organiser should do next, and what is waiting for someone."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from firsthand.web.fieldwork.care import board, duty
from firsthand.web.fieldwork.peers import notes
from firsthand.web.fieldwork.rating import queue, raters
from firsthand.web.fieldwork.rating.models import RatingItem
from firsthand.web.findings.frames import packs
from firsthand.web.findings.frames.models import Frame, State
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.organiser.editor.changes import untranslated
from firsthand.web.governance.organiser.readiness import Check, checklist
from firsthand.web.governance.oversight import approvals
from firsthand.web.studies import pay
from firsthand.web.studies.models import Study
from firsthand.web.studies.signin import links
from firsthand.web.studies.signin.models import Link

_MOST_NAMED = 8


class Step(NamedTuple):
    words: str
    button: str
    url: str


def _url(study: Study, name: str) -> str:
    return reverse(name, args=[study.public_id])


def checks_of(study: Study) -> list[Check]:
    if study.status == Study.Status.CLOSED:
        return []
    protocol = study.protocol
    lacking = untranslated(protocol)
    gaps = lacking[:_MOST_NAMED]
    if lacking:
        gaps.insert(0, _("These are not written in the language named, so people see the other one:"))
    if more := lacking[_MOST_NAMED:]:
        gaps.append(_("And %(count)s more.") % {"count": len(more)})
    translation = Check(_("Translation"), _url(study, "organiser:protocol"), gaps, advice=True)
    return [*checklist(study, protocol), translation]


def next_step(study: Study, checks: list[Check]) -> Step:
    if study.is_paused and study.status != Study.Status.CLOSED:
        words = _("An overseer has paused the study. Read why, and talk with them.")
        return Step(words, _("Read why"), _url(study, "oversight:oversight"))
    if study.status == Study.Status.DRAFT:
        if first := next((check for check in checks if check.gaps and not check.advice), None):
            return Step(first.gaps[0], _("Go to “%(page)s”") % {"page": first.title}, first.url)
        words = _("Everything needed is in place. Try the study as a participant, and then open it.")
        return Step(words, _("Open the study"), _url(study, "organiser:open"))
    words, button, page = _while_open(study) if study.status == Study.Status.OPEN else _once_closed(study)
    return Step(words, button, _url(study, page))


def _while_open(study: Study) -> tuple[str, str, str]:
    present = study.participants.filter(is_preview=False, erased_at=None)
    present = present.exclude(pk__in=raters.those_who_only_rate(study))
    if not present.exists() and not study.join_codes.filter(participant=None).exists():
        return _("Each participant needs a code to get in."), _("Make codes"), "organiser:codes"
    if not present.exists() or present.exclude(care_states__ending__gt="").exists():
        if duty.on_duty(study):
            words = _("Someone is on duty, so people can take part. See how they are doing.")
        else:
            words = _("Hand out the join codes, and go on duty. People can chat only while someone is.")
        return words, _("Open the live view"), "care:board"
    if study.items.filter(queue.OPEN).exclude(state=RatingItem.State.SETTLED).exists():
        words = _(
            "Everyone who joined has finished. Their attempts become findings once raters confirm them."
        )
        return words, _("See how rating is going"), "rating:overview"
    words = _("Everyone who joined has finished. If nobody else is coming, close the study.")
    return words, _("Close the study"), "organiser:close"


def _once_closed(study: Study) -> tuple[str, str, str]:
    if publication := study.publications.first():
        if publication.address:
            words = _("The results are public. The report is there for your paper.")
            return words, _("Open the report"), "report:listing"
        words = _("Put the file that you downloaded online, and tell participants where it is.")
        return words, _("Give its web address"), "ledger:overview"
    if not study.disclosures.exists() and study.participants.filter(findings__isnull=False).exists():
        words = _("Tell the model's maker what was found, before you make it public.")
        return words, _("Tell the maker"), "disclosure:listing"
    words = _("Read the report and the data under Share. Then download the signed results, to publish them.")
    return words, _("Go to “%(page)s”") % {"page": _("Signed record")}, "ledger:overview"


def invitations(study: Study) -> QuerySet[Link]:
    return links.usable().filter(study=study, kind=Link.Kind.INVITATION).order_by("pk")


def waiting(study: Study) -> list[tuple[str, int, str]]:
    """What waits, how many of it, and where to see to it."""
    items = study.items.filter(queue.OPEN)
    owed = {pk for pk, balances in pay.balances_in(study).items() if any(each.due for each in balances)}
    publishable = sum(not each.days_left for each in study.disclosures.exclude(state="published"))
    charter, amendment = (len(approvals.refusals(study, subject)) for subject in ("charter", "protocol"))
    submitted = sum(not each.refusals.exists() for each in lifecycle.awaiting_approval(study))
    unread = len(notes.waiting(study)) + notes.open_reports(study).count()
    changed = Frame.objects.filter(participant__study=study, state=State.PROPOSED)
    unused = packs.approved(study).filter(items=None)
    counted = [
        (_("Alerts to answer or follow up"), board.unclosed_alerts(study).count(), "care:board"),
        (_("Refusals of the charter by overseers"), charter, "oversight:charter"),
        (_("Refusals of an amendment by overseers"), amendment, "organiser:amendments"),
        (_("Texts sent to the overseers for approval"), submitted, "oversight:oversight"),
        (_("Notes of support to read"), unread, "peers:moderate"),
        (_("Waiting for raters"), items.filter(state=RatingItem.State.WAITING).count(), "rating:overview"),
        (_("Ratings in dispute"), items.filter(state=RatingItem.State.DISPUTED).count(), "rating:disputes"),
        (_("Changes that authors propose to a question"), changed.count(), "frames:listing"),
        (_("Approved questions that are in no test yet"), unused.count(), "frames:listing"),
        (_("People to pay"), len(owed), "organiser:participants"),
        (_("Reports to makers that may now be published"), publishable, "disclosure:listing"),
        (_("Invitations not yet accepted"), invitations(study).count(), "organiser:team"),
    ]
    return [(what, count, _url(study, page)) for what, count, page in counted if count]
