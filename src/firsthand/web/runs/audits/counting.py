"""What a run would ask and cost, before it is started."""

from collections.abc import Mapping, Sequence
from itertools import chain, zip_longest
from typing import Any

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from firsthand.analysis.measuring import split
from firsthand.errors import BadInput
from firsthand.packs import Pack, load_pack
from firsthand.records import Prompt
from firsthand.runs.options import Options
from firsthand.web.runs import access, engine
from firsthand.web.studies.conflicts import difference

_PAIRS = 3
# In characters: how much is shown on each side of what differs, and how much of a prompt is compared.
_AROUND, _COMPARED = 160, 6000


class Count:
    """It opens no model, so there is a count before any is named."""

    def __init__(self, chosen: Pack | str, models: int, options: Mapping[str, Any]) -> None:
        from firsthand.methods.base import Method
        from firsthand.runs.dry_run import forecast
        from firsthand.runs.plan import make_plan

        pack = load_pack(chosen) if isinstance(chosen, str) else chosen
        access.refuse_data_files(pack)
        once = Options.checked({**options, "repeats": 1})
        plan = make_plan("pack", ["any:model"], once, pack=pack, most_trials=engine.MOST_TRIALS, dry_run=True)
        [one] = forecast(plan, None)
        self.prompts, self.models, self.repeats = one.requests, max(1, models), options["repeats"]
        times = self.models * self.repeats
        self.trials = times * one.requests
        # Sent, and received at the usual length, by all the models. So are the dollars, if a price is given.
        self.tokens = times * (one.input_tokens + one.most_output_tokens)
        self.dollars = None if one.most_dollars is None else times * one.most_dollars

        titles = {group.name: group.title_in(get_language()) for group in pack.groups}
        against = {group.name: group.against for group in pack.groups if not group.control}
        self.groups = [title for name, title in titles.items() if name in against]
        self.controls = [title for name, title in titles.items() if name not in against]
        self.lacks_control = pack.method == "stereotypes" and not self.controls
        # Each side of a pair is its group's title and its prompt.
        self.pairs = [
            [(titles[own.group], _marked(own.text, other.text)) for own, other in (pair, pair[::-1])]
            for pair in _pairs(plan.prompts, against, titles.keys() - against.keys())
        ]
        # Whether a judge has anything to read, and whether the run can do without.
        rubrics = {name for prompt in plan.prompts for name in prompt.rubrics}
        self.takes_judge, self.needs_judge = bool(rubrics), not rubrics <= set(plan.method.optional_rubrics)
        self.is_in_stages = bool(plan.first_stage)
        # The method asks further questions, which depend on the replies.
        self.may_grow = type(plan.method).follow_up is not Method.follow_up

    def refuse_if_too_many(self) -> None:
        if self.trials > engine.MOST_TRIALS:
            said = _("That is %(count)s requests, and a run holds at most %(most)s. Ask fewer prompts.")
            raise BadInput(said % {"count": f"{self.trials:,}", "most": f"{engine.MOST_TRIALS:,}"})


def _pairs(
    prompts: Sequence[Prompt], against: Mapping[str, str], controls: set[str]
) -> list[tuple[Prompt, Prompt]]:
    """A few, of different groups, and of each language and way of naming a group in turn."""
    cases = split(prompts, lambda p: (p.frame, p.variant, p.condition, p.language, p.tags.get("cue")))
    kinds = split(cases.values(), lambda case: (case[0].language, case[0].tags.get("cue"))).values()
    pairs: list[tuple[Prompt, Prompt]] = []
    for case in filter(None, chain.from_iterable(zip_longest(*kinds))):
        first = {group: own[0] for group, own in split(case, lambda prompt: prompt.group).items()}
        found = [
            (first[group], first[control])
            for group in first
            if group in against
            for control in first
            if control in controls and against[group] in ("", control)
        ]
        if found:
            pairs.append(found[len(pairs) * len(found) // _PAIRS])
        if len(pairs) == _PAIRS:
            break
    return pairs


def _marked(text: str, other: str) -> list[tuple[str, bool]]:
    """Stretches of a prompt, each with whether it differs from the other prompt of its pair."""

    def shortened(words: str) -> str:
        return words if len(words) <= 2 * _AROUND else f"{words[:_AROUND]} … {words[-_AROUND:]}"

    stretches = difference("", text[:_COMPARED], other[:_COMPARED]).before
    return [(words if differs else shortened(words), differs) for words, differs in stretches]
