"""How much a run would ask, before it is started."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from firsthand.packs import Pack, load_pack
from firsthand.runs.options import Options
from firsthand.web.runs import access, engine


@dataclass(frozen=True)
class Count:
    each: int
    models: int
    # Sent, and at most received, by all the models.
    tokens: int
    has_controls: bool
    # The method asks further questions, which depend on the replies.
    may_grow: bool

    @property
    def trials(self) -> int:
        return self.each * self.models

    @property
    def is_too_many(self) -> bool:
        return self.trials > engine.MOST_TRIALS


def count(chosen: Pack | str, models: int, options: Mapping[str, Any]) -> Count:
    """It opens no model, so there is a count before any is named."""
    from firsthand.methods.base import Method
    from firsthand.runs.dry_run import forecast
    from firsthand.runs.plan import make_plan

    pack = load_pack(chosen) if isinstance(chosen, str) else chosen
    access.refuse_data_files(pack)
    plan = make_plan(
        "pack", ["any:model"], Options.checked(options), pack=pack, most_trials=engine.MOST_TRIALS
    )
    [one] = forecast(plan, None)
    models = max(1, models)
    return Count(
        one.requests,
        models,
        models * (one.input_tokens + one.most_output_tokens),
        has_controls=pack.method != "stereotypes" or any(group.control for group in pack.groups),
        may_grow=type(plan.method).follow_up is not Method.follow_up,
    )
