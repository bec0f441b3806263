"""WhiteNoise's files and headers, served without Django, since each page requests a dozen of them."""

import warnings
from typing import Any

from whitenoise.middleware import WhiteNoiseMiddleware

from firsthand.web.studies.middleware import CONTENT_SECURITY_POLICY

_PROTECTIVE = [("X-Content-Type-Options", "nosniff"), ("Content-Security-Policy", CONTENT_SECURITY_POLICY)]


def find_files() -> dict[str, Any]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        files: dict[str, Any] = WhiteNoiseMiddleware().files
    return files


async def answer(file: Any, scope: dict[str, Any], send: Any) -> None:
    asked = {
        f"HTTP_{name.decode('latin-1').upper().replace('-', '_')}": value.decode("latin-1")
        for name, value in scope["headers"]
    }
    found, body = file.get_response(scope["method"], asked), b""
    if found.file:
        # They are few and small, so reading one on the event loop holds nothing up.
        with found.file:
            body = found.file.read()
    headers = [(name.encode(), value.encode()) for name, value in (*found.headers, *_PROTECTIVE)]
    await send({"type": "http.response.start", "status": int(found.status), "headers": headers})
    await send({"type": "http.response.body", "body": body})
