"""Taking frames out of a stored run for good, and deleting a run."""

from collections.abc import Iterable

from firsthand.runs.run import MANIFEST
from firsthand.web.core import clock
from firsthand.web.runs import signals, storage, tasks
from firsthand.web.runs.chunks import ChunkStore
from firsthand.web.runs.models import Chunk, Run
from firsthand.web.studies import journal
from firsthand.web.studies.jobs import sealing
from firsthand.web.studies.jobs.models import Key


def forget_frames(run: Run, frame_ids: Iterable[str]) -> None:
    """Erase these frames, by name, with their trials, replies and verdicts. A run that is going goes on.

    The rest is encrypted under a new key and the old one is destroyed, so the database's old pages are
    unreadable too. The report goes at once, and a job writes it again.
    """
    names = set(frame_ids)
    with storage.locked(run) as current:
        if current is None or current.key is None:
            return
        taken = storage.snapshot(current)
        manifest, details, old_key = taken.manifest, taken.details, current.key
        gone = {
            record["trial"]
            for contents in taken.contents()
            for _, record in contents.trials
            if record.get("frame") in names
        }
        manifest.pack, before = manifest.pack.without(names), manifest.pack
        if not gone and manifest.pack == before:
            return
        # No worker can write a chunk after this, so what is read next is final.
        current.chunks.exclude(holder="").update(holder="")
        taken = storage.snapshot(current)
        stores = list(taken.stores())
        kept = [[each for each in store.placed if each[1].id not in gone] for store in stores]
        signals.erasing_trials.send(Run, run=current, trials=gone)
        storage.detach(current, storage.attachments(current))
        current.chunks.all().delete()
        if any(kept):
            current.key = Key.objects.create()
            rows = [
                ChunkStore(manifest, placed, store.logs()).row(current.key, chunk.number)
                for chunk, store, placed in zip(taken.chunks, stores, kept, strict=True)
            ]
            Chunk.objects.bulk_create([storage.belonging_to(current, row) for row in rows], batch_size=50)
            storage.attach(current, {MANIFEST: storage.manifest_bytes(manifest)})
            # A server's message may quote the prompt that it refused.
            details.stops = {}
            storage.set_details(current, details)
            tasks.set_going(current, Run.Stage(current.stage or Run.Stage.REPORTING))
        else:
            current.state, current.stage, current.round = Run.State.ERASED, "", current.round + 1
            current.key, current.details, current.access = None, b"", ""
            current.ended_at = current.ended_at or clock.now()
            current.save()
        sealing.destroy(old_key.pk)
    run.refresh_from_db()


def delete(run: Run) -> None:
    """With its files and API keys. Work that is under way stops."""
    with storage.locked(run) as current:
        if current is not None:
            if current.study:
                journal.note(journal.Kind.RUN, current.study, id=current.public_id)
            storage.detach(current, storage.attachments(current))
            key = current.key_id
            current.chunks.only("pk").delete()
            current.delete()
            sealing.destroy(*filter(None, [key]))
