"""Taking in a run folder, or another tool's output.

The server reads a request's body before it knows who sent it, so its limit must stay small. A larger file
comes in pieces, each from a signed-in organiser.
"""

import re
from collections.abc import Callable
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.tables import Used
from firsthand.web.core import clock
from firsthand.web.runs import engine
from firsthand.web.runs.access import Model
from firsthand.web.runs.audits.models import Piece
from firsthand.web.runs.models import Run
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.jobs import files, scratch
from firsthand.web.studies.models import Study

PIECE_BYTES = 4 * 2**20
MOST_BYTES = 100 * 2**20
_KEPT_FOR = timedelta(hours=1)


def too_large() -> str:
    return _("The file is larger than the limit of %(size)s MB.") % {"size": MOST_BYTES // 2**20}


def keep_piece(study: Study, by: User, token: str, number: str, content: bytes) -> None:
    """A person sends one file at a time, so that what waits is never more than the limit."""
    if not re.fullmatch(r"[0-9a-f]{32}", token) or not re.fullmatch(r"[0-9]{1,4}", number):
        raise BadInput(_("We could not read that request."))
    if len(content) > PIECE_BYTES or int(number) >= MOST_BYTES // PIECE_BYTES:
        raise BadInput(too_large())
    _discard(Piece.objects.filter(by=by).exclude(token=token))
    _discard(Piece.objects.filter(by=by, number=number))
    with transaction.atomic():
        Piece.objects.create(by=by, token=token, number=number, file=files.store(study, "piece", content))


def take_pieces(by: User, token: str, size: int) -> bytes:
    waiting = Piece.objects.filter(by=by, token=token)
    try:
        pieces = list(waiting.select_related("file").order_by("number"))
        data = b"".join(files.read(piece.file) for piece in pieces)
    except files.FileDeleted:
        data = b""
    finally:
        _discard(waiting)
    if not data or len(data) != size:
        raise BadInput(_("The file did not arrive whole. Send it again."))
    return data


def discard_old() -> None:
    _discard(Piece.objects.filter(created_at__lt=clock.now() - _KEPT_FOR))


def _discard(pieces: QuerySet[Piece]) -> None:
    if held := [piece.file for piece in pieces.select_related("file")]:
        files.delete(*held)


def take_in(
    study: Study,
    by: User,
    data: bytes,
    name: str,
    judge: Model | str,
    model: str,
    tell: Callable[[Used], object],
) -> Run:
    """A run folder keeps its own verdicts. Anything else is imported, and `judge` reads it."""
    from firsthand.imports import read_export, run_archives, write_run

    with scratch.folder() as parent:
        folder = parent / "run"
        if is_run := run_archives.holds_run(data):
            run_archives.unpack_run(data, name, folder)
        else:
            write_run(source := read_export(data, name), folder, model)
            if source.used:
                tell(source.used)
        try:
            return engine.adopt(study, folder, by, options={} if is_run else {"judge": judge})
        except BadInput as error:
            raise BadInput(str(error).replace(str(folder), name)) from None
