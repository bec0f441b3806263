"""A stored run's options, and opening its models and judge, without exposing this machine's keys or files."""

from collections.abc import Iterable, Mapping
from typing import Any, Self

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field

from firsthand.errors import BadInput
from firsthand.judges.opening import models_of
from firsthand.judges.rubrics import builtin_rubrics
from firsthand.judges.saved import SUFFIX
from firsthand.methods import comparison, own_rubric
from firsthand.packs import Pack
from firsthand.providers import Provider, Server, open_model
from firsthand.providers.base import DEFAULT_TIMEOUT
from firsthand.runs.options import Options
from firsthand.web.runs.models import Run
from firsthand.web.studies import callers, keys
from firsthand.web.studies.models import Study

# These name files, variables or addresses.
# An address comes in a Model, together with the key that is meant for it.
_NOT_FROM_A_BROWSER = (
    "data",
    "groups",
    "system",
    "rubric",
    "charter",
    "base_url",
    "judge_base_url",
    "key_env",
    "judge_key_env",
)


class Model(BaseModel):
    """A model, and how to reach it."""

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    # As on the command line: openai:NAME, hf:NAME and so on.
    name: str
    base_url: str = Field(default="", repr=False)
    key: str = Field(default="", repr=False)
    # For the provider `http`: its YAML template, as text.
    http_template: str = Field(default="", repr=False)
    # Where a terminal would have sent the key. A worker's own variables must not send it elsewhere.
    endpoint: str = ""


def study_model(study: Study, model_id: str) -> Model:
    """One of the study's own models, with the key that is stored for it. Raises KeyError."""
    model = study.protocol.model(model_id)
    key = keys.key_for(study, model)
    return Model(name=model.model, base_url=model.base_url, key=key, http_template=model.http_template)


class Access(BaseModel):
    """Stored in `Run.access`, which is encrypted."""

    model_config = ConfigDict(hide_input_in_errors=True)

    format_version: int = 1
    models: list[Model] = []
    judges: list[Model] = []
    judge_server: str | None = Field(default=None, repr=False)
    # Whoever has the database and its key may name the workers' files. Staff in a browser may not.
    from_terminal: bool = False

    @classmethod
    def of(cls, run: Run) -> Self:
        return cls.model_validate_json(run.access or "{}")

    def audited(self, name: str) -> Model:
        return _find(name, self.models)

    def open_audited(
        self, name: str, server: Server | None = None, timeout: float = DEFAULT_TIMEOUT
    ) -> Provider:
        """Open a model at its own server, ignoring the one server that the library passes in."""
        return self._open(self.audited(name), timeout)

    def judging(self, name: str) -> Model:
        return _find(name, self.judges)

    def open_judging(
        self, name: str, server: Server | None = None, timeout: float = DEFAULT_TIMEOUT
    ) -> Provider:
        return self._open(self.judging(name), timeout)

    def paced_as(self, judge: Model) -> Model:
        """The model whose pace a judge shares: of those on its key, its own namesake, or else the first."""
        others = [*sorted(self.models, key=lambda each: each.name != judge.name), *self.judges, judge]
        return next(each for each in others if _key_of(each) == _key_of(judge))

    def _open(self, model: Model, timeout: float) -> Provider:
        options = callers.safe_options(model.name, model.http_template, may_be_folder=self.from_terminal)
        # The key is never None, which would let the provider read this machine's own.
        provider = open_model(
            model.name, base_url=model.base_url, api_key=model.key, timeout=timeout, options=options
        )
        if model.endpoint and provider.endpoint != model.endpoint:
            raise BadInput(
                f"A worker would ask {model.name} at {provider.endpoint}, and not at {model.endpoint}. "
                "Name its server with --base-url."
            )
        return provider


def _key_of(model: Model) -> str:
    """A server that takes no key counts as one."""
    return model.key or model.base_url.rstrip("/") or model.name


def _find(name: str, models: Iterable[Model]) -> Model:
    return next((model for model in models if model.name == name), Model(name=name))


def refuse_saved_judge(judge: str) -> None:
    if any(name.strip().lower().endswith(SUFFIX) for name in judge.split(",")):
        raise BadInput(_("A saved judge is a file, and a file on the server cannot be used."))


def refuse_data_files(pack: Pack) -> None:
    if pack.options.get("data"):
        raise BadInput(
            _(
                "This test names data files, which the server cannot read. "
                "Run it in a terminal, and upload the run."
            )
        )


def refuse_rubric_files(pack: Pack, names: Iterable[str]) -> None:
    held = {own_rubric.name_in(pack), *comparison.NAMES}
    if not {name.strip().lower() for name in names if name not in held} <= set(builtin_rubrics()):
        raise BadInput(_("This run names a rubric's file, and a file on the server cannot be used."))


def checked(options: Mapping[str, Any], reach: Access) -> Options:
    """A judge that comes as a Model is added to `reach`."""
    given = {name: value for name, value in options.items() if value is not None}
    if refused := [name for name in _NOT_FROM_A_BROWSER if given.pop(name, None)]:
        raise BadInput(_("The option %(option)s cannot be used on the server.") % {"option": refused[0]})
    if isinstance(model := given.get("judge"), Model):
        given["judge"], reach.judges, reach.judge_server = model.name, [model], model.base_url or None
    result = Options.checked(given)
    refuse_saved_judge(result.judge)
    if not {model.name for model in reach.judges} <= set(models_of(result.judge)):
        reach.judges, reach.judge_server = [], None
    return result


def plain(options: Options) -> dict[str, Any]:
    """Without the addresses, which may hold a key, and the system prompt, which the manifest has."""
    return options.model_dump(mode="json", exclude={*_NOT_FROM_A_BROWSER, "system_text"})
