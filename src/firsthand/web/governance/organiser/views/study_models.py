"""The models under test, their keys, and trying one."""

import asyncio
import string
import time
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from firsthand.errors import BadInput, FirsthandError
from firsthand.providers import Caller
from firsthand.providers.keys import find_key
from firsthand.records import Message, Reply
from firsthand.records import Request as ModelRequest
from firsthand.web.core import lanes
from firsthand.web.core.forms import clean_text
from firsthand.web.core.protocol import Protocol, StudyModel
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.organiser.editor.entries import MODEL
from firsthand.web.governance.organiser.editor.form import Form
from firsthand.web.governance.organiser.editor.layout import Data
from firsthand.web.governance.organiser.views.common import organiser_only, say_saved, to
from firsthand.web.studies import callers, keys
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.models import Role, Study

# Long enough for a small local model to download and load.
_TRY_SECONDS = 300
_KEY_CHARACTERS = 4000


def _listing(request: Request, study: Study, **tried: Any) -> HttpResponse:
    rows = [(model, bool(keys.key_for(study, model))) for model in lifecycle.working_copy(study).models]
    return render(request, "organiser/models.html", {"rows": rows, **tried})


@organiser_only()
def listing(request: Request, study: Study) -> HttpResponse:
    return _listing(request, study)


@organiser_only(refused="models")
def edit(request: Request, study: Study, name: str = "") -> HttpResponse:
    def new(protocol: Protocol) -> Data:
        # An id that an earlier version used would join two models' attempts in the exports.
        used = {model["id"] for version in study.versions.all() for model in version.data["models"]}
        used |= {model.id for model in protocol.models}
        names = (*string.ascii_lowercase, *map(str, range(1, len(used) + 2)))
        free = next(each for each in names if each not in used)
        masked = {"ko": f"모델 {free.upper()}", "en": f"Model {free.upper()}"}
        return {"id": free, "name": masked}

    form = Form(study, MODEL, "models", name, None if name else new)
    if request.method == "POST" and _save(request, form):
        return to("models", study)
    model = form.protocol.model(name) if name else None
    context = {
        "model": model,
        "has_key": model and bool(keys.key_for(study, model)),
        "key_was_typed": bool(request.POST.get("key")),
        **form.context(request),
    }
    return render(request, "organiser/model.html", context, status=form.status)


def _save(request: Request, form: Form) -> bool:
    with lifecycle.changing(form.study) as study:
        protocol = form.submit(request)
        if protocol is None:
            return False
        try:
            key = find_key(request.POST.get("key", ""), ())
        except BadInput:
            key = None
        if key is None or len(key) > _KEY_CHARACTERS:
            form.faults["key"] = _("That does not look like a key. Copy it again.")
            return False
        model = protocol.model(form.name)
        had_key = not form.new and keys.key_for(study, form.protocol.model(form.name))
        lifecycle.save(study, protocol)
        if key or "forget_key" in request.POST:
            keys.set_key(study, model, key)
        elif had_key and not keys.key_for(study, model):
            messages.warning(
                request, _("The address changed, so the old key is not sent there. Enter a key.")
            )
    say_saved(request, study)
    return True


@organiser_only(refused="models")
@require_POST
def remove(request: Request, study: Study, name: str) -> HttpResponse:
    with lifecycle.changing(study):
        protocol = lifecycle.working_copy(study)
        kept = tuple(model for model in protocol.models if model.id != name)
        lifecycle.save(study, protocol.model_copy(update={"models": kept}))
    say_saved(request, study)
    return to("models", study)


@staff(Role.ORGANISER)
@require_POST
async def try_it(request: Request, study: Study, name: str) -> HttpResponse:
    def find() -> tuple[StudyModel, str]:
        try:
            model = lifecycle.working_copy(study).model(name)
        except KeyError:
            raise Http404 from None
        return model, keys.key_for(study, model)

    model, key = await lanes.run("usual", find)
    started = time.monotonic()
    try:
        async with asyncio.timeout(_TRY_SECONDS):
            reply = await _greet(model, key)
    except FirsthandError as error:
        reply = Reply("error", error=str(error))
    except TimeoutError:
        reply = Reply("error", error=_("The model took too long to answer."))
    seconds = time.monotonic() - started
    said = clean_text(reply.text if reply.has_text else reply.error)[:2000]
    return await lanes.run(
        "usual", _listing, request, study, tried=name, reply=reply, said=said, seconds=seconds
    )


async def _greet(model: StudyModel, key: str) -> Reply:
    system = (Message("system", model.system_prompt),) if model.system_prompt else ()
    greeting = ModelRequest((*system, Message("user", _("Say hello in one sentence."))), model.settings)
    async with callers.open_provider(model, key) as provider:
        # The shared Caller keeps a local model's weights, which are then loaded only once.
        caller = callers.shared_caller(model, key) if provider.local else Caller(provider, retries=0)
        return await caller.ask(greeting)
