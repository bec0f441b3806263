"""A large study's bundle and its preview, which a job makes and the exports' packages keep."""

from firsthand.web.findings.leaving import BUNDLE
from firsthand.web.publishing.exports import packages
from firsthand.web.publishing.exports.models import Package
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.jobs.tasks import task
from firsthand.web.studies.models import Study

PREVIEW = "preview"
SUFFIXES = {BUNDLE: ".zip", PREVIEW: ".html"}


def make(study: Study, what: str, language: str, by: User | None) -> bytes:
    # Imported late, since the report's statistics are slow to load.
    from firsthand.web.publishing.bundles import publishing

    if what == BUNDLE:
        return publishing.publish(study, language=language, by=by)
    return publishing.preview(study, language)


@task("bundles.prepare", on_failure=lambda reason, package, by: packages.fail(package, reason))
def prepare(package: int, by: int) -> None:
    def content(each: Package) -> tuple[bytes, int]:
        return make(each.study, each.what, each.language, User.objects.filter(pk=by).first()), 0

    packages.build(package, content)
