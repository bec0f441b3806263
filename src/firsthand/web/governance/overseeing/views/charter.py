"""The charter's pages."""

from functools import partial
from itertools import pairwise
from typing import Any

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from firsthand.charters import PARTS, Charter, changes, read_charter
from firsthand.documents import dump_yaml
from firsthand.errors import BadInput
from firsthand.reports.wording import charter_label
from firsthand.web.core.downloads import attachment
from firsthand.web.core.errors import Refused
from firsthand.web.core.forms import posted
from firsthand.web.governance.organiser.views.common import uploaded
from firsthand.web.governance.overseeing.charter_forms import PartForm, parts_shown
from firsthand.web.governance.overseeing.views.common import ask, form_about, prose
from firsthand.web.governance.oversight import approvals, charter, community, votes
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.conflicts import fingerprint, posts_take_turns
from firsthand.web.studies.models import Role, Study

_ask = partial(ask, back="oversight:charter")


def differences(before: Charter, after: Charter) -> list[dict[str, Any]]:
    return [
        {
            "where": " › ".join(charter_label(name, get_language()) for name in change.where.split(".")),
            "before": [(change.before, True)] if change.before else [],
            "after": [(change.after, True)] if change.after else [],
        }
        for change in changes(before, after)
    ]


def proposed(study: Study) -> dict[str, Any]:
    """The draft: as a difference where a charter is in force, and otherwise whole."""
    draft, frozen = charter.draft_of(study), charter.in_force(study)
    if draft is None:
        return {}
    if frozen and not charter.gaps(draft):
        return {"differences": differences(frozen, Charter.model_validate(draft))}
    return {"parts": parts_shown(draft)}


@staff(Role.ORGANISER, Role.OVERSEER)
@require_safe
def page(request: Request, study: Study) -> HttpResponse:
    draft, versions = charter.draft_of(study), list(study.charters.select_related("author"))
    data, too_late = charter.working_copy(study), charter.is_too_late(study)
    submission = approvals.submitted(study, charter.SUBJECT, fingerprint(draft))
    context = {
        "parts": parts_shown(data),
        "dissent": data.get("dissent", []),
        "draft": draft,
        "gaps": charter.gaps(draft) if draft else [],
        "submission": submission,
        "awaited": submission.awaited if submission else [],
        "refusals": approvals.refusals(study, charter.SUBJECT),
        "frozen": versions[-1] if versions else None,
        "history": [(new, differences(old.charter, new.charter)) for old, new in pairwise(versions)][::-1],
        "too_late": too_late,
        "may_edit": Role.ORGANISER in request.roles and not too_late,
        "minority": community.minority_statements(study),
        "votes": [entry for entry in votes.shown(study) if "result" in entry],
    }
    return render(request, "oversight/charter.html", context)


@staff(Role.ORGANISER)
@posts_take_turns
def edit(request: Request, study: Study, part: str) -> HttpResponse:
    if part not in PARTS:
        raise Http404
    form = PartForm(posted(request), part, charter.working_copy(study)[part])
    lead = _("You can save this half done.")
    if part in ("targets", "team"):
        lead += " " + _("Saving adds more empty rows.")
    title = charter_label(part, get_language())
    return _ask(
        request,
        form,
        lambda **_values: charter.save(study, {part: form.values()}),
        title,
        lead=lead,
        button=_("Save"),
    )


@staff(Role.ORGANISER)
@posts_take_turns
def freeze(request: Request, study: Study) -> HttpResponse:
    is_amendment, draft = study.charters.exists(), charter.draft_of(study)
    form = form_about(request, draft, **({"reason": prose(_("Reason"))} if is_amendment else {}))

    def act(reason: str = "") -> str:
        if charter.put_forward(study, fingerprint(draft), reason=reason, by=request.user):
            return _("The charter is frozen.")
        return _("Sent to the overseers. It holds once each has approved.")

    lead = _(
        "A frozen charter is published and never erased. A later change needs a reason, and is published too."
    )
    if charter.has_data(study):
        lead += " " + _("People have joined, so the report will mark this change as made after the data.")
    title = _("Amend the charter") if is_amendment else _("Freeze the charter")
    button = _("Ask the overseers to approve") if approvals.overseers(study) else _("Freeze the charter")
    return _ask(request, form, act, title, lead=lead, button=button, **proposed(study))


@staff(Role.ORGANISER)
@posts_take_turns
def discard(request: Request, study: Study) -> HttpResponse:
    form, act = form_about(request, charter.draft_of(study)), partial(charter.discard, study)
    return _ask(
        request, form, act, _("Discard the draft"), lead=_("This cannot be undone."), **proposed(study)
    )


@staff(Role.ORGANISER)
@posts_take_turns
def upload(request: Request, study: Study) -> HttpResponse:
    def act(**_file: object) -> None:
        try:
            content, name = uploaded(request) or (b"", "")
            data = read_charter(content, name=name).model_dump(mode="json")
        except BadInput as error:
            raise Refused(str(error)) from error
        # A download of this study's charter carries its minority statements, which are kept already.
        known = {post.said for post in community.minority_statements(study)}
        data["dissent"] = [each for each in data["dissent"] if each["text"] not in known]
        charter.save(study, data)

    form = form_about(request, charter.draft_of(study), file=forms.FileField(label=_("Charter file (YAML)")))
    return _ask(request, form, act, _("Import a charter"), lead=_("It replaces the draft."))


@staff(Role.ORGANISER, Role.OVERSEER)
@require_safe
def export(request: Request, study: Study) -> HttpResponse:
    """What the page shows, less participants' statements: a file could not be erased when they withdraw."""
    data = charter.working_copy(study)
    lasting = [post for post in community.minority_statements(study) if post.member_id]
    dissent = [
        *data.get("dissent", []),
        *({"by": _("A community member"), "text": post.said} for post in lasting),
    ]
    return attachment(dump_yaml(data | {"dissent": dissent}), "charter.yaml")
