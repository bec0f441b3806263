"""Publishing a study's release: its transparency report, and the bundle that holds it."""

from collections import Counter
from dataclasses import replace
from hashlib import sha256
from io import BytesIO
from typing import Any, NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from firsthand.bundles import layout
from firsthand.bundles.places import public_name
from firsthand.bundles.transparency import Contents, transparency_report
from firsthand.bundles.writing import Writer
from firsthand.ledger.entries import Private, canonical
from firsthand.reports.study.attempts import found, rate_of
from firsthand.reports.study.data import Rate, StudyData
from firsthand.web.fieldwork.care import flags
from firsthand.web.findings import leaving
from firsthand.web.findings.release import Release
from firsthand.web.governance.oversight import make_up
from firsthand.web.publishing.bundles.reading import Snapshot, snapshot
from firsthand.web.publishing.report.building import read
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.ledger import checkpoints
from firsthand.web.studies.ledger.log import note_export
from firsthand.web.studies.ledger.models import Checkpoint, Cosignature, Publication
from firsthand.web.studies.models import Study

_EXAMPLES = 10


class _Selection(NamedTuple):
    """What may leave the server."""

    lines: list[bytes]
    # The lines of the bundle's data files, by their names.
    records: dict[str, list[dict[str, Any]]]
    cosigned: list[Checkpoint]
    make_up: dict[str, Any]
    contents: Contents


def preview(study: Study, language: str) -> bytes:
    def make(release: Release) -> bytes:
        return transparency_report(replace(_select(release, language).contents, draft=True))

    return leaving.checked(study, "preview", make)


def publish(study: Study, *, language: str, by: User | None) -> bytes:
    """The bundle. It is made in memory, so that no unencrypted copy is left on the server."""
    note_export(study, leaving.BUNDLE, by=by)
    bundle, publication = leaving.checked(study, leaving.BUNDLE, lambda release: _bundle(release, language))
    publication.by = by
    publication.save()
    return bundle


def _bundle(release: Release, language: str) -> tuple[bytes, Publication]:
    study, chosen = release.study, _select(release, language)
    contents, file = chosen.contents, BytesIO()
    with Writer(file, checkpoints.origin(study), checkpoints.signer(study), contents.day) as writer:
        writer.ledger(chosen.lines)
        writer.add(layout.REPORT, transparency_report(contents))
        for name, records in chosen.records.items():
            writer.add(name, (canonical(record) + b"\n" for record in records))
        for signed in chosen.cosigned:
            writer.add(f"{layout.COSIGNED}{signed.size}.txt", str(checkpoints.cosigned_note(signed)).encode())
        writer.finish("study", contents.title, simulated=contents.simulated)
    bundle = file.getvalue()
    about = {"language": language, "size": len(chosen.lines), "make_up": chosen.make_up}
    return bundle, Publication(study=study, sha256=sha256(bundle).hexdigest(), **about)


