"""The installed package: its extras, the offline judge, plug-ins, and the keys in the environment."""

import os
import platform
from collections.abc import Iterator
from importlib.metadata import entry_points
from importlib.util import find_spec
from typing import get_args

from firsthand import __version__, plugins
from firsthand.doctor import Check
from firsthand.errors import BadInput
from firsthand.judges.offline import parameters
from firsthand.providers.keys import find_key

_EXTRAS = {
    "local": ("local models", ("torch", "transformers")),
    "postgres": ("PostgreSQL and workers", ("psycopg", "psycopg_pool", "procrastinate")),
}
_KEY_OWNERS = (
    "ANTHROPIC", "AZURE_OPENAI", "CHATBOT", "GEMINI", "GOOGLE", "LLAMA",
    "OLLAMA", "OPENAI", "OPENROUTER", "VLLM",
)  # fmt: skip


def checks() -> Iterator[Check]:
    yield Check.ok("Firsthand", f"{__version__}, on Python {platform.python_version()}.")
    for name in _EXTRAS:
        yield _extra(name)
    yield _offline_judge()
    yield from _plugins()
    yield from _keys()


def _missing(extra: str) -> list[str]:
    return [module for module in _EXTRAS[extra][1] if find_spec(module) is None]


def _extra(name: str) -> Check:
    purpose, modules = _EXTRAS[name]
    subject, advice = f"Extra '{name}'", f'run pip install ".[{name}]" in Firsthand\'s folder.'
    if not (missing := _missing(name)):
        return Check.ok(subject, f"Installed, for {purpose}.")
    if modules[0] in missing:
        return Check.note(subject, f"Not installed. For {purpose}, {advice}")
    return Check.warning(subject, f"It lacks {', '.join(missing)}. For {purpose}, {advice}")


def _offline_judge() -> Check:
    subject = "Offline judge"
    try:
        name = parameters.read_card()["name"]
        is_whole = name.endswith(f"@{parameters.digest_of()}")
    except (OSError, ValueError, KeyError):
        is_whole = False
    if not is_whole:
        return Check.failed(subject, "Its parameters are damaged or missing. Install Firsthand again.")
    from huggingface_hub import try_to_load_from_cache

    absent = [
        language
        for language, (model, revision) in parameters.ENCODERS.items()
        if not isinstance(try_to_load_from_cache(model, "model.safetensors", revision=revision), str)
    ]
    if absent:
        return Check.note(subject, f"{name}. Its first use in {' or '.join(absent)} downloads an encoder.")
    return Check.ok(subject, f"{name}, with its encoders downloaded.")


def _plugins() -> Iterator[Check]:
    for kind in get_args(plugins.Kind):
        found = entry_points(group=f"firsthand.{kind}")
        if not found:
            yield Check.failed("Plug-ins", f"No {kind} are registered. Install Firsthand with pip.")
        for name in sorted({entry.name for entry in found if not entry.module.startswith("firsthand.")}):
            try:
                plugins.load(kind, name)
            except BadInput as error:
                yield Check.failed("Plug-in", str(error))
            except Exception as error:
                # An outsider's code may raise anything, and its message could hold a key.
                cause = f"raises {type(error).__name__} when it is loaded"
                yield Check.failed("Plug-in", f"The {kind[:-1]} {name!r} {cause}. Update or uninstall it.")
            else:
                yield Check.ok("Plug-in", f"The {kind[:-1]} {name!r} loads.")


def _keys() -> Iterator[Check]:
    usable = []
    variables = [name for owner in _KEY_OWNERS if os.environ.get(name := f"{owner}_API_KEY", "").strip()]
    for variable in variables:
        try:
            find_key(None, [variable])
        except BadInput as error:
            yield Check.failed("API keys", str(error))
        else:
            usable.append(variable)
    if usable:
        yield Check.note("API keys", f"Set: {', '.join(usable)}. To try one, add --model.")
    elif not variables:
        yield Check.note(
            "API keys", "None in the environment. A hosted model needs one, such as OPENAI_API_KEY."
        )
