"""The models under test, their keys, and trying one."""

import string
from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from firsthand.providers import Caller
from firsthand.records import Message, Reply
from firsthand.records import Request as ModelRequest
from firsthand.web.core import lanes
from firsthand.web.core.forms import posted
from firsthand.web.core.picker import Picked, Picker, Unfit, provider_title, short_name, try_out
from firsthand.web.core.protocol import Protocol, StudyModel
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.organiser.editor.entries import MODEL
from firsthand.web.governance.organiser.editor.form import Form
from firsthand.web.governance.organiser.editor.layout import Data
from firsthand.web.governance.organiser.views.common import organiser_only, save, to
from firsthand.web.studies import callers, keys
from firsthand.web.studies.access import Request, staff
from firsthand.web.studies.models import Role, Study


def _listing(request: Request, study: Study, **tried: Any) -> HttpResponse:
    rows = [
        (m, provider_title(m.model, m.base_url), short_name(m.model), bool(keys.key_for(study, m)))
        for m in lifecycle.working_copy(study).models
    ]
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
    model = form.protocol.model(name) if name else None
    has_key = bool(model and keys.key_for(study, model))
    typed = forms.Form(posted(request))
    advice = _("Leave this empty if it needs none.")
    if has_key:
        advice = _("A key is stored. Leave this empty to keep it.")
    picker = Picker(
        typed,
        start=Picked(model.model, model.base_url, model.http_template) if model else None,
        key_help=f"{advice} " + _("A key is never shown again, and is sent only to this address."),
    )
    if typed.is_valid() and _save(request, form, picker):
        return redirect(f"{reverse('organiser:models', args=[study.public_id])}?try={form.name}")
    about_key = {"has_key": has_key, "key_was_typed": bool(request.POST.get("key"))}
    return form.page(request, "organiser/model.html", model=model, picker=picker, **about_key)


def _save(request: Request, form: Form, picker: Picker) -> bool:
    picked, sent = picker.typed(), request.POST.copy()
    sent.update({"model": picked.name, "base_url": picked.base_url, "http_template": picked.http_template})
    with lifecycle.changing(form.study) as study:
        protocol = form.submit(sent)
        try:
            # The server may have a key of its own.
            key = picker.checked(has_key=lambda picked: True).key
        except Unfit as unfit:
            form.faults.pop("model", None)
            form.faults[unfit.part] = str(unfit)
            return False
        if protocol is None:
            return False
        model = protocol.model(form.name)
        had_key = not form.new and keys.key_for(study, form.protocol.model(form.name))
        save(request, study, protocol)
        if key or "forget_key" in request.POST:
            keys.set_key(study, model, key)
        elif had_key and not keys.key_for(study, model):
            messages.warning(
                request, _("The address changed, so the old key is not sent there. Enter a key.")
            )
    return True


@organiser_only(refused="models")
@require_POST
def remove(request: Request, study: Study, name: str) -> HttpResponse:
    with lifecycle.changing(study):
        protocol = lifecycle.working_copy(study)
        kept = tuple(model for model in protocol.models if model.id != name)
        save(request, study, protocol.model_copy(update={"models": kept}))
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
    tried = await try_out(partial(_greet, model, key))
    if request.htmx:
        return await lanes.run("usual", render, request, "core/tried.html", tried)
    return await lanes.run("usual", _listing, request, study, tried=name, **tried)


async def _greet(model: StudyModel, key: str, hello: str) -> Reply:
    system = (Message("system", model.system_prompt),) if model.system_prompt else ()
    greeting = ModelRequest((*system, Message("user", hello)), model.settings)
    async with callers.open_provider(model, key) as provider:
        # The shared Caller keeps a local model's weights, which are then loaded only once.
        caller = callers.shared_caller(model, key) if provider.local else Caller(provider, retries=0)
        return await caller.ask(greeting)
