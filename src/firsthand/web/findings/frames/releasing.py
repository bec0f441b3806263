"""Making a version of a pack from approved frames, and publishing it."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from firsthand.documents import dump_yaml
from firsthand.documents.limits import MEGABYTE, YAML_BYTES
from firsthand.errors import BadInput
from firsthand.web.core import clock
from firsthand.web.findings import corpus
from firsthand.web.findings.frames import packs
from firsthand.web.findings.frames.models import Frame, PackFrame, State, StudyPack
from firsthand.web.findings.frames.wording import Wording
from firsthand.web.findings.release import Release
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.allowed import people
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Participant, Study

LICENCES = ("CC-BY-4.0", "CC-BY-SA-4.0", "CC-BY-NC-4.0", "CC0-1.0")
OBSTACLES = {
    "consent": gettext_lazy("The author does not allow publication"),
    "finding": gettext_lazy("Its attempt no longer counts as a finding"),
    "embargo": gettext_lazy("Its finding is kept private while the model's maker responds"),
    "withheld": gettext_lazy("Its attempt's words are withheld from publication"),
}


def approved(study: Study) -> QuerySet[Frame]:
    """Those that a new version would hold."""
    findings = corpus.current(study).values("attempt")
    return Frame.objects.filter(participant__study=study, state=State.APPROVED, attempt__in=findings)


def method_of(row: Frame | PackFrame) -> str:
    return Wording.model_validate(row.wording).method


def obstacles(study: Study, rows: QuerySet[Frame] | QuerySet[PackFrame]) -> dict[int, str]:
    """What keeps each from being published, by primary key. Those that can be are left out."""
    willing = {
        person.participant.pk
        for person in people(study)
        if person.allowed.publication and person.allowed.reuse_in_packs
    }
    findings = set(corpus.current(study).values_list("attempt", flat=True))
    embargoed = Release(study).embargoed
    withheld = corpus.set_aside(study, "withheld")
    found = {}
    for pk, author, attempt, name in rows.values_list("pk", "participant", "attempt", "attempt__public_id"):
        stands = (author not in willing, attempt not in findings, name in embargoed, name in withheld)
        if any(stands):
            found[pk] = list(OBSTACLES)[stands.index(True)]
    return found


def counted(found: dict[int, str]) -> list[tuple[str, int]]:
    return [(str(OBSTACLES[kind]), count) for kind, count in Counter(found.values()).items()]


def _lock(authors: Iterable[int]) -> None:
    """None of them can withdraw or change their mind until the transaction ends."""
    list(Participant.objects.select_for_update(no_key=True).filter(pk__in=authors).order_by("pk").only("pk"))


def make(
    study: Study,
    by: User | None,
    *,
    name: str,
    title: str,
    licence: str,
    publishable: bool = False,
    method: str = "",
) -> StudyPack:
    """The next version under this name. `publishable` leaves out frames that could not be published.

    It holds the frames of one method: `method`, or else that of the first frame.
    """
    with locked_study(study):
        authors = set(approved(study).values_list("participant", flat=True))
        _lock(authors)
        candidates = approved(study).filter(participant__in=authors)
        left_out = obstacles(study, candidates) if publishable else {}
        frames = [each for each in candidates.select_related("participant__keys") if each.pk not in left_out]
        method = method or next(map(method_of, frames), "")
        frames = [each for each in frames if method_of(each) == method]
        if not frames:
            raise BadInput(_("There is no approved question that this test could hold."))
        latest = study.packs.filter(name=name).order_by("-number").first()
        if latest and (latest.title, latest.licence) == (title, licence) and _holds(latest, frames):
            raise BadInput(_("Nothing has changed since version %(version)s.") % {"version": latest.version})
        number = latest.number + 1 if latest else 1
        pack = study.packs.create(
            name=name, number=number, title=title, licence=licence, size=len(frames), created_by=by
        )
        items = [
            PackFrame(
                participant=frame.participant,
                pack=pack,
                attempt_id=frame.attempt_id,
                frame=frame,
                name=frame.name,
                revision=frame.revision,
                wording=frame.wording,
            )
            for frame in frames
        ]
        PackFrame.objects.bulk_create(items, batch_size=200)
        # Indented JSON is a little longer than the YAML, and far quicker to write under a lock.
        if len(json.dumps(packs.content_of(pack), indent=2, ensure_ascii=False).encode()) > YAML_BYTES:
            raise BadInput(
                _("These questions come to more than %(size)s MB, which is the limit for a test.")
                % {"size": YAML_BYTES // MEGABYTE}
            )
        commit(study, "pack", {"pack": name, "version": pack.version, "frames": len(frames)})
    return pack


def _holds(pack: StudyPack, frames: list[Frame]) -> bool:
    return set(pack.items.values_list("name", flat=True)) == {frame.name for frame in frames}


def publish(pack: StudyPack, version: str) -> StudyPack:
    """Fix the file. `version` is the one that the organiser looked at. Raises BadInput."""
    if pack.published_at:
        return pack
    # Writing YAML is slow, so it is done first, and only compared under the lock.
    content = packs.content_of(pack, public=True)
    text = dump_yaml(content)
    with locked_study(pack.study) as study:
        _lock(set(pack.items.values_list("participant", flat=True)))
        pack = study.packs.get(pk=pack.pk)
        if pack.published_at:
            return pack
        if pack.version != version or packs.content_of(pack, public=True) != content:
            raise BadInput(
                _("An author changed something meanwhile. Look at the test again before you publish it.")
            )
        if obstacles(study, pack.items.all()):
            raise BadInput(_("Some questions of this version cannot be published, so nothing was."))
        pack.published_text, pack.published_at = text, clock.now()
        pack.save()
        digest = hashlib.sha256(text.encode()).hexdigest()
        commit(study, "pack_published", {"pack": pack.name, "version": pack.version, "sha256": digest})
    return pack
