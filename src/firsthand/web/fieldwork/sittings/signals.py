"""What sittings announce to the layers above them."""

from django.dispatch import Signal

# With `attempt`, under its author's lock, once they have corrected its form.
attempt_corrected = Signal()
