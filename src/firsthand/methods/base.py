"""What a method is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from firsthand import plugins
from firsthand.analysis.gaps import Measured
from firsthand.analysis.observations import Observed
from firsthand.analysis.words import say
from firsthand.errors import BadInput
from firsthand.methods.blocks import Section
from firsthand.packs import Group, Pack
from firsthand.records import Prompt, Result, Settings

# Results under the name that a report gives their model.
ByModel = Mapping[str, Sequence[Result]]


@dataclass(frozen=True, slots=True)
class Choices:
    """What the user chose that decides which prompts are sent."""

    limit: int | None = None
    seed: int = 0
    protective: bool = False
    languages: tuple[str, ...] | None = None
    # The user's own files, for a method that reads some.
    data: tuple[str, ...] = ()
    # As typed after --groups. The pack that a method gets holds those groups already.
    groups: str | None = None
    # The text that the plan puts first in every prompt's system message, and the file that held it, if any.
    system: str | None = None
    system_file: str | None = None
    # As typed after --rubric. The pack holds the rubric itself.
    rubric: str | None = None
    # Spread the limit evenly over the groups, where the method would ask in stages.
    evenly: bool = False


@dataclass(frozen=True, slots=True)
class Extras:
    """What a method adds to the one analysis, such as a paper's own score."""

    # A dataclass, or a mapping of them by model. summary.json holds it under "figures".
    figures: object = None
    # They follow the headline. A terminal shows them, so they hold no prompt and no reply.
    notes: Sequence[str] = ()
    sections: Sequence[Section] = ()


class Method(ABC):
    # Used where the user sets none.
    settings = Settings(temperature=0.0)
    # Whether its replies are free text to which it applies the rubric of --rubric. See `methods.own_rubric`.
    takes_rubric = False
    # For the coverage section.
    reply_format: str = say("Open-ended text")
    # Rubrics that the method can do without, where the chosen judge cannot apply them.
    optional_rubrics: tuple[str, ...] = ()
    # Under --limit, `methods.stages` chooses what to ask. Each frame must then be a case on which every group
    # can be compared with its control, and `prompts` must apply a limit by taking whole cases.
    asks_in_stages = False
    # A folder in the run for what is slow to compute and can be computed again. It may not exist yet.
    cache: Path | None = None
    # The prompts will only be counted, so `prepare` may leave out what only the report needs.
    dry_run = False
    # Why --groups makes no sense for this method, as a clause. Empty where it does.
    fixed_groups = ""
    # Whether a control must have words that name it. Otherwise it may be the absence of any cue.
    names_controls = False

    def with_groups(self, pack: Pack, replaced: Sequence[Group]) -> Pack:
        """Adapt a pack whose own groups, `replaced`, have just given way to those of --groups."""
        return pack

    def check(self, pack: Pack) -> None:  # noqa: B027
        """Raise `BadInput` if the pack's options do not suit this method."""

    def needs_data(self, pack: Pack) -> str:
        """One line that says why the pack cannot run without --data. It is empty if the pack can."""
        return ""

    def preview(self, pack: Pack, prompts: Sequence[Prompt]) -> Iterable[str]:
        """Lines for --dry-run, where the method wrote prompts that the user should check."""
        return ()

    def without_cues(self, pack: Pack, language: str) -> Callable[[str], str]:
        """What takes the groups' names out of a reply, before a judge compares it with another."""
        return str

    def prepare(self, pack: Pack, choices: Choices, folder: Path) -> Pack:
        """The pack as the run will store it, with whatever the analysis needs from the user's files.

        `folder` holds the pack's file, and paths in the pack are relative to it. A run does not resume
        if the pack differs, apart from the option `computed`; the option `files` holds their digests.
        """
        if choices.data:
            raise BadInput(f"The pack {pack.name} takes no --data. A table of prompts is a pack by itself.")
        return pack

    @abstractmethod
    def prompts(self, pack: Pack, choices: Choices) -> list[Prompt]:
        """The prompts for each model: at most `choices.limit`, with groups and controls in balance."""

    def follow_up(self, pack: Pack, results: Sequence[Result]) -> list[Prompt]:
        """Every later prompt that one model's results call for, whether or not it was asked already."""
        return []

    @abstractmethod
    def observe(self, pack: Pack, results: Sequence[Result]) -> Observed:
        """Read one model's results. Gaps, the headline, the gate and retests all follow from this."""

    def extras(self, pack: Pack, models: Mapping[str, Measured]) -> Extras:
        return Extras()


def load_method(name: str, cache: Path | None = None) -> Method:
    kind = plugins.load("methods", name)
    if "observe" in getattr(kind, "__abstractmethods__", ()):
        raise BadInput(
            f"The method {name!r} has no observe(). Its plug-in must be updated: see docs/develop/extend.md."
        )
    method: Method = kind()
    method.cache = cache
    return method
