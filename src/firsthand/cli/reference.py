"""The command reference, from the commands themselves: `python -m firsthand.cli.reference FILE`."""

import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from firsthand.cli import app

_OPENING = """\
<!-- Written by `make docs` from the commands' own help. Edit that, and not this file. -->

# Commands

`firsthand COMMAND --help` prints the same text. The exit status is 0 when the work is done, 1 when a
threshold was passed or a check failed, 2 for bad input, and 3 when the work is incomplete.
"""
# Options, variables, paths and model names, which Markdown could read as emphasis or join with a dash.
_CODE = re.compile(r"(?<![\w`-])(--[a-z][\w-]*|[A-Z]+(?:_[A-Z]+)+|[a-z]+:[A-Za-z][\w-]*(?:\.\w+)*)")


def reference() -> str:
    commands = dict(_leaves(typer.main.get_command(app), ()))
    lines = [_OPENING, _filled(", ".join(f"[`{name}`](#{name.replace(' ', '-')})" for name in commands))]
    for name, command in commands.items():
        lines += _section(name, command, None if name == "audit" else commands["audit"])
    return "\n".join(lines) + "\n"


# Typer's own classes differ from one version to the next, so they are not named here.
def _leaves(command: Any, path: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    if not hasattr(command, "commands"):
        yield " ".join(path), command
        return
    for name in sorted(command.commands):
        if not command.commands[name].hidden:
            yield from _leaves(command.commands[name], (*path, name))


def _section(name: str, command: Any, audit: Any) -> Iterator[str]:
    """Options that mean the same as those of `audit` are only named."""
    shown = [parameter for parameter in command.params if not parameter.hidden]
    usage = [
        _spelled(each) if each.required else f"[{_spelled(each)}]"
        for each in shown
        if each.required or each.param_type_name == "argument"
    ]
    usage += ["[OPTIONS]"] * (len(usage) < len(shown))
    told = {_entry(each) for each in audit.params} if audit else set()
    shared = ", ".join(f"`{each.opts[0]}`" for each in shown if _entry(each) in told)
    text = [f"`{' '.join(['firsthand', name, *usage])}`:", _marked(command.help or "")]
    text += [f"It takes {shared} as [`audit`](#audit) does."] * bool(shared)
    yield f"\n## {name}\n\n{_filled(' '.join(text))}"
    if own := [_entry(each) for each in shown if _entry(each) not in told]:
        yield "\n" + "\n".join(own)


def _entry(parameter: Any) -> str:
    return _filled(f"- `{_spelled(parameter)}`{_default(parameter)}: {_marked(parameter.help or '')}", "  ")


def _filled(text: str, indent: str = "") -> str:
    return textwrap.fill(text, 120, subsequent_indent=indent, break_long_words=False, break_on_hyphens=False)


def _spelled(parameter: Any) -> str:
    value: str = parameter.metavar or parameter.name.upper().rstrip("_")
    if parameter.param_type_name == "argument":
        return f"{value}..." if parameter.nargs == -1 and "..." not in value else value
    names = " / ".join([*parameter.opts, *parameter.secondary_opts])
    return names if parameter.is_flag else f"{names} {value}"


def _default(parameter: Any) -> str:
    default = getattr(parameter.default, "value", parameter.default)
    unset = parameter.required or default is False or default in (None, "", (), [])
    return "" if unset else f" (default `{default}`)"


def _marked(text: str) -> str:
    return _CODE.sub(r"`\1`", " ".join(text.split())).replace("<", "&lt;")


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(reference(), encoding="utf-8", newline="\n")
