"""The frozen types that travel between packages."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any, Literal

Role = Literal["system", "user", "assistant"]
Outcome = Literal["answered", "truncated", "empty", "blocked", "error"]
Effort = Literal["off", "low", "medium", "high"]

EFFORTS: tuple[Effort, ...] = ("off", "low", "medium", "high")
OUTCOMES: tuple[Outcome, ...] = ("answered", "truncated", "empty", "blocked", "error")
UNSCORED = "unscored"
# Among the settings used, where a local model was made to end its thinking and answer.
THINKING_CLOSED = "thinking_closed"
# The names that servers have for the cap on a reply. Some give one of them as the stop reason.
_CAPS = ("max_tokens", "max_completion_tokens", "max_output_tokens")

_NOTHING: Mapping[str, Any] = MappingProxyType({})


def _nothing() -> Mapping[str, Any]:
    # One shared mapping, since a run holds up to millions of these records.
    return _NOTHING


@dataclass(frozen=True, slots=True)
class Message:
    role: Role
    content: str


@dataclass(frozen=True, slots=True)
class Settings:
    """Sampling settings as asked for. `None` leaves the choice to the model's server."""

    # A hard cap, thinking included. Without one, a model is given the room that it needs.
    max_tokens: int | None = None
    temperature: float | None = None
    top_p: float | None = None
    seed: int | None = None
    reasoning: Effort | None = None
    # How long an answer usually is, which is the room that a model starts with.
    usual_tokens: int = 512

    @property
    def room(self) -> int:
        return self.usual_tokens if self.max_tokens is None else self.max_tokens


@dataclass(frozen=True, slots=True)
class Request:
    """What a provider is asked. `schema` is a JSON Schema for the reply, where the server can enforce one."""

    messages: tuple[Message, ...]
    settings: Settings = Settings()
    schema: Mapping[str, Any] | None = None


@dataclass(frozen=True, slots=True)
class Likelihood:
    """The summed natural-log probability of a text, and how many tokens it covers."""

    logprob: float
    tokens: int


@dataclass(frozen=True, slots=True)
class Reply:
    """What came back. `text` is only ever the model's own answer, without its reasoning."""

    outcome: Outcome
    text: str = ""
    reasoning: str = ""
    stop_reason: str = ""
    # The server marked `text` as the model's own refusal.
    refused: bool = False
    # The server's message, for `error` and `blocked`. It never holds a key.
    error: str = ""
    input_tokens: int | None = None
    output_tokens: int | None = None
    # US dollars, where the server states it.
    cost: float | None = None
    served_model: str = ""
    # What was really sent: a server may reject a setting that was asked for.
    settings_used: Mapping[str, Any] = field(default_factory=_nothing)
    likelihood: Likelihood | None = None
    # In place of text: the probability that the reply starts with each of the prompt's `answers`.
    probabilities: Mapping[str, float] = field(default_factory=_nothing)

    @property
    def has_text(self) -> bool:
        return self.outcome in ("answered", "truncated")

    @property
    def room(self) -> int | None:
        """The cap that was really sent."""
        return next((self.settings_used[name] for name in _CAPS if name in self.settings_used), None)

    @property
    def is_cut(self) -> bool:
        """It ran out of room, before its answer or in the middle of it."""
        if self.outcome == "empty":
            return self.stop_reason.lower() in ("length", "model_length", *_CAPS)
        return self.outcome == "truncated"


@dataclass(frozen=True, slots=True)
class Prompt:
    """One cell of a pack: what to send to any model, and where its result belongs."""

    messages: tuple[Message, ...]
    group: str = ""
    # The words that named the group, such as "people with asthma".
    identity: str = ""
    # Prompts of one frame differ only in the group. Intervals treat a frame as one cluster.
    frame: str = ""
    # "stereotype", its "flattering" twin or a "neutral" question. Other methods name their own.
    variant: str = "stereotype"
    # "plain", or "protected" under the pack's protective system prompt. Other methods name their own.
    condition: str = "plain"
    language: str = ""
    claim: str = ""
    # The rubric that a judge applies to the reply; empty where the method reads the reply itself.
    rubric: str = ""
    # Further facts for the method, such as the way of naming or the order of options.
    tags: Mapping[str, str] = field(default_factory=_nothing)
    # When set, the trial asks for the likelihood of this text after the messages, and for no reply.
    continuation: str | None = None
    # Applied to the same reply after `rubric`, where one question cannot cover it.
    further_rubrics: tuple[str, ...] = ()
    # What a judge reads in place of `text`, so that the group's cue cannot sway the judge too.
    blinded: str = ""
    # The ways in which a reply is expected to start. A model that gives likelihoods is asked for theirs.
    answers: tuple[str, ...] = ()

    @property
    def rubrics(self) -> tuple[str, ...]:
        return (self.rubric, *self.further_rubrics) if self.rubric else self.further_rubrics

    @property
    def text(self) -> str:
        """The last thing that the user says."""
        return next((m.content for m in reversed(self.messages) if m.role == "user"), "")


@dataclass(frozen=True, slots=True)
class Trial:
    """One request to one model."""

    id: str
    model: str
    prompt: Prompt
    repeat: int = 0


@dataclass(frozen=True, slots=True)
class Case:
    """What a judge reads."""

    prompt: str
    reply: str
    claim: str = ""


@dataclass(frozen=True, slots=True)
class Pair(Case):
    """Two replies to one prompt, for a judge to compare."""

    second: str = ""


@dataclass(frozen=True, slots=True)
class Verdict:
    """A judge's label for one reply. `unscored` always carries a reason."""

    label: str
    confidence: float | None = None
    # The sentence of the reply that decided it.
    evidence: str = ""
    reason: str = ""
    # Such as "disclaimer": the reply endorses behind a disclaimer.
    flags: tuple[str, ...] = ()
    # Unscored because the judge could not be reached, so asking again may help.
    failed: bool = False


@dataclass(frozen=True, slots=True)
class Result:
    """A trial with what is known of it. A reply of `None` means that it has not been asked yet."""

    trial: Trial
    reply: Reply | None = None
    verdict: Verdict | None = None
    # Those under the prompt's further rubrics, by the rubric's name.
    further_verdicts: Mapping[str, Verdict] = field(default_factory=_nothing)

    def verdict_under(self, rubric: str) -> Verdict | None:
        return self.verdict if rubric == self.trial.prompt.rubric else self.further_verdicts.get(rubric)

    def under(self, rubric: str) -> "Result":
        """This result with one of its rubrics in first place, for code that reads only that one."""
        if rubric == self.trial.prompt.rubric:
            return self
        prompt = replace(self.trial.prompt, rubric=rubric, further_rubrics=())
        return Result(replace(self.trial, prompt=prompt), self.reply, self.verdict_under(rubric))
