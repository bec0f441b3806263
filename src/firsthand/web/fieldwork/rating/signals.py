"""What rating announces to the layers above it."""

from django.dispatch import Signal

# With `attempt` and `confirmed`, in the transaction in which an attempt settles, or gains or loses its
# confirmation. It is lost when a rater withdraws, the attempt is excluded or its author stops taking part,
# and can come back. The author's erasure is not announced, since it deletes the attempt.
# The item is locked, which holds that erasure off. Taking the author's lock as well could deadlock.
attempt_settled = Signal()
# With `participant`. A receiver returns the names of the groups that they told it they belong to.
groups_declared_elsewhere = Signal()
