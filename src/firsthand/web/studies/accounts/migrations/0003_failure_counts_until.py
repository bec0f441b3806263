from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_initial")]

    operations = [migrations.RenameField(model_name="failure", old_name="at", new_name="counts_until")]
