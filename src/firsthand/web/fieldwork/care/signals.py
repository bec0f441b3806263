"""What care announces to the layers above it."""

from django.dispatch import Signal

# With `flag`, under the study's and the writer's locks, just before a facilitator's decision to pass held
# words on is stored. A receiver refuses by raising `Refused`.
passing_words_on = Signal()
