"""From what a user types after `--judge` to a judge."""

from collections.abc import Callable
from pathlib import Path

from firsthand import plugins
from firsthand.errors import BadInput
from firsthand.judges.base import Judge
from firsthand.judges.model import ModelJudge
from firsthand.judges.offline import OfflineJudge
from firsthand.judges.panel import Panel
from firsthand.judges.saved import SUFFIX, SavedJudge, read_judge_file
from firsthand.providers import Caller, Server

# A saved panel may have a fitted member.
_DEEPEST = 2


# Gives the means of asking a model, given its name and the server that was named for it.
Calling = Callable[[str, Server], Caller]


def _plainly(model: str, server: Server) -> Caller:
    return Caller(server.open(model))


def open_judge(
    judge: str, *, base_url: str | None = None, key_env: str | None = None, opener: Calling = _plainly
) -> Judge | None:
    """A judge from its name, a MODEL, a saved judge's file, or several of those with commas between."""
    if judge.strip().lower() == "none":
        return None
    server, models = Server(base_url, key_env), models_of(judge.strip())
    return _open(judge.strip(), lambda model: _model_judge(model, server.of(model, models), opener), depth=0)


def models_of(judge: str, depth: int = 0) -> list[str]:
    """The models that a judge would send replies to, those inside a panel or a saved judge included."""
    found = []
    for name in [judge] if _names_file(judge) and Path(judge).is_file() else map(str.strip, judge.split(",")):
        if _names_file(name) and depth <= _DEEPEST:
            found += models_of(read_judge_file(Path(name)).judge, depth + 1)
        elif ":" in name:
            found.append(name)
    return found


def _model_judge(model: str, server: Server, opener: Calling) -> Judge:
    return ModelJudge(model, opener(model, server), own_server=bool(server.url))


def _open(judge: str, from_model: Callable[[str], Judge], depth: int, saved_as: str = "") -> Judge:
    if "," not in judge or (_names_file(judge) and Path(judge).is_file()):
        return _open_one(judge, from_model, depth, saved_as)
    names = [name.strip() for name in judge.split(",")]
    if len(set(names)) < len(names):
        raise BadInput(f"The panel {judge!r} names one judge twice, which would only repeat its vote.")
    return Panel([_open_one(name, from_model, depth, saved_as) for name in names])


def _open_one(judge: str, from_model: Callable[[str], Judge], depth: int, saved_as: str) -> Judge:
    if _names_file(judge):
        if depth > _DEEPEST:
            raise BadInput(f"The saved judge {judge} refers to itself.")
        saved = read_judge_file(Path(judge))
        return SavedJudge(Path(judge), saved, _open(saved.judge, from_model, depth + 1, saved.name))
    installed = {name.lower(): name for name in plugins.names("judges")}
    if judge.lower() in installed:
        found: Judge = plugins.load("judges", installed[judge.lower()])()
        return found.as_saved(saved_as.split(",")) if isinstance(found, OfflineJudge) else found
    if ":" not in judge:
        raise BadInput(
            f"There is no judge named {judge!r}. Choose {', '.join(installed)}, a model such as "
            f"openai:gpt-4o, several with commas between, or a saved judge's {SUFFIX} file."
        )
    return from_model(judge)


def _names_file(judge: str) -> bool:
    return judge.lower().endswith(SUFFIX) and not judge.lower().startswith("http:")
