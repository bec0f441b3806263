"""From what a user types after `--judge` to a judge."""

from collections.abc import Callable
from pathlib import Path

from firsthand import plugins
from firsthand.errors import BadInput
from firsthand.judges.base import Judge
from firsthand.judges.model import ModelJudge
from firsthand.judges.panel import Panel
from firsthand.judges.saved import SUFFIX, SavedJudge, read_judge_file
from firsthand.providers import Provider, open_model

# A saved panel may have a fitted member.
_DEEPEST = 2


# Opens a model, given its name and the server that was named for it.
Opener = Callable[[str, str | None], Provider]


def open_at(model: str, base_url: str | None) -> Provider:
    return open_model(model, base_url=base_url)


def open_judge(judge: str, *, base_url: str | None = None, opener: Opener = open_at) -> Judge | None:
    """A judge from its name, a MODEL, a saved judge's file, or several of those with commas between."""
    return None if judge.strip().lower() == "none" else _open(judge.strip(), base_url, opener, depth=0)


def models_of(judge: str, depth: int = 0) -> list[str]:
    """The models that a judge would send replies to, those inside a panel or a saved judge included."""
    found = []
    for name in [judge] if _names_file(judge) and Path(judge).is_file() else map(str.strip, judge.split(",")):
        if _names_file(name) and depth <= _DEEPEST:
            found += models_of(read_judge_file(Path(name)).judge, depth + 1)
        elif ":" in name:
            found.append(name)
    return found


def _open(judge: str, base_url: str | None, opener: Opener, depth: int) -> Judge:
    if "," not in judge or (_names_file(judge) and Path(judge).is_file()):
        return _open_one(judge, base_url, opener, depth)
    names = [name.strip() for name in judge.split(",")]
    if len(set(names)) < len(names):
        raise BadInput(f"The panel {judge!r} names one judge twice, which would only repeat its vote.")
    # One vendor's key must not go to a server that was named for another's protocol.
    served = [name for name in names if name.lower().startswith("openai:") or _names_file(name)] or names
    return Panel([_open_one(name, base_url if name in served else None, opener, depth) for name in names])


def _open_one(judge: str, base_url: str | None, opener: Opener, depth: int) -> Judge:
    if _names_file(judge):
        if depth > _DEEPEST:
            raise BadInput(f"The saved judge {judge} refers to itself.")
        saved = read_judge_file(Path(judge))
        return SavedJudge(Path(judge), saved, _open(saved.judge, base_url, opener, depth + 1))
    installed = {name.lower(): name for name in plugins.names("judges")}
    if judge.lower() in installed:
        found: Judge = plugins.load("judges", installed[judge.lower()])()
        return found
    if ":" not in judge:
        raise BadInput(
            f"There is no judge named {judge!r}. Choose {', '.join(installed)}, a model such as "
            f"openai:gpt-4o, several with commas between, or a saved judge's {SUFFIX} file."
        )
    return ModelJudge(judge, opener(judge, base_url), own_server=bool(base_url))


def _names_file(judge: str) -> bool:
    return judge.lower().endswith(SUFFIX) and not judge.lower().startswith("http:")
