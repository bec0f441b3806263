"""Complaints move to a new table, so that no page of the old one stays in the database's files."""

from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from firsthand.web.core import vault
from firsthand.web.core.fields import Secret
from firsthand.web.studies.models import new_public_id


def seal_complaints(apps: Any, schema_editor: Any) -> None:
    earlier, sealed = (apps.get_model("oversight", name) for name in ("Complaint", "SealedComplaint"))
    terms = apps.get_model("oversight", "Appointment").objects.order_by("pk")
    for old in earlier.objects.defer("text", "answer").order_by("pk"):
        writer = old.participant
        key = vault.unwrap(writer.keys.research)
        ciphertexts = earlier.objects.values_list("text", "answer").get(pk=old.pk)
        text, answer = (vault.unseal(key, each) if each else "" for each in ciphertexts)
        not_ended = terms.filter(study=writer.study_id).exclude(ended_at__lt=old.at)
        readers = (not_ended.filter(user=user).first() for user in old.readers.all())
        sealed.objects.create(
            study_id=writer.study_id,
            public_id=old.public_id,
            writer=writer.public_id,
            words=1,
            sent=old.at.isoformat(timespec="seconds"),
            readers=sorted(term.pk for term in readers if term),
            told=[user.pk for user in old.told.all()],
            text=text,
            is_signed=old.is_signed,
            answer=answer,
            is_closed=False,
        )
    # PostgreSQL alters no table whose checks are still put off.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("oversight", "0004_admission")]

    operations = [
        migrations.CreateModel(
            name="SealedComplaint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="complaints",
                        to="studies.study",
                    ),
                ),
                ("public_id", models.CharField(default=new_public_id, max_length=16, unique=True)),
                ("writer", Secret()),
                ("words", Secret()),
                ("sent", Secret()),
                ("readers", Secret()),
                ("told", Secret()),
                ("text", Secret()),
                ("is_signed", Secret()),
                ("answer", Secret()),
                ("is_closed", Secret()),
            ],
            options={"ordering": ["pk"]},
        ),
        migrations.RunPython(seal_complaints),
        migrations.DeleteModel("Complaint"),
        migrations.RenameModel("SealedComplaint", "Complaint"),
    ]
