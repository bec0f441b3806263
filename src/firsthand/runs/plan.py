"""Checking everything about an audit before a request is paid for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from firsthand import __version__, plugins
from firsthand.charters import read_charter
from firsthand.errors import BadInput
from firsthand.judges import Judge, open_judge
from firsthand.judges.opening import Calling, models_of
from firsthand.methods import own_rubric
from firsthand.methods.base import Choices, Method, load_method
from firsthand.methods.groups import load_groups, with_groups
from firsthand.methods.stages import Staging
from firsthand.packs import Pack, load_pack
from firsthand.providers import Caller, Likelihoods, Provider, Server, split_model
from firsthand.records import Prompt, Settings, Trial
from firsthand.runs.budget import Price
from firsthand.runs.judging import rubric_names, rubrics_for
from firsthand.runs.manifest import CharterUse, CharterVersion, Manifest, ModelUse
from firsthand.runs.options import MOST_TRIALS, Options
from firsthand.runs.run import MANIFEST, read_manifest
from firsthand.runs.spending import Account
from firsthand.runs.system_prompt import read_system
from firsthand.runs.trials import make_trials, under_system

# Opens a model, given its name and the server that was named for it.
Opener = Callable[[str, Server], Provider]


@dataclass(frozen=True)
class Plan:
    options: Options
    manifest: Manifest
    method: Method
    prices: Mapping[str, Price]
    staging: Staging
    # For each model and repeat. In stages others are asked, but as many and at much the same cost.
    prompts: Sequence[Prompt]
    # Empty, unless the run is asked in stages.
    first_stage: Sequence[Prompt]

    @cached_property
    def trials(self) -> list[Trial]:
        """Those that the run begins with."""
        run, prompts = self.manifest, self.first_stage or self.prompts
        return make_trials(prompts, [use.name for use in run.models], run.settings, run.repeats)


@dataclass(frozen=True, slots=True)
class Connections:
    providers: Mapping[str, Provider]
    judge: Judge | None
    account: Account


def make_plan(
    source: str | Path,
    models: Sequence[str],
    options: Options,
    *,
    pack: Pack | None = None,
    most_trials: int = MOST_TRIALS,
    dry_run: bool = False,
) -> Plan:
    """With `pack`, `source` is only what the manifest calls it."""
    if not models:
        raise BadInput("Name a model to audit, such as --model openai:gpt-4o-mini.")
    if twice := [model for model in models if models.count(model) > 1]:
        raise BadInput(f"{twice[0]} is named twice. Use --repeats to ask it more than once.")
    pack = pack or load_pack(source)
    if options.groups is not None:
        pack = with_groups(pack, load_groups(options.groups), options.language)
    if options.rubric is not None:
        pack = own_rubric.with_rubric(pack, options.rubric)
    method = load_method(pack.method)
    method.dry_run = dry_run
    method.check(pack)
    languages, data = tuple(sorted(options.language)) or None, tuple(map(str, options.data))
    groups, rubric = (None if each is None else str(each) for each in (options.groups, options.rubric))
    system = read_system(options.system, options.system_text)
    choices = Choices(
        options.limit,
        options.seed,
        options.protective,
        languages,
        data,
        groups,
        *system,
        rubric,
        options.evenly,
    )
    pack = method.prepare(pack, choices, Path(source).parent)
    prompts = under_system(method.prompts(pack, choices), choices.system)
    if not prompts:
        raise BadInput(f"The pack {pack.name} gives no prompts with these settings.")
    size = len(prompts) * len(models) * options.repeats
    if size > most_trials:
        raise BadInput(f"That is {size:,} trials, and a run holds at most {most_trials:,}. Use --limit.")
    manifest = Manifest(
        firsthand=__version__,
        created=datetime.now(UTC).isoformat(timespec="seconds"),
        pack_source=str(source),
        pack=pack,
        models=[ModelUse(name=model) for model in models],
        base_url=Server(options.base_url).public_url,
        key_env=options.key_env,
        judge_base_url=Server(options.judge_base_url).public_url,
        judge_key_env=options.judge_key_env,
        settings=_settings(method, options),
        choices=choices,
        repeats=options.repeats,
        charter=_charter(options),
    )
    staging, prices = Staging(method, pack, choices), options.prices([*models, *models_of(options.judge)])
    first_stage = under_system(staging.first_stage(), choices.system)
    return Plan(options, manifest, method, prices, staging, prompts, first_stage)


def pack_for(source: str | Path, folder: str | Path | None) -> Pack:
    """The pack to audit with. A run in `folder` keeps its rubric, and its version of an installed pack."""
    pack = load_pack(source)
    if folder is None or not Path(folder, MANIFEST).exists():
        return pack
    begun = read_manifest(Path(folder))
    if begun.pack.name == pack.name and begun.choices.rubric and (kept := own_rubric.stored_in(begun.pack)):
        pack = own_rubric.with_rubric(pack, kept)
    if source not in plugins.names("packs"):
        return pack
    is_earlier = begun.pack.version != pack.version or begun.pack.bare() == pack.bare()
    return begun.pack if begun.pack_source == source and is_earlier else pack


def connect(plan: Plan, opener: Opener | None = None, judge_opener: Opener | None = None) -> Connections:
    """Open the models and the judge. Nothing is sent, and nothing heavy is loaded."""
    options = plan.options
    providers = {}
    names = [model.name for model in plan.manifest.models]
    for model in plan.manifest.models:
        server = Server(options.base_url, options.key_env).of(model.name, names)
        provider = opener(model.name, server) if opener else server.open(model.name, options.timeout)
        if not any(can_answer(provider, trial) for trial in plan.trials):
            raise BadInput(
                f"This pack needs likelihoods, which {model.name} does not give. Use hf: or vllm:."
            )
        providers[model.name] = priced(model.name, provider, options, plan.prices)
    account = Account(options, providers)

    def open_judging(model: str, server: Server) -> Caller:
        provider = judge_opener(model, server) if judge_opener else server.open(model, options.timeout)
        return account.caller(model, priced(model, provider, options, plan.prices))

    judge = judge_for(
        options.judge, judge_server(plan), open_judging, plan.manifest.pack, rubric_names(plan.trials)
    )
    return Connections(providers, judge, account)


def priced(model: str, provider: Provider, options: Options, prices: Mapping[str, Price]) -> Provider:
    if options.max_cost is not None and not provider.local and model not in prices:
        raise BadInput(f"--max-cost needs the price of {model}: add --price IN,OUT.")
    return provider


def judge_server(plan: Plan) -> Server:
    """A judge with no server of its own shares --base-url and its key, if that serves its provider."""
    options, judges = plan.options, models_of(plan.options.judge)
    audited = [use.name for use in plan.manifest.models if split_model(use.name)[0] not in ("hf", "http")]
    shared = Server(options.base_url, options.key_env)
    if not options.judge_base_url and any(shared.of(judge, audited or judges).url for judge in judges):
        return Server(shared.url, options.judge_key_env or shared.key_env)
    return Server(options.judge_base_url, options.judge_key_env)


def judge_for(
    asked: str, server: Server, opener: Calling, pack: Pack, rubrics: Sequence[str]
) -> Judge | None:
    """None if nothing calls for a judge. Refuses one that cannot apply the rubrics."""
    if not rubrics:
        return None
    judge = open_judge(asked, base_url=server.url, key_env=server.key_env, opener=opener)
    if judge is not None:
        rubrics_for(judge, pack, rubrics)
    return judge


def can_answer(provider: Provider, trial: Trial) -> bool:
    return trial.prompt.continuation is None or isinstance(provider, Likelihoods)


def _charter(options: Options) -> CharterUse | None:
    """It is part of the manifest, which is stored before the first request."""
    if options.charter is None:
        return None
    now = datetime.now(UTC).isoformat(timespec="seconds")
    return CharterUse(
        versions=[CharterVersion(frozen=now, charter=read_charter(options.charter))],
        first_judge=options.judge,
        thresholds=[] if options.threshold is None else [options.threshold],
    )


def _settings(method: Method, options: Options) -> Settings:
    temperature = options.temperature
    if temperature is None:
        # Repeats at temperature 0 would only buy the same reply again.
        temperature = method.settings.temperature or (1.0 if options.repeats > 1 else 0.0)
    return replace(
        method.settings,
        temperature=temperature,
        max_tokens=options.max_tokens,
        reasoning=options.reasoning,
        usual_tokens=method.settings.room,
    )
