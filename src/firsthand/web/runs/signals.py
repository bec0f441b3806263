"""What stored runs announce to the layers above them."""

from django.dispatch import Signal

# With `run` and `folder`, whenever a folder is made of a stored run. A receiver may add files, such as
# ratings. They are not stored, so it adds them again for every report and download.
folder_made = Signal()
# With `run`, in the transaction that stores a new report. Enqueue anything slow.
report_stored = Signal()
# With `run` and `trials`, a set of ids. A receiver deletes its copies, in the transaction that erases them.
erasing_trials = Signal()
# With `study`. A receiver returns the packs that the study can run: by id, a title and a function that gives
# the pack's YAML.
study_packs = Signal()
