"""Forgetting API keys. A run of a closed study holds its keys only while it is asking or judging."""

import json
from typing import Any

from yarl import URL

from firsthand.providers.keys import SECRET_NAME
from firsthand.web.runs.models import Run
from firsthand.web.studies.models import Study
from firsthand.web.studies.scrubbing import scrub_after_commit

NEEDS_NO_KEY = ("", Run.Stage.REPORTING)


def without_keys(access: str) -> str:
    """A stored `Access`, less the keys of its models and judges. It is read as plain JSON for a migration."""
    reach: dict[str, Any] = json.loads(access or "{}")
    for model in (*reach.get("models", ()), *reach.get("judges", ())):
        model |= {"key": "", "base_url": without_secrets(model["base_url"])}
    if reach.get("judge_server"):
        reach["judge_server"] = without_secrets(reach["judge_server"])
    return access if reach == json.loads(access or "{}") else json.dumps(reach)


def without_secrets(address: str) -> str:
    """An address may hold a password, or a key in its query."""
    try:
        url = URL(address)
    except ValueError:
        return ""
    secret = [name for name in url.query if SECRET_NAME.search(name)]
    if not (secret or url.user or url.password):
        return address
    return str(url.with_user(None).without_query_params(*secret))


def forget_if_closed(run: Run) -> None:
    """Under the run's lock, as its work ends. The caller saves it."""
    if Study.objects.filter(pk=run.study_id or 0, status=Study.Status.CLOSED).exists():
        run.access = without_keys(run.access)
        scrub_after_commit()


def forget_all(study: Study) -> None:
    """In the transaction that closes it. Runs that are under way are locked too, so none ends unnoticed."""
    for run in study.runs.select_for_update(no_key=True).only("stage", "access", "study"):
        if run.stage in NEEDS_NO_KEY:
            run.access = without_keys(run.access)
            run.save(update_fields=["access"])
    scrub_after_commit()
