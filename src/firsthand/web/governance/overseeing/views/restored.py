"""The page of a study that was restored without its journal, on which an organiser opens it again."""

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from firsthand.web.governance.overseeing.views.common import ask, form_of, prose
from firsthand.web.governance.oversight import record
from firsthand.web.governance.oversight.models import Act
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Role, Study


@staff(Role.ORGANISER)
def confirm(request: Request, study: Study) -> HttpResponse:
    home = reverse("studies:enter", args=[study.public_id])
    if not study.is_shut:
        return redirect(home)

    def open_again(checked: str, understood: bool) -> str:
        with locked_study(study):
            if Study.objects.filter(pk=study.pk, is_shut=True).update(is_shut=False):
                record.note(study, Act.Kind.RESTORED, text=checked, by=request.user)
        return _("The study can be used again. Your confirmation is on its record.")

    form = form_of(
        request,
        checked=prose(_("What did you check?"), help_text=_("This is published. Name no participant.")),
        understood=forms.BooleanField(
            label=_("I understand that decisions made after the backup may have been undone.")
        ),
    )
    return ask(request, form, open_again, back=home, template="oversight/restored.html")
