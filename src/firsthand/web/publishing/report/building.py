"""A study's report, as data and as pages. Whoever lets one leave the server logs it as an export."""

from collections.abc import Iterable

from firsthand.reports.study.analysis import Analysis, analyse
from firsthand.reports.study.page import study_page
from firsthand.reports.study.public import for_public
from firsthand.web.findings.release import Release
from firsthand.web.publishing.report.gathering import gather, read
from firsthand.web.studies.models import Study


def analysis(study: Study, *, public: bool = False) -> Analysis:
    data = gather(study)
    full = analyse(data)
    return for_public(full, data) if public else full


def pages(release: Release, wanted: Iterable[tuple[str, bool]]) -> list[str]:
    """One page for each language and whether it is public, from one reading of the data."""
    data = read(release)
    full = analyse(data)
    return [study_page(for_public(full, data) if public else full, language) for language, public in wanted]
