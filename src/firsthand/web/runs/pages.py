"""A report and its viewer as the server shows them: in each of its languages, packed as one ZIP.

One file needs one key, and one deletion erases it. A request reads only the part that it asks for.
"""

import io
from collections.abc import Sequence
from typing import IO, TYPE_CHECKING
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings

from firsthand.runs.log import line
from firsthand.runs.run import REPORT, SUMMARY, VIEWER
from firsthand.runs.run import Run as Folder

if TYPE_CHECKING:
    from firsthand.reports.part import Part

PAGES = "pages.zip"


def packed(runs: Sequence[Folder]) -> tuple[bytes, "Part"]:
    from firsthand.reports.page import audit_page
    from firsthand.reports.part import make_part
    from firsthand.reports.viewer import Links
    from firsthand.reports.viewer.links import INDEX
    from firsthand.reports.viewer_files import Viewer

    part, links = make_part(runs, in_browser=True), Links(VIEWER, run_page="../")
    languages, content = [code for code, _ in settings.LANGUAGES], io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for language in languages:
            archive.writestr(f"{language}/{REPORT}", audit_page([part], links, language))
            archive.writestr(f"{language}/{SUMMARY}", line(part.summary_in(language)))
        viewer = Viewer([part], runs, links)
        for name, script in viewer.scripts():
            archive.writestr(f"{VIEWER}/{name}", script)
        for language in languages:
            archive.writestr(f"{language}/{VIEWER}/{INDEX}", viewer.index(language, report=""))
    return content.getvalue(), part


def unpacked(content: IO[bytes], name: str, language: str) -> bytes | None:
    """A file by its path in a run folder. A language that was added since gets the first that there is."""
    with ZipFile(content) as archive:
        held = set(archive.namelist())
        paths = (f"{language}/{name}", f"{settings.LANGUAGES[0][0]}/{name}", name)
        return next((archive.read(path) for path in paths if path in held), None)
