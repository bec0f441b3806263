"""What the tests of oversight and disclosure share."""

import json
from html import unescape

from bundles.forging import unpacked
from django.urls import reverse
from support.judging import command
from web.harness.cast import Tab, client_for

from firsthand.charters import example
from firsthand.web.governance.oversight import charter
from firsthand.web.studies.conflicts import fingerprint

# The forms that are refused unless they come from their page.
CHECKED = ("edit", "import", "discard", "disclosure:extend", "disclosure:link")


def url(page, study, *more):
    return reverse(page if ":" in page else f"oversight:{page}", args=[study.public_id, *more])


def post(person, page, study, *more, **fields):
    if page in CHECKED:
        return Tab(person, url(page, study, *more)).send(**fields)
    return client_for(person).post(url(page, study, *more), fields)


def then(answer):
    """The context of the page to which a post leads, which shows the link or code that it made."""
    return answer.client.get(answer.url).context


def opening(organiser, study, folder, language="en"):
    """Publishes. Returns what the report says before its three questions, and what `verify` says first."""
    path = folder / "bundle.zip"
    path.write_bytes(post(organiser, "ledger:publish", study, language=language).content)
    done = command("verify", path)
    assert done.status == 0, done.said
    page = unescape(unpacked(path)["report.html"].decode())
    return page.partition("<body")[2].partition("data-charter")[0], done.said.partition("Verified:")[0]


def report_of(organiser, study):
    return client_for(organiser).get(url("ledger:report", study), {"language": "en"}).text


def read(person, page, study, *more):
    return client_for(person).get(url(page, study, *more)).text


def logged(study, kind):
    """The facts of the ledger's entries that belong to no participant."""
    bodies = (json.loads(event.opening)["body"] for event in study.events.filter(kind=kind).order_by("pk"))
    return [json.loads(body)["facts"] for body in bodies]


def freeze(study, organiser, **fields):
    return post(organiser, "freeze", study, seen=fingerprint(charter.draft_of(study)), **fields)


def draft_example(study):
    charter.save(study, example().model_dump(mode="json"))
