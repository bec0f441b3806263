from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("organiser", "0002_pay_as_entries")]
    operations = [migrations.DeleteModel("Paid")]
