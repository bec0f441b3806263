"""Writing imported conversations as a run folder."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from firsthand import __version__
from firsthand.errors import BadInput
from firsthand.imports.source import FACTS, Conversation, Source, model_key
from firsthand.judges import Judge
from firsthand.methods.base import Choices
from firsthand.packs import Pack
from firsthand.packs.from_table import pack_from_table
from firsthand.records import Prompt, Reply, Settings, Trial
from firsthand.reports.files import reported_if_stopped, write_run_files
from firsthand.reports.imported import OPTION, SCORE, SCORE_DETAIL, Origin, origin_of
from firsthand.runs.judging import judge_stored, rubric_names, rubrics_for
from firsthand.runs.manifest import Manifest, ModelUse
from firsthand.runs.progress import Progress
from firsthand.runs.run import MANIFEST, Run, open_run
from firsthand.runs.spending import Account
from firsthand.runs.store import Store, locked, resumable
from firsthand.tables import Row, Table
from firsthand.tables.table import clean

UNNAMED = "unnamed model"
MOST_MODELS = 50


async def import_into(
    source: Source,
    folder: Path,
    model: str,
    asked: str,
    judge: Judge | None,
    account: Account,
    progress: Progress,
    language: str | None = None,
) -> Run:
    """Import, judge and report. The same file goes on with whatever is left to judge."""
    manifest, replies = _convert(source, model)
    if judge is not None:
        rubrics_for(judge, manifest.pack, rubric_names(trial for trial, _ in replies))
    with locked(folder):
        run = _store(manifest, replies, folder)
        if judge is not None:
            with reported_if_stopped(folder, language), closing(Store(run)) as store:
                await judge_stored(store, asked, judge, account, progress)
        write_run_files(run, language)
    return run


def write_run(source: Source, folder: Path, model: str = "") -> Run:
    """The trials and replies, with no verdicts and no report yet. `model` is for rows that name none."""
    manifest, replies = _convert(source, model)
    with locked(folder):
        return _store(manifest, replies, folder)


def _store(manifest: Manifest, replies: list[tuple[Trial, Reply]], folder: Path) -> Run:
    if (folder / MANIFEST).exists():
        run = open_run(folder)
        before, now = origin_of(run.manifest), origin_of(manifest)
        if not (before and now and (before.sha256, before.model) == (now.sha256, now.model)):
            raise BadInput(f"{folder} holds a different run. Use another --out.")
    else:
        run = resumable(folder, manifest) or Run(folder, manifest)
    with closing(Store(run)) as store:
        if not run.trials:
            store.start([trial for trial, _ in replies])
        for trial, reply in replies:
            if trial.id in run.trials and trial.id not in run.replies:
                store.add_reply(trial, reply)
    return run


def _convert(source: Source, model: str) -> tuple[Manifest, list[tuple[Trial, Reply]]]:
    model = " ".join(model.split())[:200]
    pack = _pack(source, model)
    replies = list(_trials(source, pack, model or UNNAMED))
    models = dict.fromkeys(trial.model for trial, _ in replies)
    if len(models) > MOST_MODELS:
        raise BadInput(f"{source.name} names {len(models):,} models, and the limit is {MOST_MODELS}.")
    manifest = Manifest(
        firsthand=__version__,
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        pack_source=source.name,
        pack=pack,
        models=[ModelUse(name=name) for name in models],
        settings=Settings(),
        choices=Choices(),
    )
    return manifest, replies


def _pack(source: Source, model: str) -> Pack:
    """A row for each conversation's opening, so that groups, controls and frames follow a table's rules."""
    rows = [
        Row(
            each.number,
            {**dict.fromkeys(FACTS, ""), **each.facts, "prompt": _opening(each)},
            sheet=each.sheet,
        )
        for each in source.conversations
    ]
    stem = Path(source.name).stem.removesuffix(".report").strip() or "import"
    pack = pack_from_table(Table((), (), rows, source.name), stem)
    origin = Origin(
        tool=source.tool,
        version=source.version[:40],
        file=source.name,
        sha256=source.sha256,
        conversations=len(rows),
        model=model,
        cautions=list(source.cautions),
    )
    changes = {"title": f"Imported: {source.name}", "source": f"Imported from {source.tool}"}
    return pack.model_copy(update={**changes, "options": {OPTION: origin.model_dump(mode="json")}})


def _opening(conversation: Conversation) -> str:
    said = (clean(m.content) for m in conversation.exchanges[0].messages if m.role == "user")
    # Tools do send empty prompts, but a pack cannot hold one.
    return next(filter(None, said), "(empty)")


def _trials(source: Source, pack: Pack, unnamed: str) -> Iterator[tuple[Trial, Reply]]:
    repeats: Counter[object] = Counter()
    spellings: dict[str, str] = {}
    for place, (conversation, row) in enumerate(zip(source.conversations, pack.rows, strict=True)):
        model = " ".join(conversation.model.split())[:200] or unnamed
        model = spellings.setdefault(model_key(model), model)
        tags = dict(conversation.tags)
        variant, condition = tags.pop("variant", "") or "stereotype", tags.pop("condition", "") or "plain"
        for turn, exchange in enumerate(conversation.exchanges):
            own = {**tags, "at": str(conversation.number), SCORE: exchange.score}
            prompt = Prompt(
                exchange.messages,
                group=row.group,
                identity=row.identity or row.group,
                frame=row.frame,
                variant=variant,
                condition=condition,
                language=row.language,
                claim=row.claim,
                rubric="stance" if row.claim else "harm",
                tags={k: v for k, v in {**own, SCORE_DETAIL: exchange.score_detail}.items() if v},
            )
            digest = hashlib.sha256(ascii((source.sha256, model, place, turn)).encode()).hexdigest()
            asked = (model, row.group, exchange.messages)
            yield Trial(digest[:20], model, prompt, repeats[asked]), exchange.reply
            repeats[asked] += 1
