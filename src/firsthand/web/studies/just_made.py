"""Links and codes that the database keeps only a digest of.

A view that makes one keeps it here and redirects, so that reloading neither makes another nor loses it. It
lies encrypted in its maker's session, which no backup holds, and goes when they sign out.
"""

from typing import Any

from django.http import HttpRequest

from firsthand.web.core import vault


def keep(request: HttpRequest, kind: str, about: object, secret: Any) -> None:
    """Replaces the last of its kind. `about` must change when the secret stops working."""
    sealed = vault.seal(vault.derived_key("just made"), [str(about), secret])
    request.session[f"made {kind}"] = sealed.hex()


def kept(request: HttpRequest, kind: str, *about: object) -> Any:
    """The last secret of this kind, if it is about one of these."""
    if sealed := request.session.get(f"made {kind}"):
        its_own, secret = vault.unseal(vault.derived_key("just made"), bytes.fromhex(sealed))
        if its_own in map(str, about):
            return secret
    return None
