"""The schema's validation errors, in plain words and in the organiser's language."""

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from firsthand.web.core.protocol.base import Invalid

_WHOLE, _NUMBER = _("Enter a whole number."), _("Enter a number.")
_MESSAGES = {
    "int_parsing": _WHOLE,
    "int_parsing_size": _WHOLE,
    "int_from_float": _WHOLE,
    "float_parsing": _NUMBER,
    "decimal_parsing": _NUMBER,
    "finite_number": _NUMBER,
    "decimal_max_places": _("Use at most %(decimal_places)s decimal places."),
    "greater_than_equal": _("This must be at least %(ge)s."),
    "less_than_equal": _("This must be at most %(le)s."),
    "string_too_short": _("This cannot be empty."),
    "string_too_long": _("Use at most %(max_length)s characters."),
    "too_short": _("Choose at least one."),
    "too_long": _("There can be at most %(max_length)s."),
    "literal_error": _("Choose one of the options."),
}


def faults_of(error: ValidationError, root: str = "") -> dict[str, str]:
    """Messages by dotted path, from `root` where they lie under it."""
    faults = {}
    for fault in error.errors():
        cause = fault.get("ctx", {}).get("error")
        path = ".".join(map(str, (*fault["loc"], *(cause.path if isinstance(cause, Invalid) else ()))))
        faults[path.removeprefix(root)] = _message(fault)
    return faults


def _message(fault: ErrorDetails) -> str:
    context = fault.get("ctx", {})
    if isinstance(cause := context.get("error"), Invalid):
        message = gettext(cause.message) % cause.values
        return f"{message[0].upper()}{message[1:]}."
    if fault["type"] in _MESSAGES:
        return str(_MESSAGES[fault["type"]]) % context
    return fault["msg"].removeprefix("Value error, ")
