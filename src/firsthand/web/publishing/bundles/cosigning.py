"""Taking an overseer's signature on a checkpoint. Only public keys ever reach the server."""

from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.ledger.notes import PRIVATE, Note, Verifier
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.ledger import checkpoints
from firsthand.web.studies.ledger.log import commit
from firsthand.web.studies.ledger.models import Cosignature
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Study

_MOST_KEYS = 10


def cosign(study: Study, by: User, key: str, note: str) -> Cosignature:
    if PRIVATE in key or PRIVATE in note:
        raise BadInput(
            _("That holds your private key. It was not stored. Make a new key, and keep it to yourself.")
        )
    try:
        verifier = Verifier.parse(key.strip())
        signed = Note.parse("\n".join(note.strip().splitlines()) + "\n")
    except ValueError:
        raise BadInput(_("The public key or the signed checkpoint cannot be read.")) from None
    # A checkpoint's note is its text, a blank line and the study's signature.
    checkpoint = study.checkpoints.filter(note__startswith=f"{signed.text}\n", size__gt=0).first()
    if checkpoint is None or Note.parse(checkpoint.note).text != signed.text:
        raise BadInput(_("That is not a checkpoint of this study."))
    line = next((each for each in signed.signatures if Note(signed.text, (each,)).is_signed_by(verifier)), "")
    if not line or verifier == checkpoints.signer(study).verifier:
        raise BadInput(_("The checkpoint is not signed with that key of yours."))
    with locked_study(study):
        known = dict(Cosignature.objects.filter(checkpoint__study=study).values_list("key", "by"))
        if known.get(str(verifier), by.pk) != by.pk:
            raise BadInput(_("That key is another overseer's."))
        if str(verifier) not in known:
            if list(known.values()).count(by.pk) >= _MOST_KEYS:
                raise BadInput(_("You have made too many keys. Use one of your key files."))
            commit(study, "cosigner", {"name": str(by), "key": str(verifier)})
        return checkpoint.cosignatures.get_or_create(key=str(verifier), defaults={"by": by, "line": line})[0]
