"""The moderators' page."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from firsthand.errors import BadInput
from firsthand.web.core import details
from firsthand.web.fieldwork.peers import notes
from firsthand.web.fieldwork.peers.models import Reason, State
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.models import Role, Study

_AT_ONCE = 30
_KEEPING_BACK = {
    Reason.PERSONAL.value: gettext_lazy("Keep back: personal details"),
    Reason.HURTFUL.value: gettext_lazy("Keep back: could hurt"),
    Reason.OTHER.value: gettext_lazy("Keep back: not support"),
}


@staff(Role.ORGANISER, Role.FACILITATOR)
def moderate(request: Request, study: Study) -> HttpResponse:
    if request.method == "POST":
        try:
            messages.success(request, _act(request, study))
        except BadInput as refusal:
            messages.warning(request, str(refusal))
        return redirect("peers:moderate", study.public_id)
    decided = notes.notes_in(study).exclude(state=State.WAITING).select_related("decided_by")
    waiting = notes.waiting(study)
    context = {
        "waiting": [(note, details.marked(note.text)) for note in waiting[:_AT_ONCE]],
        "waiting_count": len(waiting),
        "reports": notes.open_reports(study)[:_AT_ONCE],
        "stopped": study.participants.filter(peer_settings__is_stopped=True),
        "keeping_back": _KEEPING_BACK,
        "page": Paginator(decided.order_by("-decided_at", "-pk"), _AT_ONCE).get_page(request.GET.get("page")),
    }
    return render(request, "peers/moderate.html", context)


def _act(request: Request, study: Study) -> str:
    action, name = request.POST.get("action", ""), "".join(filter(str.isalnum, request.POST.get("id", "")))
    if action in ("close", "stop"):
        if report := notes.open_reports(study).filter(note__public_id=name).first():
            notes.close_report(report, request.user, stop_sender=action == "stop")
            return _("The report is closed.")
    elif action == "allow":
        if sender := study.participants.filter(public_id=name, erased_at=None).first():
            notes.set_stopped(sender, request.user, stopped=False)
            return _("They can send notes again.")
    elif note := notes.notes_in(study).filter(public_id=name).first():
        if action == "deliver":
            delivered = notes.deliver(note, request.user)
            return _("The note is delivered.") if delivered else str(Reason.UNREACHABLE.label)
        if action in _KEEPING_BACK:
            notes.keep_back(note, request.user, action)
            return _("The note is kept back, and its sender can see why.")
    raise BadInput(_("That is no longer there. A colleague dealt with it, or it was erased."))
