"""Errors whose message is written for the user."""

from importlib.util import find_spec


class FirsthandError(Exception):
    """Shown as it is, without a traceback."""

    exit_status = 2


class BadInput(FirsthandError, ValueError):
    """A file, name or setting is wrong. The message names the cause and, where it can, the fix."""


class GroupsDoNotFit(BadInput):
    """The groups are sound, but this pack cannot ask about them. A suite goes on with its other packs."""


class MissingExtra(FirsthandError):
    """A feature needs packages that the base install leaves out."""


class Incomplete(FirsthandError):
    """Work stopped early. What was stored is kept."""

    exit_status = 3


def require_local(feature: str, otherwise: str = "") -> None:
    """Refuse `feature` in one line unless the extra `local` is installed. Imports nothing heavy."""
    if find_spec("torch") is None or find_spec("transformers") is None:
        alternative = f", or {otherwise}" if otherwise else ""
        raise MissingExtra(
            f"{feature} needs the extra 'local': run pip install \".[local]\" in Firsthand's folder"
            f"{alternative}."
        )
