"""Loading a local model while the first participant reads the consent text, so that they need not wait."""

import asyncio
import threading
from contextlib import suppress
from datetime import timedelta

from firsthand.errors import FirsthandError
from firsthand.providers import Provider
from firsthand.web.core import clock
from firsthand.web.studies import keys
from firsthand.web.studies.callers import shared_caller
from firsthand.web.studies.models import Study

_begun: set[Provider] = set()


def warm_local_models() -> None:
    recently = clock.now() - timedelta(minutes=10)
    studies = Study.objects.filter(participants__joined_at__gt=recently).exclude(status=Study.Status.CLOSED)
    for study in studies.distinct():
        # Only this provider's loading is tied to no event loop.
        for model in (model for model in study.protocol.models if model.provider == "hf"):
            with suppress(FirsthandError):
                provider = shared_caller(model, keys.key_for(study, model)).provider
                if provider not in _begun:
                    _begun.add(provider)
                    threading.Thread(target=_load, args=[provider], daemon=True).start()


def _load(provider: Provider) -> None:
    # The first message meets the same failure, and reports it.
    with suppress(Exception):
        asyncio.run(provider.prepare())
