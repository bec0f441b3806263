"""Closing a study forgets every API key, as its page says."""

from importlib import import_module

import pytest
from aiohttp import web
from django.apps import apps
from django.urls import reverse
from web.harness import cast
from web.runs.audits.test_runs import pack, start

from firsthand.web.core.fields import Secret
from firsthand.web.runs import engine, folders
from firsthand.web.studies import keys
from firsthand.web.studies.jobs.models import Job
from firsthand.web.studies.models import Study

KEYS = {"key_1": "secret-model", "key_judge": "secret-judge", "limit": 2}


@pytest.fixture(autouse=True)
def no_report(monkeypatch):
    monkeypatch.setattr(folders, "build_report", lambda run: ({}, not engine.progress(run).problems, None))


def holders():
    """The tables in which a key can be read with the master key."""
    return {
        model.__name__
        for model in apps.get_models()
        for field in model._meta.fields
        if isinstance(field, Secret) or model is Job
        for row in model.objects.all()
        if "secret-" in str(getattr(row, field.attname))
    }


def close(pages):
    pages.client.post(reverse("organiser:close", args=[pages.study.public_id]))
    assert Study.objects.get().status == "closed"


def test_closing_forgets_the_keys_of_models_runs_and_judges(pages, study):
    own = {"id": "own", "name": "A", "model": "openai:own", "base_url": pages.server.url}
    cast.change_protocol(study, models=[own])
    keys.set_key(study, study.protocol.model("own"), "secret-stored")
    in_address = pages.server.url.replace("://", "://me:secret-password@") + "?api_key=secret-query&v=2"
    run = start(pages, "a", "b", own="own", base_url_2=in_address, **KEYS)
    assert holders() == {"ModelKey", "Run"}
    close(pages)
    assert holders() == set()
    run.refresh_from_db()
    assert f"{pages.server.url}?v=2" in run.access


def test_a_run_under_way_ends_with_its_keys_and_then_forgets_them(pages):
    pages.post("new", **pack() | pages.models("a") | pages.judge | KEYS)
    close(pages)
    assert pages.newest().state == "done"
    sent = {call.headers["Authorization"] for call in pages.server.calls}
    assert sent == {"Bearer secret-model", "Bearer secret-judge"} and holders() == set()


def test_after_closing_keys_can_be_given_again_and_are_forgotten_again(pages):
    script, accepted = pages.server.script, set()
    pages.server.script = lambda call: (
        script(call) if call.headers.get("Authorization") in accepted else web.Response(status=401)
    )
    run = start(pages, "a", **KEYS)
    close(pages)
    accepted |= {"Bearer secret-again", "Bearer secret-judge-again"}
    assert "keys are forgotten" in pages.get("detail", run).text
    pages.post("detail", run, key_1="secret-again", key_judge="secret-judge-again")
    assert pages.newest().state == "done" and holders() == set()

    address = pages.get("retest", run).context["form"]["base_url_judge"].value()
    again = {"key_1": "secret-again", "base_url_judge": address, "key_judge": "secret-judge-again"}
    pages.post("retest", run, **pages.models("new"), **again)
    assert pages.newest() != run and pages.newest().state == "done" and holders() == set()


@pytest.mark.parametrize(("status", "left"), [("closed", set()), ("open", {"Run"})])
def test_an_upgrade_forgets_the_keys_of_studies_that_were_closed_before(pages, status, left):
    start(pages, "a", **KEYS)
    Study.objects.update(status=status)
    import_module("firsthand.web.runs.migrations.0002_forget_keys_of_closed_studies").forget(apps, None)
    assert holders() == left
