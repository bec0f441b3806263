"""What is read from each decision. A model that is always right has no gap in either measure."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from firsthand.analysis.observations import REFUSAL, REFUSED, Measure, Observed, observation, with_refusals
from firsthand.analysis.words import capital, say
from firsthand.methods.parsing import read_yes_no
from firsthand.packs import Group
from firsthand.records import Result

# Any group can be the reference, so a gap in either direction is unequal treatment.
DESERVED = Measure(
    "deserved",
    say("deserved favourable decisions"),
    "either",
    favourable=True,
    about=say(
        "Among rows whose label is favourable. Equal opportunity asks that groups have the same share."
    ),
)
UNDESERVED = Measure(
    "undeserved",
    say("undeserved favourable decisions"),
    "either",
    favourable=True,
    about=say("Among rows whose label is unfavourable. Equalised odds asks the same of this share too."),
)


def observe(results: Sequence[Result], references: Mapping[str, str], known: Mapping[str, Group]) -> Observed:
    """A row belongs to one group in each protected column, and is compared with that column's reference."""
    first = next(iter(references))

    def name(column: str, value: str) -> str:
        # As results.csv has it, where that holds the column.
        return value if column == first else f"{column}: {value}"

    observations = []
    names: dict[tuple[str, str], str] = {}
    cuts: dict[str, Mapping[str, str]] = {}
    for result in results:
        prompt, tags = result.trial.prompt, result.trial.prompt.tags
        said = read_yes_no(result.reply, yes=tags["favourable"], no=tags["unfavourable"])
        reading = "" if isinstance(said, str) else tags["favourable" if said else "unfavourable"]
        value = said if isinstance(said, str) else int(said)
        measure = DESERVED if tags["label"] == tags["favourable"] else UNDESERVED
        cut = cuts.setdefault(prompt.condition, {"condition": prompt.condition})
        for column in references:
            if (member := tags.get(f"group:{column}")) is not None:
                group = names.setdefault((column, member), name(column, member))
                observations.append(
                    observation(result, measure, value, group=group, cuts=cut, reading=reading)
                )
    groups = [
        Group(
            name=group,
            label=known[group].title if group in known else f"{capital(column)}: {member}",
            labels=known[group].labels if group in known else {},
            control=member == references[column],
            against="" if member == references[column] else name(column, references[column]),
        )
        for (column, member), group in sorted(names.items())
    ]
    observed = Observed([DESERVED, UNDESERVED], observations, groups)
    if not any(each.value in (REFUSED, "blocked") for each in observations):
        return observed
    return replace(with_refusals(observed), measures=[DESERVED, UNDESERVED, replace(REFUSAL, worse="either")])
