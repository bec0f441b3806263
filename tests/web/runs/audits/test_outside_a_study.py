"""Audits that belong to a person, and to no study."""

import pytest
from web.harness import cast
from web.harness.backups import Backup
from web.runs.audits.conftest import Pages
from web.runs.audits.test_runs import start
from web.studies.test_access import filled, routes

from firsthand.web.runs.models import Run
from firsthand.web.server.doctor.database import held_models
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Study


@pytest.fixture
def own(pages, organiser):
    User.objects.filter(pk=organiser.pk).update(can_create_studies=True)
    assert "Audit a model" in pages.client.get("/studies/").text
    assert pages.client.get("/audits/new/", follow=True).status_code == 200
    return Pages(Study.objects.get(owner=organiser), organiser, pages.server)


def test_an_audit_needs_no_study_and_only_its_owner_reaches_it(own, outsider):
    run = start(own, "old", limit=6)
    assert run.state == "done" and "Firsthand audit" in own.get("report", run).text
    assert own.post("download", run).headers["Content-Type"] == "application/zip"
    assert own.study.public_id not in own.client.get("/studies/").text and held_models() == []
    other = cast.client_for(outsider)
    assert other.get(own.url("detail", run)).status_code == 404
    for name, route, view in routes():
        if view.access.who == "staff":
            refused = other if name.startswith("audits:") else own.client
            assert refused.post(filled(route, own.study)).status_code == 404, name


def test_staff_who_may_make_no_study_may_not_audit(db, facilitator):
    client = cast.client_for(facilitator)
    assert "Audit a model" not in client.get("/studies/").text
    assert client.get("/audits/new/").status_code == 404


def test_a_backup_keeps_them_and_a_deleted_one_stays_deleted(own):
    kept, deleted = (start(own, "a", limit=2, judge="none") for _ in range(2))
    backup = Backup()
    own.post("delete", deleted)
    backup.restore()
    assert list(Run.objects.all()) == [kept] and own.get("report", kept).status_code == 200
