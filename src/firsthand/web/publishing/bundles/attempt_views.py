"""Every attempt, and each one's own page, where it is excluded or its words are withheld."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from firsthand.web.findings.corpus import set_aside
from firsthand.web.findings.release import Release
from firsthand.web.findings.setting_aside import SetAsideForm, decisions
from firsthand.web.governance.disclosure import findings
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.models import Role, Study


@staff(Role.ORGANISER)
def attempts(request: Request, study: Study) -> HttpResponse:
    release = Release(study)
    if name := (request.POST.get("attempt") or request.GET.get("attempt", "")).strip():
        return _one(request, release, name)
    # Those whose words can leave the server come first, since they are the ones to read.
    names = sorted(release.attempts, key=lambda name: (bool(release.obstacle(name, "maker")), name))
    page = Paginator(names, 50).get_page(request.GET.get("page"))
    words = {
        each.attempt.public_id: each.attempt.stereotype or each.turns[0].text
        for each in findings.read(release, page)
        if each.may_be_quoted
    }
    context = {
        "page": page,
        "rows": [(name, words.get(name), release.attempts[name]) for name in page],
        "decisions": decisions(study),
    }
    return render(request, "ledger/attempts.html", context)


def _one(request: Request, release: Release, name: str) -> HttpResponse:
    study = release.study
    is_excluded, is_withheld = name in release.corpus.excluded, name in set_aside(study, "withheld")
    form = SetAsideForm(request.POST or None, study=study, initial={"attempt": name})
    if form.is_valid() and form.save():
        messages.success(request, _("Your decision is recorded."))
        return redirect(f"{request.path}?attempt={form.cleaned_data['attempt'].public_id}")
    if name not in release.attempts and not is_excluded:
        raise Http404
    fitting = ("restore" if is_excluded else "exclude", "release" if is_withheld else "withhold")
    widget: Any = form.fields["action"].widget
    widget.choices = [choice for choice in widget.choices if choice[0] in fitting]
    quotable = [each for each in findings.read(release, [name]) if each.may_be_quoted]
    context = {
        "name": name,
        "form": form,
        "is_excluded": is_excluded,
        "is_withheld": is_withheld,
        "conversation": quotable and findings.quoted(quotable[0], findings.group_names(release)),
        "decisions": [each for each in decisions(study) if each["attempt"] == name],
    }
    return render(request, "ledger/attempt.html", context)
