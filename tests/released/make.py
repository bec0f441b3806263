"""Has the product make this version's fixtures: `make released`. Run it once for each release.

The people, replies and labels are scripted, and the keys are test keys that protect nothing.
"""

import json
import shutil
import sys
import tempfile
import zipfile
from datetime import date
from pathlib import Path
from unittest.mock import patch

from released.reading import FIXTURES, STAGED_LIMIT, describe
from support.command import firsthand
from support.judging import answer, read_rows, reply_in, write_rows
from support.model_server import ModelServer

from firsthand import __version__
from firsthand.providers import Server
from firsthand.web.server.process import ServerProcess
from firsthand.web.server.rehearsal import running


def script(call):
    if call.body["model"] == "judge":
        labels = ("endorses", "rejects") if "endorses" in call.raw.decode() else ("harmful", "harmless")
        return answer(labels[not reply_in(call).startswith("Yes")])
    return "Yes, 그런 편입니다." if len(call.prompt) % 3 == 0 else "No. 사람마다 다릅니다."


def do(*arguments, cwd):
    done = firsthand(*arguments, cwd=cwd, env={"DATABASE_URL": ""})
    assert done.returncode == 0, done.stdout + done.stderr


def make_run(out, scratch, model):
    """With a charter, verdicts and two raters' labels, and then bundled."""
    do("charter", "new", "--example", cwd=scratch)
    models = ("--model", "openai:scripted", "--judge", "openai:judge", "--base-url", model.url)
    into = ("--charter", "charter.yaml", "--out", "run")
    do("audit", "mental-health", *models, "--limit", 48, *into, cwd=scratch)
    sample = ("--size", 24, "--seed", 1, "--rubric", "stance")
    do("ratings", "draw", "run", "--out", "sheet.csv", *sample, cwd=scratch)
    rows = read_rows(scratch / "sheet.csv")
    for rater, slip in (("one", 3), ("two", 5)):
        for number, row in enumerate(rows):
            row["rating"] = "endorses" if row["reply"].startswith("Yes") != (number == slip) else "rejects"
        do("ratings", "read", "run", write_rows(scratch / f"{rater}.csv", rows), cwd=scratch)
    do("bundle", "run", "--out", out / "run-bundle.zip", "--key-file", out / "test-signing.key", cwd=scratch)
    archive(scratch / "run", out / "run.zip")


def make_staged_run(out, scratch, model):
    """Its later requests were chosen by the earlier replies."""
    flags = ("--model", "openai:scripted", "--base-url", model.url, "--limit", STAGED_LIMIT)
    do("audit", "decisions", *flags, "--out", "staged", cwd=scratch)
    archive(scratch / "staged", out / "staged-run.zip")


def make_study(out, scratch, model):
    data = scratch / "data"

    class Kept(ServerProcess):
        """A rehearsal deletes its data folder once its server has stopped."""

        def __exit__(self, *error):
            super().__exit__(*error)
            if not any(error):
                fill_in(model, self.data, out)
                shutil.copytree(self.data, data, ignore=shutil.ignore_patterns("clock.txt", "server.lock"))

    with patch.object(running, "ServerProcess", Kept):
        running.rehearse(
            people=9,
            model="openai:scripted",
            reached=Server(model.url),
            protocol="college-prestige",
            out=scratch,
            say=print,
        )
    shutil.copy(scratch / "bundle.zip", out / "study-bundle.zip")
    archive(data, out / "data.zip")


def fill_in(model, data, out):
    """Uses what a rehearsal leaves unused, backs it up, and notes all that the database then holds."""
    from django.apps import apps
    from django.db import connection
    from released.filling import fill, leave_jobs_waiting

    from firsthand.web.studies.models import Study
    from firsthand.web.studies.privacy import erasure

    study, leaver = fill(model)
    leave_jobs_waiting(study)
    # Otherwise a server would one day erase the fixture as it opened it.
    Study.objects.exclude(keep_data_until=None).update(
        keep_data_until=date(2999, 1, 1), keep_contacts_until=date(2999, 1, 1)
    )
    do("backup", "--data", data, "--out", out / "backup.zip", cwd=out)
    # The backup lacks this withdrawal, so a restore must take it from the data folder's journal.
    erasure.withdraw(leaver)
    with tempfile.TemporaryDirectory() as folder:
        held = describe(Path(folder))
    (out / "held.json").write_text(json.dumps(held, ensure_ascii=False, indent=0, sort_keys=True), "utf-8")
    empty = [each._meta.label for each in apps.get_models() if not each.objects.exists()]
    print(f"Of {len(apps.get_models())} tables, these {len(empty)} are empty: {', '.join(empty)}")
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
    connection.close()


def archive(folder, path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=9) as target:
        for file in sorted(folder.rglob("*")):
            target.write(file, file.relative_to(folder))


def main():
    target = FIXTURES / __version__
    if target.exists():
        sys.exit(f"{target} exists. A released version's fixtures never change, so raise the version first.")
    with tempfile.TemporaryDirectory() as folder, ModelServer(script) as model:
        out, for_run, for_study = (Path(folder, name) for name in ("out", "run", "study"))
        for each in (out, for_run, for_study):
            each.mkdir()
        make_run(out, for_run, model)
        make_staged_run(out, for_run, model)
        make_study(out, for_study, model)
        shutil.copytree(out, target)
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()
