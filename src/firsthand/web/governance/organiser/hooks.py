from django.utils.translation import gettext_lazy as _

from firsthand.web.core import registry
from firsthand.web.governance.organiser.warming import warm_local_models
from firsthand.web.studies.callers import close_callers
from firsthand.web.studies.models import Role

registry.study_nav(_("Overview"), "organiser:overview", roles=[Role.ORGANISER], order=10)
registry.study_nav(_("Protocol"), "organiser:protocol", roles=[Role.ORGANISER], order=15)
registry.study_nav(_("Team"), "organiser:team", roles=[Role.ORGANISER], order=20)
registry.study_nav(_("Join codes"), "organiser:codes", roles=[Role.ORGANISER], order=25)
registry.study_nav(_("Participants"), "organiser:participants", roles=[Role.ORGANISER], order=30)
registry.on_shutdown(close_callers)
registry.periodic(seconds=10)(warm_local_models)
