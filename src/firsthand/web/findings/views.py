"""A participant gives the researchers a copy of a note from their private notebook, or takes it back."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from firsthand.web.fieldwork.care import flags, gate, screening
from firsthand.web.findings import quoting
from firsthand.web.findings.coding_views import plain_id
from firsthand.web.findings.forms import ShareForm
from firsthand.web.studies.access import Request, participant_only
from firsthand.web.studies.models import Participant, Purpose


@participant_only
def reflections(request: Request, participant: Participant) -> HttpResponse:
    longest = ShareForm.base_fields["text"].max_length  # type: ignore[attr-defined]
    heard = screening.read(flags.Source.REFLECTION, request.POST.get("text", ""), longest=longest)
    with gate.visit(participant) as visit:
        person = visit.participant
        screening.act(visit, heard, stored=False)
        if "take_back" in request.POST:
            quoting.take_back_reflection(person, plain_id(request.POST["take_back"]))
            messages.success(request, _("The copy is erased, with any themes that were noted on it."))
            return redirect("findings:reflections")
        shared = {each.entry_id: each for each in person.shared_reflections.all()}
        rows = []
        notebook = person.notebook.filter(words=request.words)
        for entry in notebook if visit.allows(Purpose.SENSITIVE_DATA) else ():
            is_posted = request.POST.get("share") == entry.public_id and entry.pk not in shared
            words = "\n\n".join(filter(None, (entry.experience, entry.assumption, entry.question)))
            data = request.POST if is_posted else None
            form = ShareForm(data, initial={"text": words}, auto_id=f"%s_{entry.public_id}")
            if form.is_valid():
                person.shared_reflections.create(entry=entry, text=form.cleaned_data["text"])
                messages.success(request, _("Shared. Thank you. You can take it back here at any time."))
                screening.act(visit, heard)
                return heard.then(redirect("findings:reflections"))
            rows.append({"entry": entry, "words": words, "shared": shared.get(entry.pk), "form": form})
        return TemplateResponse(request, "findings/reflections.html", {"rows": rows})
