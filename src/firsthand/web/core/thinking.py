"""Labels for a model's reasoning effort, shared by a study's models and by runs."""

from django.utils.translation import gettext_lazy as _

LABEL = _("How much the model thinks before it answers")
CHOICES = [
    ("", _("As it usually does")),
    ("off", _("No thinking")),
    ("low", _("A little")),
    ("medium", _("A moderate amount")),
    ("high", _("A lot")),
]
CAP_HELP = _("Leave this empty, and the model gets the room that it needs. A limit counts its thinking too.")
