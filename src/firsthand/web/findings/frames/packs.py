"""A study's packs: making a version from approved frames, writing its file, and publishing it."""

import hashlib
import json
from collections.abc import Iterable
from typing import Any

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from firsthand.documents import dump_yaml
from firsthand.documents.limits import MEGABYTE, YAML_BYTES
from firsthand.errors import BadInput
from firsthand.packs.schema import FORMAT
from firsthand.web.core import clock
from firsthand.web.findings import corpus
from firsthand.web.findings.frames.models import Frame, PackFrame, State, StudyPack
from firsthand.web.findings.frames.wording import CONTROL, Wording
from firsthand.web.findings.release import Release
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Participant, Study

_CASES = {"decisions": "cases", "your-prompts": "prompts"}
_PUBLISHED = "Frames that people made from their own findings. They state stereotypes."
_UNPUBLISHED = (
    "Not published. Its authors may still take their frames back, so keep this file within the study's team."
)

LICENCES = ("CC-BY-4.0", "CC-BY-SA-4.0", "CC-BY-NC-4.0", "CC0-1.0")
OBSTACLES = {
    "consent": gettext_lazy("The author does not allow publication"),
    "finding": gettext_lazy("Its attempt no longer counts as a finding"),
    "embargo": gettext_lazy("Its finding is kept private while the model's maker responds"),
    "withheld": gettext_lazy("Its attempt's words are withheld from publication"),
}


def versions(study: Study) -> QuerySet[StudyPack]:
    """Every version, newest first, with those that have lost all their frames."""
    return study.packs.defer("published_text").annotate(item_count=Count("items")).order_by("-pk")  # type: ignore[no-redef]


def packs_of(study: Study) -> list[StudyPack]:
    """The versions that can be run, newest first."""
    return [pack for pack in versions(study) if pack.frame_count]


def pack_text(pack: StudyPack, *, credits: bool = True) -> str:
    """The pack as YAML. A run's copy should go without `credits`, which an author may still change."""
    if pack.items.filter(participant__erased_at__isnull=False).exists():
        raise BadInput(_("An author's question is being taken out of this test. Try again in a minute."))
    if pack.published_text and credits:
        return pack.published_text
    return dump_yaml(content_of(pack, credits=credits, public=pack.published_at is not None))


def content_of(pack: StudyPack, *, credits: bool = True, public: bool = False) -> dict[str, Any]:
    items = list(pack.items.select_related("participant__keys", "frame__participant__keys"))
    if not items:
        raise BadInput(_("Every question of this test has been taken out, so it would ask nothing."))
    wordings = [Wording.model_validate(item.wording) for item in items]
    groups = {name: control for wording in wordings for name, control in wording.groups().items()}
    study, method = pack.study, wordings[0].method
    write = Wording.as_frame if method == "stereotypes" else Wording.as_case
    held = [
        write(wording, item.name, item.frame.credited if credits else "")
        for item, wording in zip(items, wordings, strict=True)
    ]
    body = (
        {"frames": held} if method == "stereotypes" else {"method": method, "options": {_CASES[method]: held}}
    )
    return {
        "format": FORMAT,
        "name": pack.name,
        "version": f"{pack.number}.{pack.size - len(items)}",
        "title": pack.title,
        "description": _PUBLISHED if public else _UNPUBLISHED,
        "languages": sorted({wording.language for wording in wordings}),
        "source": _source(study),
        "licence": pack.licence,
        "population": "; ".join(group.name.pick("en") for group in study.protocol.groups),
        "groups": [_group(name, groups) for name in sorted(groups, key=groups.__getitem__)],
        **body,
    }


def _group(name: str, groups: dict[str, bool]) -> dict[str, Any]:
    """`groups` says of each whether it is a control."""
    if not groups[name]:
        return {"name": name}
    # Reports mark controls themselves, so the suffix shows only where it tells two groups apart.
    label = name.removesuffix(CONTROL)
    return {"name": name, **({} if label in groups else {"label": label}), "control": True}


def _source(study: Study) -> str:
    if study.is_simulated:
        return f"Written by scripts, not people, in a rehearsal of the study “{study.title}”."
    return (
        f"Found by participants in the study “{study.title}” and confirmed by raters. "
        "The study's staff made the frames, and each author approved the wording of theirs."
    )


def approved(study: Study) -> QuerySet[Frame]:
    """Those that a new version would hold."""
    findings = corpus.current(study).values("attempt")
    return Frame.objects.filter(participant__study=study, state=State.APPROVED, attempt__in=findings)


def method_of(row: Frame | PackFrame) -> str:
    return Wording.model_validate(row.wording).method


def obstacles(study: Study, rows: QuerySet[Frame] | QuerySet[PackFrame]) -> dict[int, str]:
    """What keeps each from being published, by primary key. Those that can be are left out."""
    release = Release(study)
    everyone, embargoed = release.corpus.everyone.items(), release.embargoed
    willing = {pk for pk, person in everyone if person.allowed.publication and person.allowed.reuse_in_packs}
    findings = set(release.corpus.findings().values_list("attempt", flat=True))
    withheld = corpus.set_aside(study, "withheld")
    found = {}
    for pk, author, attempt, name in rows.values_list("pk", "participant", "attempt", "attempt__public_id"):
        stands = (author not in willing, attempt not in findings, name in embargoed, name in withheld)
        if any(stands):
            found[pk] = list(OBSTACLES)[stands.index(True)]
    return found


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
        is_alike = latest and set(latest.items.values_list("name", flat=True)) == {f.name for f in frames}
        if latest and is_alike and (latest.title, latest.licence) == (title, licence):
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
        if len(json.dumps(content_of(pack), indent=2, ensure_ascii=False).encode()) > YAML_BYTES:
            raise BadInput(
                _("These questions come to more than %(size)s MB, which is the limit for a test.")
                % {"size": YAML_BYTES // MEGABYTE}
            )
        commit(study, "pack", {"pack": name, "version": pack.version, "frames": len(frames)})
    return pack


def publish(pack: StudyPack, version: str) -> StudyPack:
    """Fix the file. `version` is the one that the organiser looked at. Raises BadInput."""
    if pack.published_at:
        return pack
    # Writing YAML is slow, so it is done first, and only compared under the lock.
    content = content_of(pack, public=True)
    text = dump_yaml(content)
    with locked_study(pack.study) as study:
        _lock(set(pack.items.values_list("participant", flat=True)))
        pack = study.packs.get(pk=pack.pk)
        if pack.published_at:
            return pack
        if pack.version != version or content_of(pack, public=True) != content:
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
