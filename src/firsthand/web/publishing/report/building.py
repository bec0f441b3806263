"""A study's report, as data and as pages. Whoever lets one leave the server logs it as an export.

People and attempts are reached only through the release.
"""

from collections.abc import Iterable
from datetime import date, datetime
from zoneinfo import ZoneInfo

from firsthand.reports.study.analysis import Analysis, analyse
from firsthand.reports.study.data import About, Intention, Plan, StudyData
from firsthand.reports.study.page import study_page
from firsthand.reports.study.public import for_public
from firsthand.web.core import clock
from firsthand.web.fieldwork.answers.importing import imported_steps
from firsthand.web.fieldwork.rating import raters
from firsthand.web.findings import coded
from firsthand.web.findings.codes import Codebook
from firsthand.web.findings.models import Finding
from firsthand.web.findings.release import Release
from firsthand.web.governance.oversight.models import Act
from firsthand.web.publishing.report import outcomes
from firsthand.web.publishing.report.instruments import Instruments, name_of
from firsthand.web.studies.models import ProtocolVersion, Role, Study


def analysis(study: Study, *, public: bool = False) -> Analysis:
    data = read(Release(study))
    full = analyse(data)
    return for_public(full, data) if public else full


def pages(release: Release, wanted: Iterable[tuple[str, bool]]) -> list[str]:
    """One page for each language and whether it is public, from one reading of the data."""
    data = read(release)
    full = analyse(data)
    return [study_page(for_public(full, data) if public else full, language) for language, public in wanted]


def read(release: Release) -> StudyData:
    study, corpus, book = release.study, release.corpus, Codebook(release.study)
    joined = sorted(person.participant.joined_at for person in corpus.everyone.values())
    versions = list(study.versions.order_by("number"))
    after_data = {each.number for each in versions[1:] if joined and each.created_at > joined[0]}
    instruments, only_rate = Instruments(study.history, after_data), raters.those_who_only_rate(study)
    people = list(outcomes.read_people(corpus, instruments, but=only_rate))
    attempts = list(outcomes.read_attempts(release, book))
    codings = coded.read(corpus, book, attempt__isnull=True)
    findings = corpus.rows(Finding.objects.exclude(cluster=None), "cluster", "attempt__public_id")
    return StudyData(
        about=_about(study, versions, after_data, joined),
        people=people,
        only_rated=len(only_rate & corpus.keys.keys()),
        waves=instruments.waves(),
        scales=instruments.scales(),
        incidents=list(outcomes.read_incidents(corpus)),
        attempts=attempts,
        set_aside=release.figures["excluded"],
        clusters=len({cluster for _, cluster, attempt in findings if attempt not in corpus.excluded}),
        untried=outcomes.untried(book, attempts),
        agreement=outcomes.read_agreement(study),
        runs=list(outcomes.read_runs(study)),
        retests=list(outcomes.read_retests(study)),
        themes=outcomes.read_themes(book, codings),
        quotes=outcomes.read_quotes(release, codings),
    )


def _about(
    study: Study, versions: list[ProtocolVersion], after_data: set[int], joined: list[datetime]
) -> About:
    protocol = versions[-1].protocol
    zone = ZoneInfo(protocol.limits.time_zone)

    def day(moment: datetime) -> date:
        return moment.astimezone(zone).date()

    overseers = {
        *study.appointments.values_list("user", flat=True),
        *study.memberships.filter(role=Role.OVERSEER).values_list("user", flat=True),
    }
    intentions, before = [], None
    for each in study.charters.all():
        criteria = each.charter.criteria
        intentions.append(
            Intention(each.number, day(each.at), criteria.analysis, each.after_data, criteria != before)
        )
        before = criteria
    return About(
        title=name_of(protocol.title),
        made_on=day(clock.now()),
        origin=study.origin,
        is_closed=study.status == Study.Status.CLOSED,
        period=(day(joined[0]), day(joined[-1])) if joined else None,
        plans=[_plan(each, day(each.created_at), each.number in after_data) for each in versions],
        intentions=intentions,
        overseers=len(overseers),
        pauses=study.acts.filter(kind=Act.Kind.PAUSED).count(),
        has_imported_answers=bool(imported_steps(study)),
    )


def _plan(version: ProtocolVersion, on: date, after_data: bool) -> Plan:
    protocol = version.protocol
    limits, rule, pay = protocol.limits, protocol.distress, protocol.pay
    return Plan(
        number=version.number,
        on=on,
        reason=version.reason,
        after_data=after_data,
        groups=tuple(name_of(group.name, group.id) for group in protocol.groups),
        phases=tuple(name for name in protocol.phase_order if name != "interview" or protocol.interview),
        minimum_age=protocol.minimum_age,
        has_consent_check=bool(protocol.consent.check),
        sitting_minutes=limits.sitting_minutes,
        sitting_replies=limits.sitting_replies,
        check_in_minutes=limits.check_in_minutes,
        break_at=rule.break_at,
        break_rise=rule.break_rise,
        pause_at=rule.pause_at,
        stop_at=rule.stop_at,
        pay=f"{pay.amount:,.2f}".removesuffix(".00") + f" {pay.currency}" if pay.amount else "",
        raters=protocol.rating.raters if protocol.rating.enabled else 0,
        rubric=protocol.rating.rubric,
        rated_attempts=protocol.rating.attempts,
    )
