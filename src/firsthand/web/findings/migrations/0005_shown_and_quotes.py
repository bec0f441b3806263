from django.db import migrations

from firsthand.web.core.operations import AdoptModel


class Migration(migrations.Migration):
    dependencies = [("findings", "0004_no_reading_days"), ("exports", "0004_shown")]
    operations = [AdoptModel("exports", "Shown"), AdoptModel("exports", "QuoteApproval")]
