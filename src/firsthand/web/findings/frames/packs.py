"""A study's packs, as rows and as the files that `firsthand audit` takes."""

from typing import Any

from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from firsthand.documents import dump_yaml
from firsthand.errors import BadInput
from firsthand.packs.schema import FORMAT
from firsthand.web.findings.frames.models import StudyPack
from firsthand.web.findings.frames.wording import CONTROL, Wording
from firsthand.web.studies.models import Study

_CASES = {"decisions": "cases", "your-prompts": "prompts"}
_PUBLISHED = "Frames that people made from their own findings. They state stereotypes."
_UNPUBLISHED = (
    "Not published. Its authors may still take their frames back, so keep this file within the study's team."
)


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
    held = [
        (Wording.as_frame if method == "stereotypes" else Wording.as_case)(
            wording, item.name, item.frame.credited if credits else ""
        )
        for item, wording in zip(items, wordings, strict=True)
    ]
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
        "groups": [
            _group(name, control, groups)
            for name, control in sorted(groups.items(), key=lambda group: group[1])
        ],
        **(
            {"frames": held}
            if method == "stereotypes"
            else {"method": method, "options": {_CASES[method]: held}}
        ),
    }


def _group(name: str, is_control: bool, groups: dict[str, bool]) -> dict[str, Any]:
    if not is_control:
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
