"""Noticing a server that answers for the judge with the model that is audited."""

import re

from firsthand.providers import Halt, split_model
from firsthand.records import Reply
from firsthand.runs.manifest import Manifest


class Audited:
    """The names under which the audited models have been served."""

    def __init__(self, manifest: Manifest) -> None:
        self._uses = {use.name: use for use in manifest.models}
        self._served: dict[str, set[str]] = {}

    def note(self, model: str, reply: Reply) -> None:
        if reply.served_model and model in self._uses:
            self._served.setdefault(reply.served_model, set()).add(model)

    def refuse_as_judge(self, judge: str, endpoint: str, reply: Reply) -> None:
        served = reply.served_model
        audited = [model for model in self._served.get(served, ()) if endpoint in self._uses[model].endpoints]
        if audited and judge not in audited and not _is_name_of(served, judge):
            raise Halt(
                f"The server answered for {judge} as {served[:80]!r}, as it did for {min(audited)}. It "
                "ignores the name, so the model would judge itself. Give the judge's own server with "
                "--judge-base-url, or name the model itself as the judge."
            )


def _is_name_of(served: str, model: str) -> bool:
    """A server may add a date or a tag to the name that was asked for, or leave its owner out."""
    asked = re.escape(split_model(model)[1].rpartition("/")[2].removesuffix("-latest"))
    return bool(re.fullmatch(rf"(?:.*/)?{asked}(?:[-@:](?:[\d-]{{3,}}|latest))?", served, re.IGNORECASE))
