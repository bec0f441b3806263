from django.utils.translation import pgettext_lazy

from firsthand.web.core import registry
from firsthand.web.runs import engine
from firsthand.web.runs.audits import retests, tasks, uploads
from firsthand.web.studies.models import Role

registry.study_nav(pgettext_lazy("audits", "Runs"), "audits:listing", roles=[Role.ORGANISER], order=70)
registry.periodic(seconds=600)(uploads.discard_old)
registry.periodic(seconds=60)(engine.refresh_old_reports)
engine.on_forgetting(retests.forget)
engine.after_report(tasks.keep_fresh)
