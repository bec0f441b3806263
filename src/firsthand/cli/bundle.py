"""`firsthand bundle`."""

import secrets
from pathlib import Path
from typing import Annotated

import typer

from firsthand.cli.flags import flag
from firsthand.cli.terminal import say
from firsthand.errors import BadInput

KEY_FILE = "firsthand-signing.key"


def command(
    run: Annotated[Path, typer.Argument(metavar="RUN", help="A run folder.")],
    out: Annotated[Path | None, flag("Where to write it. RUN/bundle.zip by default.", "FILE")] = None,
    key_file: Annotated[
        Path | None, flag(f"Your private key, made if missing. {KEY_FILE} beside RUN by default.", "FILE")
    ] = None,
    language: Annotated[str | None, flag("Of the transparency report: en or ko.", "CODE")] = None,
) -> None:
    """Publish a run as a signed archive that anyone can verify. It holds every prompt and reply."""
    from firsthand.analysis.catalogues import languages
    from firsthand.bundles.held import own_key
    from firsthand.bundles.run_bundle import bundle_run
    from firsthand.runs.log import replace_file
    from firsthand.runs.run import read_manifest

    if language not in (None, *languages()):
        raise BadInput(f"--language {language}: the report is written in {' or '.join(languages())}.")
    out = out or run / "bundle.zip"
    if out.suffix.lower() != ".zip":
        raise BadInput(f"--out {out}: a bundle is a ZIP archive, so end its name in .zip.")
    read_manifest(run)
    # Not in the run, since run folders get passed around.
    key_file = key_file or run.resolve().parent / KEY_FILE
    signer, is_new = own_key(key_file, f"firsthand/auditor/{secrets.token_hex(4)}")
    if is_new:
        say(f"Made a signing key, {key_file}. Keep it private, and sign later bundles with it.")
    checkpoint = out.with_suffix(".checkpoint.txt")
    replace_file(checkpoint, [str(bundle_run(run, out, signer, language)).encode()])
    say(f"Wrote {out}, and its checkpoint {checkpoint} for someone else to keep.")
    say(f"Publish your public key apart from it: {signer.verifier}")
    say(f'To check it: firsthand verify "{out}" --key {signer.verifier}')
