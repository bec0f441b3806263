"""The apps' static files, which WhiteNoise serves without Django, since each page requests a dozen."""

from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from whitenoise import WhiteNoise

from firsthand.web.studies.middleware import CONTENT_SECURITY_POLICY


def application() -> Any:
    """A WSGI application, which answers None where it has no such file."""
    files = WhiteNoise(lambda *_: None, add_headers_function=_protect)
    # Last to first, so that the first app to have a file decides it, as in Django.
    for app in reversed(list(apps.get_app_configs())):
        if (folder := Path(app.path, "static")).is_dir():
            files.add_files(str(folder), prefix=settings.STATIC_URL)
    return files


def _protect(headers: Any, path: str, url: str) -> None:
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Content-Security-Policy"] = CONTENT_SECURITY_POLICY
