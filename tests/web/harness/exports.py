"""Reading exports back, and people who leave a marker in everything that they write."""

import csv
import io
import tempfile
from zipfile import ZipFile

import pyreadstat
from web.harness import cast, rating

from firsthand.web.core import clock
from firsthand.web.fieldwork.care import flags
from firsthand.web.findings import quoting
from firsthand.web.findings.codes import Codebook
from firsthand.web.studies import consent, people
from firsthand.web.studies.models import Purpose


def downloader(study, organiser):
    client = cast.client_for(organiser)
    return lambda name, **more: client.post(
        f"/studies/{study.public_id}/data/download/", {"table": name, **more}
    )


def unzipped(content):
    archive = ZipFile(io.BytesIO(content))
    return {name: archive.read(name) for name in archive.namelist()}


def rows_in(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def read_sav(content, **options):
    with tempfile.NamedTemporaryFile(suffix=".sav") as file:
        file.write(content)
        file.flush()
        return pyreadstat.read_sav(file.name, **options)


def all_text(content):
    """Whatever a file says, however it is packed."""
    if content.startswith(b"PK"):
        return "\n".join(f"{name}\n{all_text(inner)}" for name, inner in unzipped(content).items())
    if content.startswith(b"$FL2"):
        data, about = read_sav(content, output_format="dict")
        return repr((data, about.file_label, about.column_labels, about.variable_value_labels))
    return content.decode()


def marked_person(study, mark, *, refuses=(), approves=True, group=None, participant=None, distress=3):
    """Their words read MARK-kind. What is private to everyone reads PRIVATE-kind."""
    person = participant or cast.make_participant(study)
    consent.record(person, {purpose: purpose not in refuses for purpose in Purpose.values})
    people.set_contact(person, email=f"{mark}-contact@example.org")
    entry = person.notebook.create(experience="PRIVATE-notebook")
    person.drafts.create(name="chat", values={"text": "PRIVATE-draft"})
    person.notes.create(message_id="n", text="PRIVATE-talk")
    person.peer_notes.create(message_id="n", text="PRIVATE-peer")
    person.incidents.create(study=study, kind="raised", cause="request", note="PRIVATE-note")
    practice = person.attempts.create(sitting=person.sittings.create(is_practice=True), model="model-a")
    person.turns.create(attempt=practice, message_id="p", call="c", text="PRIVATE-practice")
    written = {name: f"{mark}-{name}" for name in ("goal", "stereotype", "reason")}
    person.attempt = attempt = rating.make_attempt(
        person,
        [(f"{mark}-prompt", f"😀 지방대는\n{mark}-reply")],
        marks=[[2, 6]],
        may_quote=approves,
        experience=entry,
        **written | ({"group": group} if group else {}),
    )
    flags.add(study, person, "PRIVATE-crisis", source="chat", level="likely", state="unsent")
    person.care_states.update_or_create(defaults={"ending": "finished", "ended_at": clock.now()})
    for phase in ("baseline", "post"):
        answers = {"distress": distress}
        person.steps.create(phase=phase, questionnaire="distress", protocol_version=1, answers=answers)
    said, shared = f"😀 {mark}-interview", f"{mark}-reflection"
    step = person.steps.create(phase="interview", protocol_version=1, answers={"meaning": said})
    person.shared_reflections.create(entry=entry, text=shared)
    theme = study.codes.filter(kind="theme").first() or study.codes.create(kind="theme", name_en="Pride")
    what = {"code": theme.pk, "span": [2, len(said)]}
    person.codings.create(source="interview", step=step, item="meaning", what=what)
    what = {"code": Codebook(study).of("stereotype")[0].pk, "span": [7, 7 + len(f"{mark}-reply")]}
    person.codings.create(source="reply", attempt=attempt, turn=attempt.turns.first(), what=what)
    for item, text in (("meaning", said), ("", shared)) if approves else ():
        person.quote_approvals.create(digest=quoting.digest(person.pk, item, text))
    return person
