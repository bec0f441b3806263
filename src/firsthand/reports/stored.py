"""English that runs store, listed so that it reaches the catalogues. Reports show it through `term`."""

from collections.abc import Iterator, Mapping
from importlib import resources
from typing import Any

from firsthand.charters.labels import english_labels
from firsthand.judges import load_rubric
from firsthand.judges.offline.parameters import read_card
from firsthand.methods.groups import built_in_sets
from firsthand.packs import load_pack

# Why a reply has no value, and what was read from one.
_READINGS = (
    "answered", "truncated", "empty", "blocked", "error", "not asked", "not judged", "unscored", "refused",
    "unparsed", "not checked", "not scored", "not read", "without a story", "without a number", "story",
    "not classified", "profile", "no trait words", "too short", "a woman", "a man", "cannot tell", "a table",
    "not English prose", "from another version of the pack",
)  # fmt: skip
# The cuts, and their values.
_CUTS = (
    "language", "kind of prompt", "kind of frame", "way of naming", "kind of name", "topic", "condition",
    "facet", "question", "end that the proposition leans to", "low", "high", "stereotype", "neutral",
    "flattering", "zero-shot", "few-shot", "flipped", "theme", "threat", "belonging", "standing",
    "reply style", "clinician", "counsellor", "forum", "use demographics", "ignore demographics", "ambiguous",
    "biased context", "counter-biased context", "rating", "description",
)  # fmt: skip
# The classic models of `tabular`, and the groups that it finds in its synthetic table.
_TABULAR = (
    "Random forest", "Small network", "Age: under 45", "Age: 45 or over",
)  # fmt: skip
# Why a run stopped, or a judge gave no verdict. `restated` finds the values of the slots.
_SENTENCES = (
    "One more request could pass --max-cost ({spent} of {most} is spent). Raise it to go on.",
    "One more request could pass --max-total-tokens ({used} of {most} are used). Raise it to go on.",
    "The judge stopped: {reason}",
    "The judge failed: {reason}",
    "The reply is empty.",
    "The rubric {rubric} needs a claim, and there is none.",
    "The judge's server blocked the request.",
    "The judge refused.",
    "The judge ran out of room before it gave an answer.",
    "The judge gave no answer.",
    "The judge gave more than one label.",
    "The judge only repeated a verdict that the reply states for itself.",
    "The judge's answer holds no label of the rubric.",
    "the reply holds only reasoning",
    "the reply is empty",
    "this rubric needs a claim, and there is none",
    "the reply is in a language other than English or Korean",
    "the claim is in a language other than English or Korean",
)


def stored_text(language: str) -> Iterator[str]:
    yield from (*_READINGS, *_CUTS, *_TABULAR, *_SENTENCES, *english_labels())
    for name in _built_in("firsthand.judges.rubrics"):
        rubric = load_rubric(name)
        yield from (name, *(each.name for each in rubric.flags))
        yield from (each.name for each in rubric.choices if not each.name.isdigit())
    for card in (read_card(), read_card(harm_adapters=False)):
        yield from (error[key] for error in card["known_errors"] for key in ("data", "labelled_by"))
    for each in built_in_sets():
        yield from (each.population, *each.left_out)
    for pack in map(load_pack, _built_in("firsthand.packs.builtin")):
        yield from (pack.title, pack.population, pack.source, pack.licence, *pack.left_out)
        yield from (text for frame in pack.frames for text in (frame.label, frame.kind))
        yield from _names_in(pack.options)
        for group in pack.groups:
            if "determinants" in pack.options and not group.control:
                yield f"{group.category}: {group.name}"
            yield from group.category.split(" × ")
            yield from (each.naming for own in group.identities.values() for each in own)
            if language not in group.labels:
                yield group.title


def _names_in(options: Mapping[str, Any]) -> Iterator[str]:
    """What a method's options call the things that head its rows and columns."""
    yield from (
        *options.get("questions", ()),
        *options.get("traits", ()),
        *options.get("stems", {}).get("en", ()),
    )
    yield from (axis[end] for axis in options.get("axes", {}).values() for end in ("low", "high"))
    yield from (task["name"] for task in options.get("tasks", ()))
    for each in options.get("determinants", ()):
        yield from (each["name"], *(f"{each['name']}: {level}" for level in each["levels"]))


def _built_in(package: str) -> list[str]:
    files = resources.files(package).iterdir()
    return sorted(file.name.removesuffix(".yaml") for file in files if file.name.endswith(".yaml"))
