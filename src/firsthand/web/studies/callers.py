"""Opening a study's models, without exposing the server's own keys or files to an organiser."""

import os
import re
import threading
from pathlib import Path
from typing import Any

from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.providers import Caller, Provider, Server, open_model, split_model
from firsthand.web.core.protocol import StudyModel
from firsthand.web.core.rehearsed import REHEARSED_KEY_ENV, REHEARSED_MODEL, REHEARSED_URL

# A person is waiting, and can press retry. But a model that thinks can take minutes.
TIMEOUT = 300
RETRIES = 2

_callers: dict[tuple[object, ...], Caller] = {}
_opening = threading.Lock()


def shared_caller(model: StudyModel, key: str) -> Caller:
    """The Caller that everyone shares. Call this from synchronous code. Raises FirsthandError."""
    identity = (model.model, model.base_url, model.http_template, model.per_minute, key)
    with _opening:
        if identity not in _callers:
            _callers[identity] = Caller(
                open_provider(model, key), retries=RETRIES, per_minute=model.per_minute
            )
        return _callers[identity]


def open_provider(model: StudyModel, key: str) -> Provider:
    """Checks the settings, and sends nothing."""
    if model.model == os.environ.get(REHEARSED_MODEL) and not (model.base_url or model.http_template):
        # Named on the command line, by the person whose files and keys these are.
        return Server(os.environ.get(REHEARSED_URL), os.environ.get(REHEARSED_KEY_ENV) or None).open(
            model.model, TIMEOUT
        )
    options = safe_options(model.model, model.http_template)
    # None lets the provider read the server's own key, which must never go to an address that was typed in.
    api_key = key or ("" if model.base_url or model.provider == "http" else None)
    return open_model(model.model, base_url=model.base_url, api_key=api_key, timeout=TIMEOUT, options=options)


def safe_options(model: str, http_template: str, *, may_be_folder: bool = False) -> dict[str, Any]:
    """Options under which a provider reads no file or variable of this machine. Raises BadInput."""
    provider, name = split_model(model)
    is_folder = not re.fullmatch(r"\w[\w.-]{0,99}/\w[\w.-]{0,99}", name) or Path(name).exists()
    if provider == "hf" and is_folder and not may_be_folder:
        raise BadInput(_("Name a Hugging Face model as owner/name. A folder on the server cannot be used."))
    if provider == "http" and not http_template:
        raise BadInput(_("The provider http needs an HTTP template."))
    return {"template": http_template, "environment": False} if provider == "http" else {}


async def close_callers() -> None:
    while _callers:
        await _callers.popitem()[1].provider.close()
