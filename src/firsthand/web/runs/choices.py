"""The options of a stored run: those that a browser may set, and what is kept of them in the clear."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from firsthand.errors import BadInput
from firsthand.judges.opening import models_of
from firsthand.runs.options import Options
from firsthand.web.runs.access import Access, Model, refuse_saved_judge

# These name files, variables or addresses.
# An address comes in a Model, together with the key that is meant for it.
_NOT_FROM_A_BROWSER = (
    "data",
    "groups",
    "system",
    "rubric",
    "charter",
    "base_url",
    "judge_base_url",
    "key_env",
    "judge_key_env",
)


def checked(options: Mapping[str, Any], reach: Access) -> Options:
    """A judge that comes as a Model is added to `reach`."""
    given = {name: value for name, value in options.items() if value is not None}
    if refused := [name for name in _NOT_FROM_A_BROWSER if given.pop(name, None)]:
        raise BadInput(_("The option %(option)s cannot be used on the server.") % {"option": refused[0]})
    if isinstance(model := given.get("judge"), Model):
        given["judge"], reach.judges, reach.judge_server = model.name, [model], model.base_url or None
    result = Options.checked(given)
    refuse_saved_judge(result.judge)
    if not {model.name for model in reach.judges} <= set(models_of(result.judge)):
        reach.judges, reach.judge_server = [], None
    return result


def plain(options: Options) -> dict[str, Any]:
    """Without the addresses, which may hold a key, and the system prompt, which the manifest has."""
    return options.model_dump(mode="json", exclude={*_NOT_FROM_A_BROWSER, "system_text"})
