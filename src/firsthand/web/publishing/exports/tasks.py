from django.utils.translation import get_language

from firsthand.web.publishing.exports import packages, writing
from firsthand.web.studies.jobs.tasks import Task, enqueue, task
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Study


@task("exports.prepare_export", on_failure=lambda reason, package: packages.fail(package, reason))
def prepare_export(package: int) -> None:
    packages.build(package, lambda each: writing.make(each.study, each.what, each.suffix))


def prepare(study: Study, what: str, suffix: str, job: Task = prepare_export, **ids: int) -> None:
    """Replaces an earlier one of its kind. A second click while it is being prepared does nothing."""
    kind = {"what": what, "suffix": suffix, "language": get_language()}
    with locked_study(study):
        earlier = list(study.packages.filter(**kind))
        if not packages.any_building(earlier):
            for package in earlier:
                packages.remove(package)
            enqueue(job, package=study.packages.create(**kind).pk, **ids)
