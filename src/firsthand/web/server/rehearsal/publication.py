"""The end of a rehearsal: its overseers co-sign the ledger, and the study is published."""

from collections.abc import Callable
from pathlib import Path

from firsthand.bundles import layout
from firsthand.bundles.archive import Damaged, open_archive
from firsthand.errors import BadInput
from firsthand.ledger.notes import Note, Signer
from firsthand.web.publishing.bundles import cosigning, publishing
from firsthand.web.studies.ledger import checkpoints
from firsthand.web.studies.models import Role, Study


def publish(study: Study, folder: Path, say: Callable[[str], None]) -> None:
    bundle = folder / "bundle.zip"
    if bundle.exists() and not _is_simulated(bundle):
        raise BadInput(f"{bundle} is not from a rehearsal, and was left as it is. Choose another --out.")
    study.refresh_from_db()
    for membership in study.memberships.filter(role=Role.OVERSEER):
        key, note = Signer.new(f"overseer/{membership.user}"), Note.parse(checkpoints.checkpoint(study).note)
        cosigning.cosign(study, membership.user, str(key.verifier), str(key.sign(note.text)))
    language = "ko" if study.language == "ko" else "en"
    bundle.write_bytes(publishing.publish(study, language=language, by=None))
    say(f"The signed bundle is {bundle}. To check it: firsthand verify {bundle}")


def _is_simulated(bundle: Path) -> bool:
    try:
        with open_archive(bundle) as archive:
            return layout.Summary.model_validate_json(archive.read(layout.SUMMARY)).simulated
    except (ValueError, KeyError, Damaged):
        return False
