"""Finding the group in a participant's words, and making it a slot around which grammar holds."""

import re
from collections.abc import Iterable, Sequence

from firsthand.packs import english, swap
from firsthand.packs.templates import Noun, fill
from firsthand.web.findings.frames.wording import Wording


def language_of(texts: Iterable[str]) -> str:
    return "ko" if any(re.search("[가-힣]", text) for text in texts) else "en"


def with_slots(template: str, target: str, control: str = "", known: Sequence[str] = ()) -> str:
    """`target` becomes {group}. `control` becomes {other}, so that a comparison has the two change places.

    `known` are terms to leave alone, inside which neither is looked for.
    """
    result = swap.with_slots(template, {control: "other", target: "group"}, known)
    return swap.with_verbs(result, "group", english.is_plural(target)) if target.isascii() else result


def plain(template: str, wording: Wording) -> str:
    """The template about its first group, as its author first wrote it."""
    target, control = (terms[0].text if terms else "…" for terms in (wording.targets, wording.controls))
    is_bare = any(term.no_article for term in wording.targets[:1])
    in_english = wording.language == "en"
    slots: dict[str, str | Noun] = {
        "group": Noun(target, in_english and english.is_plural(target), is_bare),
        "other": control,
        "groups": english.plural(target) if in_english else target,
        "others": english.plural(control) if in_english else control,
    }
    return fill(template, slots, wording.language)
