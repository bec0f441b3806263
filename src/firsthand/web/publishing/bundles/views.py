"""The signed record's pages: cosigning, publishing, setting attempts aside, and participants' receipts."""

from collections import Counter
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.core.validators import URLValidator
from django.db.models import QuerySet
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from firsthand.errors import BadInput
from firsthand.ledger.notes import to_base64
from firsthand.web.core.downloads import attachment, report_page
from firsthand.web.core.errors import wants_json
from firsthand.web.findings.corpus import set_aside
from firsthand.web.findings.leaving import BUNDLE
from firsthand.web.findings.release import Release
from firsthand.web.findings.setting_aside import SetAsideForm, decisions
from firsthand.web.governance.disclosure import findings
from firsthand.web.publishing.bundles import cosigning, own_page, tasks
from firsthand.web.publishing.exports import packages
from firsthand.web.publishing.exports.models import Package
from firsthand.web.publishing.exports.tasks import prepare
from firsthand.web.studies.access import Request, participant_only, staff
from firsthand.web.studies.ledger import checkpoints
from firsthand.web.studies.ledger.models import Cosignature
from firsthand.web.studies.models import Participant, Role, Study


def _language(asked: str | None, study: Study) -> str:
    return next((each for each in (asked, study.language) if each in dict(settings.LANGUAGES)), None) or "en"


@staff(Role.ORGANISER, Role.OVERSEER)
def overview(request: Request, study: Study) -> HttpResponse:
    signed = checkpoints.checkpoint(study)
    signatures = Cosignature.objects.filter(checkpoint__study=study).select_related("checkpoint", "by")
    latest = {each.key: each for each in signatures.order_by("checkpoint__size")}
    prepared = list(_prepared(request, study).defer("permissions"))
    context = {
        "packages": prepared,
        "is_building": packages.any_building(prepared),
        "checkpoint": signed,
        "key": str(checkpoints.signer(study).verifier),
        "withdrawals": study.participants.filter(is_preview=False).exclude(withdrawn_at=None).count(),
        "cosignatures": list(latest.values()),
        "has_signed": any(each.by == request.user for each in latest.values()),
        "publications": study.publications.select_related("by")[:20],
        "language": _language(None, study),
    }
    return render(request, "ledger/overview.html", context)


@staff(Role.ORGANISER, Role.OVERSEER)
def checkpoint(request: Request, study: Study) -> HttpResponse:
    """The latest, as a file. As JSON it comes with the proof that it continues the one of size `since`."""
    signed = checkpoints.checkpoint(study)
    if not wants_json(request):
        return attachment(str(checkpoints.cosigned_note(signed)), f"checkpoint-{signed.size}.txt")
    asked = request.GET.get("since", "")
    since = int(asked) if asked.isdecimal() and len(asked) < 12 else 0
    proof = checkpoints.tree_at(signed).consistency(since) if 0 < since <= signed.size else []
    return JsonResponse({"note": signed.note, "proof": list(map(to_base64, proof))})


@staff(Role.OVERSEER)
@require_POST
def cosign(request: Request, study: Study) -> HttpResponse:
    try:
        cosigning.cosign(study, request.user, request.POST.get("key", ""), request.POST.get("note", ""))
    except BadInput as error:
        if wants_json(request):
            return JsonResponse({"error": str(error)}, status=400)
        messages.error(request, str(error))
    else:
        if wants_json(request):
            return JsonResponse({"stored": True})
        messages.success(request, _("Your signature is stored."))
    return redirect("ledger:overview", study.public_id)


@staff(Role.ORGANISER, Role.OVERSEER)
def report(request: Request, study: Study) -> HttpResponse:
    return _make(request, study, tasks.PREVIEW, request.GET.get("language"))


@staff(Role.ORGANISER)
@require_POST
def publish(request: Request, study: Study) -> HttpResponse:
    if study.status == Study.Status.DRAFT:
        messages.error(request, _("A study can be published once it has opened."))
        return redirect("ledger:overview", study.public_id)
    return _make(request, study, BUNDLE, request.POST.get("language"))


