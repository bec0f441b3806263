from django import template

from firsthand.web.core.picker import provider_title
from firsthand.web.governance.organiser.models import PendingAmendment
from firsthand.web.studies.models import Study

register = template.Library()
register.filter(provider_title)


@register.filter
def has_pending_amendment(study: Study) -> bool:
    return PendingAmendment.objects.filter(study=study).exists()
