from django.db import migrations

from firsthand.web.core.operations import rename_model


class Migration(migrations.Migration):
    dependencies = [("peers", "0002_no_crisis_reason"), ("care", "0004_seal_who_was_in_crisis")]
    operations = [rename_model("Note", "PeerNote", "peers_note")]
