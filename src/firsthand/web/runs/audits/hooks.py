from firsthand.web.core import registry
from firsthand.web.runs import engine
from firsthand.web.runs.audits import uploads

registry.periodic(seconds=600)(uploads.discard_old)
registry.periodic(seconds=60)(engine.refresh_old_reports)
