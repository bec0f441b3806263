import re
import shutil

import polib
import pytest
from support.needs import lacking

from firsthand.web.core import catalogues

PLACEHOLDER = re.compile(r"%\(\w+\)[sd]|</?\w+")


def words(entries):
    return {(entry.msgctxt, entry.msgid): entry.msgstr or entry.msgstr_plural.get(0) for entry in entries}


@pytest.mark.parametrize("app", catalogues.app_names())
def test_every_string_has_korean_and_is_compiled(app):
    if shutil.which("xgettext") is None:
        lacking("GNU gettext")
    catalogue = catalogues.merged(app, "ko")
    assert [entry.msgid for entry in catalogue.untranslated_entries()] == []
    compiled = catalogues.path_of(app, "ko").with_suffix(".mo")
    assert words(polib.mofile(str(compiled)) if compiled.exists() else []) == words(catalogue)
    for entry, korean in zip(catalogue, words(catalogue).values(), strict=True):
        assert set(PLACEHOLDER.findall(korean)) == set(PLACEHOLDER.findall(entry.msgid_plural or entry.msgid))
