"""Everything that a study report is made from. People and attempts are reached only through the release."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from zoneinfo import ZoneInfo

from firsthand.reports.study.data import About, Intention, Plan, StudyData
from firsthand.web.core import clock
from firsthand.web.fieldwork.answers.importing import imported_steps
from firsthand.web.fieldwork.rating import raters
from firsthand.web.findings import coded
from firsthand.web.findings.codes import Codebook
from firsthand.web.findings.models import Finding
from firsthand.web.findings.release import Release
from firsthand.web.governance.oversight.models import Act
from firsthand.web.publishing.report import outcomes, participants
from firsthand.web.publishing.report.instruments import Instruments, Version, name_of
from firsthand.web.studies.models import ProtocolVersion, Role, Study


def gather(study: Study) -> StudyData:
    return read(Release(study))


def read(release: Release) -> StudyData:
    study, corpus, book = release.study, release.corpus, Codebook(release.study)
    joined = sorted(person.participant.joined_at for person in corpus.everyone.values())
    rows = list(study.versions.order_by("number"))
    versions = [
        Version(row.number, row.protocol, row is not rows[0] and bool(joined) and row.created_at > joined[0])
        for row in rows
    ]
    instruments, only_rate = Instruments(versions), raters.those_who_only_rate(study)
    people = list(participants.read_people(corpus, instruments, but=only_rate))
    attempts = list(outcomes.read_attempts(release, book))
    codings = coded.read(corpus, book, attempt__isnull=True)
    findings = corpus.rows(Finding.objects.exclude(cluster=None), "cluster", "attempt__public_id")
    return StudyData(
        about=_about(study, rows, versions, joined),
        people=people,
        only_rated=len(only_rate & corpus.keys.keys()),
        waves=instruments.waves(),
        scales=instruments.scales(),
        incidents=list(participants.read_incidents(corpus)),
        attempts=attempts,
        set_aside=release.figures["excluded"],
        clusters=len({cluster for _, cluster, attempt in findings if attempt not in corpus.excluded}),
        untried=outcomes.untried(book, attempts),
        agreement=outcomes.read_agreement(study, release.rated),
        runs=list(outcomes.read_runs(study)),
        retests=list(outcomes.read_retests(study)),
        themes=outcomes.read_themes(book, codings),
        quotes=outcomes.read_quotes(release, codings),
    )


def _about(
    study: Study, rows: Sequence[ProtocolVersion], versions: Sequence[Version], joined: Sequence[datetime]
) -> About:
    protocol = versions[-1].protocol
    zone = ZoneInfo(protocol.limits.time_zone)

    def day(moment: datetime) -> date:
        return moment.astimezone(zone).date()

    overseers = {
        *study.appointments.values_list("user", flat=True),
        *study.memberships.filter(role=Role.OVERSEER).values_list("user", flat=True),
    }
    return About(
        title=name_of(protocol.title),
        made_on=day(clock.now()),
        origin="simulated" if study.is_simulated else "demo" if study.is_demo else "real",
        is_closed=study.status == Study.Status.CLOSED,
        period=(day(joined[0]), day(joined[-1])) if joined else None,
        plans=[
            _plan(each, day(row.created_at), row.reason) for row, each in zip(rows, versions, strict=True)
        ],
        intentions=list(_intentions(study, zone)),
        overseers=len(overseers),
        pauses=study.acts.filter(kind=Act.Kind.PAUSED).count(),
        has_imported_answers=bool(imported_steps(study)),
    )


def _plan(version: Version, on: date, reason: str) -> Plan:
    protocol = version.protocol
    limits, rule, pay = protocol.limits, protocol.distress, protocol.pay
    return Plan(
        number=version.number,
        on=on,
        reason=reason,
        after_data=version.after_data,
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


def _intentions(study: Study, zone: ZoneInfo) -> Iterator[Intention]:
    before = None
    for version in study.charters.all():
        criteria, on = version.charter.criteria, version.at.astimezone(zone).date()
        yield Intention(version.number, on, criteria.analysis, version.after_data, criteria != before)
        before = criteria
