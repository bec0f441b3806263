"""What the journey announces to the apps above it."""

from django.dispatch import Signal

# With `participant`, under their lock, once they have answered the consent page of an amended protocol.
consented_again = Signal()
