"""The private notebook, in which an experience becomes a question to try."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from firsthand.web.fieldwork.care import gate, screening
from firsthand.web.fieldwork.care.flags import Source
from firsthand.web.fieldwork.sittings import drafts
from firsthand.web.fieldwork.sittings.forms import NotebookForm
from firsthand.web.fieldwork.sittings.models import NotebookEntry
from firsthand.web.studies import journal
from firsthand.web.studies.access import Request, participant_only
from firsthand.web.studies.models import Participant, Purpose


def listen(request: Request) -> screening.Screened:
    """Run the crisis screen on the form. The caller holds no lock."""
    names = () if "autosave" in request.POST else ("experience", "assumption", "question")
    return screening.read(Source.NOTEBOOK, *(request.POST.get(name, "") for name in names))


def keep(
    request: Request,
    visit: gate.Visit,
    form: NotebookForm,
    heard: screening.Screened,
    entry: NotebookEntry | None = None,
) -> bool:
    """Store a valid form, as a new entry or in place of this one. True if its words suggest a crisis.

    The notebook was promised to be private, so they are shown the crisis lines and nobody is alerted.
    """
    if form.is_blank:
        return False
    entry = entry or NotebookEntry(participant=visit.participant, words=request.words)
    for name, value in form.cleaned_data.items():
        setattr(entry, name, value)
    entry.save()
    if worrying := bool(heard) and not heard.is_unread:
        messages.info(
            request,
            _(
                "Your note is saved, and nobody has been told what it says. It sounds as if things may be "
                "hard. If you would like to talk, these people are there for you."
            ),
        )
    return worrying


@participant_only
def page(request: Request, participant: Participant) -> HttpResponse:
    heard = listen(request)
    with gate.visit(participant) as visit:
        person = visit.participant
        if not visit.allows(Purpose.SENSITIVE_DATA):
            return TemplateResponse(request, "sittings/notebook.html")
        notebook = person.notebook.filter(words=request.words)
        asked = request.POST.get("entry") or request.GET.get("entry", "")
        edited = notebook.filter(public_id=asked).first() if asked.isalnum() else None
        if request.method != "POST":
            initial = (
                {name: getattr(edited, name) for name in NotebookForm.base_fields}
                if edited
                else drafts.read(person, drafts.NOTEBOOK, request)
            )
            form = NotebookForm(protocol=visit.protocol, initial=initial)
        elif "autosave" in request.POST:
            drafts.save(person, drafts.NOTEBOOK, request, NotebookForm.base_fields)
            return HttpResponse(status=204)
        elif "delete" in request.POST:
            name = "".join(filter(str.isalnum, request.POST["delete"]))
            if notebook.filter(public_id=name).delete()[0]:
                journal.note(journal.Kind.NOTEBOOK, person, id=name)
            return redirect("sittings:notebook")
        elif (form := NotebookForm(request.POST, protocol=visit.protocol)).is_valid():
            if not asked:
                drafts.discard(person, drafts.NOTEBOOK)
            return redirect(
                "care:support" if keep(request, visit, form, heard, edited) else "sittings:notebook"
            )
        cards = {card.id: card for card in visit.protocol.cards}
        entries = [(entry, cards.get(entry.strategy)) for entry in notebook.order_by("-pk")]
        context = {"form": form, "edited": edited, "entries": [] if edited else entries}
        return TemplateResponse(request, "sittings/notebook.html", context)
