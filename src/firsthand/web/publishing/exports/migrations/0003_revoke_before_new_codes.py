from typing import Any

from django.db import migrations


def revoke(apps: Any, schema_editor: Any) -> None:
    """Sign-ins and links that outlived a replaced code cannot be told from later ones, so all of them end."""
    participants = apps.get_model("studies", "Participant").objects
    for export in apps.get_model("exports", "Export").objects.filter(what__startswith="new code:"):
        replaced = participants.filter(study=export.study_id, pseudonym=export.what.partition(":")[2])
        replaced.update(sign_in_series=1, link_series=1)


class Migration(migrations.Migration):
    dependencies = [("exports", "0002_packages_and_quotes"), ("studies", "0004_private_words")]

    operations = [migrations.RunPython(revoke, migrations.RunPython.noop)]
