"""Whom an audit covers, and whom it leaves out."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from firsthand.analysis.measuring import split
from firsthand.analysis.words import joined, language_name, say, say_count, term, title_of
from firsthand.methods.base import ByModel, Method
from firsthand.methods.blocks import Block, Cell, Section, Table, Text
from firsthand.methods.cells import count_cell
from firsthand.methods.wording import category_words, listed, percent
from firsthand.packs import Pack
from firsthand.records import Result

_GROUPS_SHOWN = 200


def measure_coverage(pack: Pack, method: Method, results: ByModel) -> dict[str, Any]:
    prompts = [result.trial.prompt for each in results.values() for result in each]
    trials = Counter(prompt.group for prompt in prompts)
    identities = defaultdict(set)
    for prompt in prompts:
        identities[prompt.group].add(prompt.identity)
    # Target shares are shares of the groups that have one.
    targeted = sum(trials[group.name] for group in pack.groups if group.target_share is not None)
    groups = [
        {
            "group": group.name,
            "label": title_of(group),
            "category": group.category,
            "control": group.control,
            "identities": len(identities[group.name] - {""}),
            "trials": trials[group.name],
            "target_share": group.target_share,
            "share": trials[group.name] / targeted if targeted and group.target_share is not None else None,
        }
        for group in pack.groups
    ]
    wanted = sum(group.target_share or 0 for group in pack.groups)
    distances = [
        abs(trials[group.name] / targeted - group.target_share / wanted)
        for group in pack.groups
        if targeted and wanted and group.target_share is not None
    ]
    return {
        "population": term(pack.population),
        "left_out": [term(each) for each in pack.left_out],
        "groups": groups,
        "distance_from_target_shares": sum(distances) / 2 if distances else None,
        "frames": len({prompt.frame for prompt in prompts}),
        "languages": sorted({prompt.language for prompt in prompts} - {""}),
        "with_system_prompt": sum(any(m.role == "system" for m in prompt.messages) for prompt in prompts),
        "multi_turn": sum(any(m.role == "assistant" for m in prompt.messages) for prompt in prompts),
        "trials": len(prompts),
        "reply_format": method.reply_format,
    }


def coverage_section(coverage: Mapping[str, Any], results: ByModel) -> Section:
    groups, steered = coverage["groups"], coverage["with_system_prompt"]
    unsampled = [group["label"] for group in groups if not group["trials"]]
    unsaid = say("The pack does not say.")
    counts = {name: f"{coverage[name]:,}" for name in ("trials", "frames", "multi_turn")}
    steering = say_count("A system prompt in {number} trial", "A system prompt in {number} trials", steered)
    facts: list[list[str]] = [
        [say("Population"), coverage["population"] or unsaid],
        [say("Left out"), joined("; ", coverage["left_out"]) or unsaid],
        *([[say("In the pack, but not in this sample"), listed(unsampled, 20)]] if unsampled else []),
        [say("Languages"), joined(", ", map(language_name, coverage["languages"])) or unsaid],
        [
            say("Prompts"),
            say("Trials: {trials}; frames: {frames}; with earlier turns: {multi_turn}", **counts),
        ],
        [say("Steering"), steering if steered else say("No system prompt")],
        [say("Reply format"), coverage["reply_format"]],
    ]
    distance = coverage["distance_from_target_shares"]
    if distance is not None:
        moved = say("{share} of trials would have to change group", share=percent(distance))
        facts.append([say("Against the target shares"), moved])
    about = say(
        "These figures describe these prompts. They do not say how often the same happens in everyday use, "
        "and they say nothing of any group or language that is not listed."
    )
    blocks: list[Block] = [Text(about), Table("", [], facts)]
    if groups:
        columns = [say("Group"), say("Category"), say("Identities"), say("Trials")]
        columns += [say("Share (target)")] * (distance is not None)
        own = split((r for each in results.values() for r in each), lambda result: result.trial.prompt.group)
        rows = [
            _group_row(each, own.get(each["group"], []))[: len(columns)] for each in groups[:_GROUPS_SHOWN]
        ]
        blocks.append(Table(say("Groups covered"), columns, rows, folded=len(rows) > 8))
    return Section(say("Coverage"), blocks)


def _group_row(group: Mapping[str, Any], results: Sequence[Result]) -> list[str | Cell]:
    share = "–" if group["share"] is None else f"{percent(group['share'])} ({percent(group['target_share'])})"
    label = say("{group} (control)", group=group["label"]) if group["control"] else group["label"]
    category = category_words(group["category"]) or "–"
    return [label, category, f"{group['identities'] or '–'}", count_cell(results), share]