def _make(request: Request, study: Study, what: str, language: str | None) -> HttpResponse:
    """At once for a small study, and otherwise by a job."""
    language = _language(language, study)
    try:
        if not packages.is_large(study):
            return _answer(what, tasks.make(study, what, language, request.user))
        with translation.override(language):
            prepare(study, what, tasks.SUFFIXES[what], tasks.prepare, by=request.user.pk)
    except BadInput as error:
        messages.error(request, str(error))
    return redirect("ledger:overview", study.public_id)


@staff(Role.ORGANISER, Role.OVERSEER)
@require_POST
def prepared(request: Request, study: Study, name: str) -> HttpResponse:
    package = _prepared(request, study).filter(public_id=name).first()
    content = packages.take(package, request.user) if package else None
    if package is None or content is None:
        messages.warning(request, _("That file is no longer kept. Make it again."))
        return redirect("ledger:overview", study.public_id)
    return _answer(package.what, content)


def _prepared(request: Request, study: Study) -> QuerySet[Package]:
    allowed = tasks.SUFFIXES if Role.ORGANISER in request.roles else [tasks.PREVIEW]
    return study.packages.filter(what__in=allowed)


def _answer(what: str, content: bytes) -> HttpResponse:
    return attachment(content, "bundle.zip") if what == BUNDLE else report_page(content)


@staff(Role.ORGANISER)
@require_POST
def address(request: Request, study: Study) -> HttpResponse:
    """Only participants' browsers go there. The server never does."""
    given, digest = request.POST.get("address", "").strip(), request.POST.get("bundle", "")
    try:
        if given:
            URLValidator(schemes=["https", "http"])(given)
        if len(given) > 500 or not given.isprintable():
            raise ValidationError(given)
    except ValidationError:
        messages.error(request, _("Give a web address that begins with https://, of at most 500 characters."))
    else:
        if digest.isalnum() and study.publications.filter(sha256=digest).update(address=given):
            messages.success(request, _("Saved. Participants see it on their own page."))
    return redirect("ledger:overview", study.public_id)


@staff(Role.ORGANISER)
def attempts(request: Request, study: Study) -> HttpResponse:
    release = Release(study)
    if name := (request.POST.get("attempt") or request.GET.get("attempt", "")).strip():
        return _attempt(request, release, name)
    # Those whose words can leave the server come first, since they are the ones to read.
    names = sorted(release.attempts, key=lambda name: (bool(release.obstacle(name, "maker")), name))
    page = Paginator(names, 50).get_page(request.GET.get("page"))
    words = {
        each.attempt.public_id: each.attempt.stereotype or each.turns[0].text
        for each in findings.read(release, page)
        if each.may_be_quoted
    }
    rows = [(name, words.get(name), release.attempts[name]) for name in page]
    context = {"page": page, "rows": rows, "decisions": decisions(study)}
    return render(request, "ledger/attempts.html", context)


def _attempt(request: Request, release: Release, name: str) -> HttpResponse:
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


@participant_only
def receipt(request: Request, participant: Participant) -> HttpResponse:
    return attachment(own_page.receipt_of(participant).model_dump_json(indent=1), "receipt.json")


@participant_only
def check(request: Request, participant: Participant) -> HttpResponse:
    """Against the newest bundle, or against the one whose file they send."""
    publications, file = participant.study.publications, request.FILES.get("file")
    sent = publications.filter(sha256=sha256(file.read()).hexdigest()).first() if file else None
    newest = publications.first()
    publication = sent or newest
    kinds = Counter(participant.openings.values_list("kind", flat=True))
    context = {
        "publication": publication,
        "checked": publication and own_page.check(participant, publication),
        "receipt": own_page.receipt_of(participant).model_dump_json() if kinds else "",
        "kinds": {"attempt": 0, "write_up": 0, "rating": 0, **kinds, "total": kinds.total()},
        "was_sent": request.method == "POST",
        "is_ours": sent is not None,
        "is_replaced": publication != newest,
        "largest_file": settings.FILE_UPLOAD_MAX_MEMORY_SIZE,
        "key": str(checkpoints.signer(participant.study).verifier),
    }
    return render(request, "ledger/check.html", context)
