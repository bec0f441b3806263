"""`firsthand rehearse`: check the input, start a throwaway server, and play the study on it."""

import asyncio
import tempfile
from collections.abc import Callable
from pathlib import Path

from pydantic import ValidationError

from firsthand.errors import BadInput, Incomplete
from firsthand.providers import Caller, Provider, Server
from firsthand.records import Message, Request
from firsthand.web.core.protocol import TEMPLATES, Protocol, load_template, read_protocol
from firsthand.web.core.rehearsed import REHEARSED_KEY_ENV, REHEARSED_MODEL, REHEARSED_URL
from firsthand.web.publishing.exports.folder import not_simulated
from firsthand.web.server.process import ServerProcess
from firsthand.web.server.setup import setup

# A local model may run on a laptop's processor, and a rehearsal needs no long replies.
_LOCAL_TOKENS = 48


def rehearse(
    *, people: int, model: str, reached: Server, protocol: str, out: Path, say: Callable[[str], None]
) -> None:
    """Configures Django for this process, so it can run once in each."""
    plan = load_template(protocol) if protocol in TEMPLATES else read_protocol(Path(protocol))
    provider = reached.open(model)
    plan = _with_model(plan, model, provider.local)
    exports = _prepare_folder(out / "exports")
    if not provider.local:
        asyncio.run(_greet(provider, model))
    environment = {
        REHEARSED_MODEL: plan.models[0].model,
        REHEARSED_URL: reached.url or "",
        REHEARSED_KEY_ENV: reached.key_env or "",
    }
    with (
        tempfile.TemporaryDirectory(prefix="firsthand-rehearsal-", ignore_cleanup_errors=True) as folder,
        ServerProcess(Path(folder), environment=environment) as server,
    ):
        setup(Path(folder), public_url=server.url, movable_clock=True)
        from firsthand.web.server.rehearsal.study import play

        play(plan, people, server.url, exports, say, is_own=protocol not in TEMPLATES)


def _with_model(protocol: Protocol, model: str, is_local: bool) -> Protocol:
    """The one model stands in for each of the protocol's, whose addresses are never called."""
    data = protocol.model_dump(mode="json")
    data["models"] = data["models"] or [{"id": "a", "name": {"ko": "모델 A", "en": "Model A"}}]
    for entry in data["models"]:
        entry |= {"model": model, "base_url": "", "http_template": ""}
        if is_local:
            entry |= {"max_tokens": _LOCAL_TOKENS, "reasoning": "off"}
    try:
        return Protocol.model_validate(data)
    except ValidationError as error:
        raise BadInput(f"--model cannot be used in a study: {error.errors()[0]['msg']}.") from None


def _prepare_folder(exports: Path) -> Path:
    try:
        exports.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=exports).close()
        if file := next(not_simulated(exports), None):
            raise BadInput(f"{file} is not from a rehearsal, and could be overwritten. Choose another --out.")
    except OSError as error:
        raise BadInput(f"{exports} cannot be written to: {error.strerror}.") from error
    return exports


async def _greet(provider: Provider, model: str) -> None:
    """Find out that a model is down before a server is started for it."""
    try:
        async with provider:
            reply = await Caller(provider, retries=3).ask(Request((Message("user", "Hello."),)))
    except Incomplete as halt:
        raise Incomplete(f"The model {model} failed, so nothing was rehearsed: {halt}") from None
    if reply.outcome == "error":
        raise Incomplete(f"The model {model} failed, so nothing was rehearsed: {reply.error}")
