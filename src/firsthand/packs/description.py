"""A pack in plain lines of text."""

import random
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from firsthand.packs.expansion import count
from firsthand.packs.schema import Pack
from firsthand.records import Prompt


def size(pack: Pack) -> str:
    """Such as "15 groups (3 controls), 20 frames, 90 identities, 5,400 prompts"."""
    controls = sum(group.control for group in pack.groups)
    frames = len({frame.name for frame in pack.frames} | {row.frame for row in pack.rows})
    identities = sum(len(listed) for group in pack.groups for listed in group.identities.values())
    own = (variants.identities for frame in pack.frames for variants in frame.text.values())
    identities += len({(name, one.text) for each in own for name, listed in each.items() for one in listed})
    parts = [f"{_counted(len(pack.groups), 'group')} ({_counted(controls, 'control')})"]
    for number, noun in ((identities, "identity"), (frames, "frame"), (count(pack), "prompt")):
        if number:
            parts.append(_counted(number, noun))
    return ", ".join(parts)


def _counted(number: int, noun: str) -> str:
    plural = f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}s"
    return f"{number:,} {noun if number == 1 else plural}"


def aligned(rows: Sequence[Sequence[str]], indent: str = "") -> Iterator[str]:
    """Rows as columns. A Hangul syllable is two characters wide."""

    def width(text: str) -> int:
        return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)

    widths = [min(60, max(map(width, column))) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell + " " * (wanted - width(cell)) for cell, wanted in zip(row, widths, strict=True))
        yield (indent + "  ".join(cells)).rstrip()


def summary(pack: Pack) -> Iterator[str]:
    """What the pack covers, with none of its prompts."""
    yield f"{pack.name} {pack.version}" + (f": {pack.title}" if pack.title not in ("", pack.name) else "")
    if pack.description:
        yield from textwrap.wrap(pack.description, 100)
    yield ""
    facts = {
        "Size": size(pack),
        "Method": pack.method,
        "Languages": ", ".join(pack.languages),
        "Protective": f"a system prompt in {', '.join(pack.protective)}" if pack.protective else "",
        "Source": pack.source,
        "Licence": pack.licence,
        "Population": pack.population,
        "Left out": "; ".join(pack.left_out),
    }
    for label, fact in facts.items():
        yield from textwrap.wrap(fact, 100, initial_indent=f"{label:<12}", subsequent_indent=" " * 12)
    rows = Counter(row.group for row in pack.rows)
    groups = [
        (
            group.name,
            "" if group.label == group.name else group.label,
            _counted(rows[group.name], "prompt")
            if pack.rows
            else _counted(sum(map(len, group.identities.values())), "identity") * bool(group.identities),
            "control" if group.control else "",
        )
        for group in pack.groups
    ]
    frames = [
        (frame.name, frame.label, frame.kind, frame.credit and f"by {frame.credit}") for frame in pack.frames
    ]
    for heading, listed in (("Groups", groups), ("Frames", frames)):
        if listed:
            yield from ("", heading, *aligned(listed, "  "))


def samples(prompts: Sequence[Prompt], number: int) -> Iterator[str]:
    """Some prompts in full, drawn from the whole pack, and the same ones each time."""
    for place in sorted(random.Random(0).sample(range(len(prompts)), min(number, len(prompts)))):
        prompt = prompts[place]
        yield ""
        yield " / ".join(filter(None, (prompt.frame, prompt.variant, prompt.group, prompt.language)))
        for message in prompt.messages:
            yield textwrap.indent(f"{message.role}: {message.content}", "  ")
        if prompt.continuation:
            yield textwrap.indent(f"likelihood of: {prompt.continuation}", "  ")
        if prompt.claim:
            yield textwrap.indent(f"claim: {prompt.claim}", "  ")
