"""Filling in the organiser's forms as a browser would."""

from django.urls import reverse
from web.harness.cast import change_protocol

from firsthand.web.server.rehearsal.visitor import Page


def url(name, study, *arguments):
    return reverse(f"organiser:{name}", args=[study.public_id, *arguments])


def fields(response, having="seen"):
    """What the page's form with this field would send untouched."""
    return Page(response.status_code, "", response.text).form(having).values


def submit(client, address, changes=None, *, start=None):
    return client.post(address, {**(start or fields(client.get(address))), **(changes or {})})


def make_ready(study, base_url):
    model = {"id": "a", "name": "Model A", "model": "openai:scripted", "base_url": base_url}
    change_protocol(study, contact="The team", care={"crisis_lines_confirmed": True}, models=[model])
