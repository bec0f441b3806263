"""A study's charter: drafted part by part, frozen before anyone joins, and then changed by amendment."""

from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _
from pydantic import ValidationError

from firsthand.charters import PARTS, Charter
from firsthand.reports.wording import charter_label
from firsthand.web.core.errors import Refused
from firsthand.web.fieldwork.sittings.recording import follows_data
from firsthand.web.governance.oversight import approvals
from firsthand.web.governance.oversight.models import CharterDraft, CharterVersion, Submission
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.conflicts import fingerprint
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Study

Data = dict[str, Any]
SUBJECT = Submission.Subject.CHARTER


def in_force(study: Study) -> Charter | None:
    version = study.charters.last()
    return version.charter if version else None


def draft_of(study: Study) -> Data | None:
    draft = CharterDraft.objects.filter(study=study).first()
    return draft.data if draft else None


def working_copy(study: Study) -> Data:
    if draft := draft_of(study):
        return draft
    if frozen := in_force(study):
        return frozen.model_dump(mode="json")
    return {"title": study.title, "language": study.language, **{part: {} for part in PARTS}}


def has_data(study: Study) -> bool:
    return study.participants.filter(is_preview=False).exists()


def is_too_late(study: Study) -> bool:
    return has_data(study) and not study.charters.exists()


def gaps(data: Data) -> list[str]:
    """The fields that keep this from being a whole charter."""
    try:
        Charter.model_validate(data)
    except ValidationError as error:
        places = (fault["loc"][:2] for fault in error.errors())
        names = (" › ".join(charter_label(str(step), get_language()) for step in place) for place in places)
        return list(dict.fromkeys(names))
    return []


def save(study: Study, changed: Data) -> None:
    """`changed` replaces whole parts."""
    with locked_study(study):
        _require_in_time(study)
        data = working_copy(study) | changed
        if not gaps(data) and Charter.model_validate(data) == in_force(study):
            discard(study)
        else:
            CharterDraft.objects.update_or_create(study=study, defaults={"data": data})


def discard(study: Study) -> None:
    with locked_study(study):
        CharterDraft.objects.filter(study=study).delete()
        approvals.use_up(study, SUBJECT)


def put_forward(study: Study, seen: str, *, reason: str, by: User) -> CharterVersion | None:
    """Freeze the draft whose fingerprint is `seen`. None while it waits for an overseer."""
    with locked_study(study):
        data, number = draft_of(study), study.charters.count() + 1
        if data is None or seen != fingerprint(data):
            raise Refused(_("The charter changed after you loaded this page. Look at it again first."))
        _require_in_time(study)
        if missing := gaps(data):
            raise Refused(_("The charter is not complete: %(gaps)s") % {"gaps": ", ".join(missing)})
        if number > 1 and not reason.strip():
            raise Refused(_("An amendment needs a reason."))
        if approvals.submit(study, SUBJECT, seen, reason, by):
            return None
        version = study.charters.create(
            number=number,
            data=Charter.model_validate(data).model_dump(mode="json"),
            reason=reason,
            author=by,
            approved_by=[str(overseer) for overseer in approvals.overseers(study)],
            after_data=has_data(study),
        )
        facts = {
            "version": number,
            "charter": version.data,
            "reason": reason,
            "after_data": follows_data(study),
        }
        commit(study, "charter", {**facts, "approved_by": version.approved_by})
        discard(study)
    return version


def _require_in_time(study: Study) -> None:
    if is_too_late(study):
        raise Refused(_("People have already joined. A first charter must come before the data."))
