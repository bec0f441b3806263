"""Keeping each app's translations in step with its source. Only developers need this, and GNU gettext."""

import shutil
import tempfile
from contextlib import chdir
from pathlib import Path

import polib
from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import makemessages

_PLURAL_FORMS = {"ko": "nplurals=1; plural=0;"}
_NO_STRINGS = ("migrations", "static", "locale", "__pycache__")


def app_names() -> list[str]:
    return [app.label for app in apps.get_app_configs() if app.name.startswith("firsthand.")]


def languages() -> list[str]:
    return [code for code, _ in settings.LANGUAGES if code != "en"]


def path_of(app: str, language: str) -> Path:
    return Path(apps.get_app_config(app).path, "locale", language, "LC_MESSAGES", "django.po")


class _MakeMessages(makemessages.Command):
    # A protocol's faults are raised without Django, and translated by the page that shows them.
    xgettext_options = [*makemessages.Command.xgettext_options, "--keyword=Invalid"]


def extract(app: str) -> polib.POFile:
    """Django's makemessages reads the current folder, so it is given a copy of the app's own files."""
    folders = {Path(each.path) for each in apps.get_app_configs()}

    def left_out(parent: str, names: list[str]) -> list[str]:
        return [name for name in names if name in _NO_STRINGS or Path(parent, name) in folders]

    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        shutil.copytree(apps.get_app_config(app).path, scratch, ignore=left_out, dirs_exist_ok=True)
        Path("locale").mkdir()
        call_command(_MakeMessages(), locale=["en"], no_location=True, verbosity=0)
        made = Path("locale/en/LC_MESSAGES/django.po")
        return polib.pofile(str(made)) if made.exists() else polib.POFile()


def _first_translations(language: str) -> dict[tuple[str | None, str], polib.POEntry]:
    """Django merges all catalogues, and the first app to translate a string decides it for every app."""
    paths = [path for app in reversed(app_names()) if (path := path_of(app, language)).exists()]
    entries = (entry for path in paths for entry in polib.pofile(str(path)).translated_entries())
    return {(entry.msgctxt, entry.msgid): entry for entry in entries}


def merged(app: str, language: str) -> polib.POFile:
    """The app's strings as they are now, with the translations that its pages will really show."""
    path = path_of(app, language)
    old = polib.pofile(str(path)) if path.exists() else polib.POFile()
    known = _first_translations(language)
    plural_forms = old.metadata.get("Plural-Forms") or _PLURAL_FORMS.get(
        language, "nplurals=2; plural=(n != 1);"
    )
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header = old.header or "Model-written. No native speaker has reviewed it."
    catalogue.metadata = {
        "Language": language,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": plural_forms,
    }
    for entry in extract(app):
        previous = known.get((entry.msgctxt, entry.msgid), entry)
        if entry.msgid_plural:
            forms = range(int(plural_forms.partition(";")[0].partition("=")[2]))
            entry.msgstr_plural = {form: previous.msgstr_plural.get(form, "") for form in forms}
        else:
            entry.msgstr = previous.msgstr
        catalogue.append(entry)
    return catalogue


def main(names: list[str]) -> int:
    """Write each catalogue and compile it. The status is 1 while any string lacks a translation."""
    if unknown := set(names) - set(app_names()):
        raise SystemExit(f"There is no app named {min(unknown)}. Apps: {', '.join(app_names())}.")
    missing = 0
    # All are read before any is written, so a string that has moved to another app keeps its translation.
    catalogues = {(app, code): merged(app, code) for app in names or app_names() for code in languages()}
    for (app, language), catalogue in catalogues.items():
        if not catalogue:
            continue
        path = path_of(app, language)
        path.parent.mkdir(parents=True, exist_ok=True)
        catalogue.save(str(path), newline="\n")
        catalogue.save_as_mofile(str(path.with_suffix(".mo")))
        for entry in catalogue.untranslated_entries():
            print(f"{app} ({language}) lacks: {entry.msgid}")
            missing += 1
    return 1 if missing else 0
