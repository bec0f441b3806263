from django.utils.translation import gettext_lazy as _

from firsthand.web.core import registry
from firsthand.web.studies.models import Role

registry.study_nav(_("Report"), "report:listing", roles=[Role.ORGANISER], order=78)
