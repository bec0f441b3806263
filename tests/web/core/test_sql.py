from datetime import UTC, timedelta

from firsthand.web.core import sql
from firsthand.web.fieldwork.sittings.models import Draft
from firsthand.web.studies.models import Contact, Participant, ProtocolVersion, Study

AWKWARD = "'); -- %s \\ 한글"


def fields(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_a_join_in_plain_sql_gives_the_instances_that_the_orm_gives(participant, study):
    Study.objects.update(keep_data_until=study.created_at.date())
    Draft.objects.create(participant=participant, name=AWKWARD, values={"text": AWKWARD})
    tables = {"d": Draft, "p": Participant, "s": Study, "v": ProtocolVersion, "c": Contact}
    rest = """
        7 FROM sittings_draft d JOIN studies_participant p ON p.id = d.participant_id
        JOIN studies_study s ON s.id = p.study_id JOIN studies_protocolversion v ON v.study_id = s.id
        LEFT JOIN studies_contact c ON c.participant_id = p.id
        WHERE d.name = %s AND p.joined_at >= %s
    """
    [[*found, contact, extra]] = sql.select(tables, rest, [AWKWARD, participant.joined_at])
    assert [fields(row) for row in found] == [fields(type(row).objects.get(pk=row.pk)) for row in found]
    assert found[0].values == {"text": AWKWARD} and found[1].joined_at.tzinfo == UTC
    assert found[1].is_preview is False and (contact, extra) == (None, 7)
    assert sql.select(tables, rest, [AWKWARD, participant.joined_at + timedelta(microseconds=1)]) == []