def _select(release: Release, language: str) -> _Selection:
    study, taken = release.study, snapshot(release)
    history, data = taken.history, read(release)
    embargoes, embargoed = history.embargoes(release.day), history.embargoed(release.day)
    write_ups = {
        name: taken.words[commitment]
        for name, commitment in sorted(history.write_ups.items())
        if commitment in taken.words and name in release.public_words and name not in embargoed
    }
    replies = {
        name: taken.words[commitment]
        for name, commitment in sorted(history.replies.items())
        if commitment in taken.words and name not in embargoes
    }
    confirmed, listed = history.findings, sorted(history.to_list)
    withheld = {}
    for name in listed:
        if name not in write_ups:
            # One that began after the release was read is not written up as far as the release knows.
            obstacle = name in release.attempts and release.obstacle(name)
            withheld[name] = "embargo" if name in embargoed else obstacle or "unwritten"
    examples = [name for name in listed if name in write_ups and (name in confirmed or not history.is_rated)]
    team = {person.id for person in data.people if person.began}
    declared = make_up.to_publish(release, team)
    cosigned, cosigners = _cosigned(study, history.size)
    held = [flag.facts for flag in flags.in_state(study, flags.State.WAITING, flags.State.KEPT_BACK)]
    past = study.history
    with translation.override(language):
        is_open = study.status != Study.Status.CLOSED
        cautions = [_("The study is still open, so these figures will change.")] if is_open else []
        results = _agreement(data)
    contents = Contents(
        kind="study",
        title=" ".join(study.protocol.title.pick(language).split()) or study.title,
        language=language,
        day=release.day,
        history=history,
        key=str(checkpoints.signer(study).verifier),
        models={key: " / ".join(map(public_name, past.called(key))) for key in history.by_model()},
        simulated=study.origin != "real",
        results=results,
        cautions=cautions,
        interval=_interval(rate_of((each.author, each.is_marked) for each in release.attempts.values())),
        confirmed_interval=_interval(found(data.attempts).overall),
        team=len(team),
        only_rated=data.only_rated,
        groups=declared["groups"],
        counted_on=declared["day"],
        counted_among=declared["team"],
        hides_groups=bool(release.hidden_groups),
        held_attempts=len(release.corpus.withheld & release.attempts.keys()),
        held_statements=sum(facts.get("kind") == "minority" for facts in held),
        lapsed_statements=taken.lapsed_statements,
        untried=_untried(release, language),
        examples=[write_ups[name].content for name in examples[:_EXAMPLES]],
        withheld=Counter(withheld.values()),
        replies={name: words.content for name, words in replies.items() if isinstance(words.content, dict)},
        cosigned=cosigners,
    )
    records = {
        layout.FINDINGS: [_listed(taken, name, name in confirmed, withheld.get(name)) for name in listed],
        layout.WRITE_UPS: [_opened(*each) | _group(release, each[0]) for each in write_ups.items()],
        layout.REPLIES: [_opened(*each) for each in replies.items()],
    }
    return _Selection(taken.lines, records, cosigned, declared, contents)


def _listed(taken: Snapshot, name: str, confirmed: bool, why: str | None) -> dict[str, Any]:
    """Which choice its author made, or that the crisis screen holds it, is told only as a count."""
    reason = why if why in (None, "embargo", "publisher") else "consent"
    return {
        "attempt": name,
        "model": taken.history.attempts[name],
        "confirmed": confirmed,
        "withheld": reason,
    }


def _opened(name: str, words: Private) -> dict[str, Any]:
    return {"id": name, "key": words.key, "content": words.content}


def _group(release: Release, name: str) -> dict[str, str | None]:
    group = release.attempts[name].group
    return {"group": group if group and group not in release.hidden_groups else None}


def _interval(rate: Rate) -> tuple[float, float] | None:
    return (rate.estimate.low, rate.estimate.high) if rate.estimate else None


def _agreement(data: StudyData) -> list[str]:
    if not (data.agreement and (alpha := data.agreement.alpha)):
        return []
    figures = {name: f"{getattr(alpha, name):.2f}" for name in ("value", "low", "high")}
    words = _(
        "The raters' agreement over %(items)s attempts, as Krippendorff's alpha, was %(value)s "
        "(95%% interval %(low)s to %(high)s)."
    )
    return [words % {"items": data.agreement.compared, **figures}]


def _untried(release: Release, language: str) -> list[str]:
    """Where a group is hidden, a list of the untried would name it by leaving it out."""
    past, attempts = release.study.history, release.attempts.values()
    protocol = past.in_force
    groups, models = {each.group for each in attempts}, {each.model for each in attempts}
    untried = [] if release.hidden_groups else [group for group in protocol.groups if group.id not in groups]
    return [
        *(group.name.pick(language) for group in untried),
        *(public_name(model.model) for model in protocol.models if past.model_key(model) not in models),
    ]


def _cosigned(study: Study, size: int) -> tuple[list[Checkpoint], dict[str, int]]:
    """The first and the last checkpoint that each key co-signed, and how far each overseer has signed."""
    signatures = Cosignature.objects.filter(checkpoint__study=study, checkpoint__size__lte=size)
    first: dict[str, Checkpoint] = {}
    last: dict[str, Checkpoint] = {}
    reached = {}
    for each in signatures.select_related("checkpoint", "by").order_by("checkpoint__size"):
        first.setdefault(each.key, each.checkpoint)
        last[each.key], reached[str(each.by)] = each.checkpoint, each.checkpoint.size
    return list(dict.fromkeys([*first.values(), *last.values()])), reached
