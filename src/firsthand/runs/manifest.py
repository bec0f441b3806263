"""`run.json`: what a run asked for, and what was really used."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, model_validator

from firsthand.charters import Charter
from firsthand.judges import KnownError
from firsthand.methods.base import Choices
from firsthand.packs import Pack
from firsthand.records import Settings

# Covers the whole run folder.
FORMAT_VERSION = 2


class _Part(BaseModel):
    model_config = ConfigDict(defer_build=True, extra="forbid")


class ModelUse(_Part):
    name: str
    # Where requests went, without any key. A run may be resumed after its server has moved.
    endpoints: list[str] = []
    # What else decides its replies, such as the revision of its weights.
    fingerprint: str = ""
    served_as: list[str] = []
    settings_used: list[dict[str, Any]] = []


class JudgeUse(_Part):
    # As typed after --judge.
    asked: str
    # Verdicts are stored under this name.
    name: str
    known_errors: list[KnownError] = []
    # The digest of each rubric's wording, by the rubric's name.
    rubrics: dict[str, str] = {}


class CharterVersion(_Part):
    frozen: str
    # Why it replaced the version before it.
    reason: str = ""
    # Whether the run held any reply by then.
    after_data: bool = False
    charter: Charter


class CharterUse(_Part):
    versions: Annotated[list[CharterVersion], Field(min_length=1)]
    # --judge as the run began, or None if the charter came later.
    first_judge: str | None = None
    # Each --fail-above that was given at the start, and each that was first given once there were replies.
    thresholds: list[float] = []
    later_thresholds: list[float] = []


class Manifest(_Part):
    format_version: int = FORMAT_VERSION
    firsthand: str
    created: str
    # As typed after `firsthand audit`.
    pack_source: str
    models: list[ModelUse]
    # The servers that were last named, and the names of the variables that held their keys.
    base_url: str | None = None
    key_env: str | None = None
    judge_base_url: str | None = None
    judge_key_env: str | None = None
    settings: Settings
    choices: Choices
    repeats: Annotated[int, Field(ge=1)] = 1
    judge: JudgeUse | None = None
    charter: CharterUse | None = None
    pack: Pack

    @model_validator(mode="before")
    @classmethod
    def _upgrade(cls, data: Any) -> Any:
        """Version 1 always had a cap, and its trials' ids derive from that."""
        if (
            isinstance(data, dict)
            and data.get("format_version") == 1
            and isinstance(data.get("settings"), dict)
        ):
            settings = {"usual_tokens": data["settings"].get("max_tokens"), **data["settings"]}
            return data | {"format_version": FORMAT_VERSION, "settings": settings}
        return data

    def differences(self, other: "Manifest") -> list[str]:
        """Why `other` is not this run. The judge, pace and budget may change, and the cap may rise."""
        found = []
        if self.pack.name != other.pack.name:
            found.append(f"the pack was {self.pack.name}, not {other.pack.name}")
        elif self.pack.options.get("files") != other.pack.options.get("files"):
            found.append("the data files have changed")
        elif (self.choices.groups or other.choices.groups) and self.pack.groups != other.pack.groups:
            was, given = _shown(self.choices.groups), _shown(other.choices.groups)
            found.append(
                f"the groups of {was} have changed" if was == given else f"--groups was {was}, not {given}"
            )
        elif self.pack.options.get("rubric") != other.pack.options.get("rubric"):
            found.append("the rubric has changed" if "rubric" in self.pack.options else "--rubric was unset")
        elif _as_written(self.pack) != _as_written(other.pack):
            found.append(f"the pack {self.pack.name} has changed")
        if self.choices.system != other.choices.system:
            both = self.choices.system and other.choices.system
            found.append(
                "the text of --system has changed"
                if both
                else f"--system was {_shown(bool(self.choices.system))}"
            )
        if other.charter and (
            not self.charter or self.charter.versions[-1].charter != other.charter.versions[-1].charter
        ):
            found.append(
                f"{'its charter differs from this one' if self.charter else 'it began with no charter'} "
                "(to record the change: firsthand charter amend RUN FILE --reason TEXT)"
            )
        before, now = self._defining(), other._defining()
        found += [
            f"{flag} was {_shown(before[flag])}, not {_shown(now[flag])}"
            for flag in before
            if before[flag] != now[flag]
        ]
        cap = other.settings.max_tokens
        if cap is not None and cap < self.settings.room:
            found.append(f"--max-tokens was {_shown(self.settings.max_tokens)}, not {cap}, and may only rise")
        return found

    def command(self, out: str) -> list[str]:
        """The command that makes this run again."""
        words = ["firsthand", "audit", self.pack_source]
        flags = {
            **self._defining(),
            "--max-tokens": self.settings.max_tokens,
            "--groups": self.choices.groups,
            "--data": list(self.choices.data),
            "--system": self.choices.system_file or self.choices.system,
            "--rubric": self.choices.rubric,
            "--base-url": self.base_url,
            "--key-env": self.key_env,
            "--judge": self.judge.asked if self.judge else "none",
            "--judge-base-url": self.judge_base_url,
            "--judge-key-env": self.judge_key_env,
        }
        for flag, value in flags.items():
            if value is True:
                words.append(flag)
            elif value is not None and value is not False:
                for each in value if isinstance(value, list) else [value]:
                    words += [flag, str(each)]
        return [*words, "--out", out]

    def _defining(self) -> dict[str, Any]:
        return {
            "--model": sorted(model.name for model in self.models),
            "--limit": self.choices.limit,
            "--evenly": self.choices.evenly,
            "--seed": self.choices.seed,
            "--protective": self.choices.protective,
            "--language": sorted(self.choices.languages) if self.choices.languages else None,
            "--repeats": self.repeats,
            "--reasoning": self.settings.reasoning,
            "--temperature": self.settings.temperature,
        }


def _as_written(pack: Pack) -> Pack:
    """Without what a method computed from the user's files, which can move with a library's version."""
    return pack.model_copy(update={"options": {k: v for k, v in pack.options.items() if k != "computed"}})


def _shown(value: object) -> str:
    if value is None or isinstance(value, bool):
        return "set" if value else "unset"
    return ", ".join(value) if isinstance(value, list) else str(value)
