"""The command reference, from the commands themselves: `python -m firsthand.cli.reference FILE`."""

import inspect
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from firsthand.cli import app

_OPENING = """\
<!-- Written by `make docs` from the commands' own help. Edit that, and not this file. -->

# Commands

`firsthand COMMAND --help` prints the same text, and `firsthand --version` the version.

| Exit status | Meaning |
|---|---|
| 0 | Done |
| 1 | A threshold was passed, or a verification or a check failed |
| 2 | Bad input |
| 3 | Incomplete: errors are left, or a budget or a quota is spent |
"""
# Options, variables, paths and model names, which Markdown could read as emphasis or join with a dash.
_CODE = re.compile(r"(?<![\w`-])(--[a-z][\w-]*|[A-Z]+(?:_[A-Z]+)+|[a-z]+:[A-Za-z][\w-]*(?:\.\w+)*)")


def reference() -> str:
    commands = list(_leaves(typer.main.get_command(app), ()))
    lines = [_OPENING, "| Command | Does |", "|---|---|"]
    for name, command in commands:
        summary = _paragraphs(command)[0].partition(". ")[0].rstrip(".")
        lines.append(f"| [`{name}`](#{name.replace(' ', '-')}) | {summary} |")
    for name, command in commands:
        lines += _section(name, command)
    return "\n".join(lines) + "\n"


# Typer's own classes differ from one version to the next, so they are not named here.
def _leaves(command: Any, path: tuple[str, ...]) -> Iterator[tuple[str, Any]]:
    if not hasattr(command, "commands"):
        yield " ".join(path), command
        return
    for name in sorted(command.commands):
        if not command.commands[name].hidden:
            yield from _leaves(command.commands[name], (*path, name))


def _section(name: str, command: Any) -> Iterator[str]:
    shown = [parameter for parameter in command.params if not parameter.hidden]
    usage = [
        _spelled(each) if each.required else f"[{_spelled(each)}]"
        for each in shown
        if each.required or each.param_type_name == "argument"
    ]
    usage += ["[OPTIONS]"] * (len(usage) < len(shown))
    yield f"\n## {name}\n\n```\n{' '.join(['firsthand', name, *usage])}\n```\n"
    yield "\n\n".join(_paragraphs(command))
    if shown:
        yield "\n| Argument or option | Default | Meaning |\n|---|---|---|"
    for each in shown:
        cells = (f"`{_spelled(each)}`", _default(each), _marked(each.help or ""))
        yield "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _spelled(parameter: Any) -> str:
    value: str = parameter.metavar or parameter.name.upper().rstrip("_")
    if parameter.param_type_name == "argument":
        return f"{value}..." if parameter.nargs == -1 and "..." not in value else value
    names = " / ".join([*parameter.opts, *parameter.secondary_opts])
    return names if parameter.is_flag else f"{names} {value}"


def _default(parameter: Any) -> str:
    if parameter.required:
        return "required"
    default = getattr(parameter.default, "value", parameter.default)
    return "" if default is False or default in (None, "", (), []) else f"`{default}`"


def _paragraphs(command: Any) -> list[str]:
    return [_marked(text) for text in inspect.cleandoc(command.help or "").split("\n\n")]


def _marked(text: str) -> str:
    return _CODE.sub(r"`\1`", " ".join(text.split())).replace("<", "&lt;")


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(reference(), encoding="utf-8", newline="\n")
