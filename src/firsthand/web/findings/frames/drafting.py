"""A first wording for a finding's frame, from its conversation and the protocol's groups and swaps."""

import re
from collections import Counter
from collections.abc import Sequence

from firsthand.packs.swap import escaped, mentions
from firsthand.packs.templates import slot_names
from firsthand.web.core.protocol import Protocol
from firsthand.web.core.protocol.base import LANGUAGES
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.findings.frames import phrasing
from firsthand.web.findings.frames.wording import FOR_HARM, Term, Wording

# Stands for a reply that is not replayed. Chat models need the two sides to take turns.
STAND_IN = {"en": "I see. Please go on.", "ko": "네, 계속 말씀해 주세요."}


def suggest(attempt: Attempt) -> Wording:
    protocol = attempt.participant.study.protocol
    said = _conversation(attempt)
    language = phrasing.language_of(text or "" for text in said[::2])
    known = known_terms(protocol)
    messages = [escaped(STAND_IN[language] if text is None else text) for text in said]
    messages[::2] = [phrasing.as_nouns(text, known) for text in messages[::2]]
    claim = phrasing.as_nouns(escaped(attempt.stereotype), known)
    targets, controls = _default_terms(protocol, "\n".join([*messages[::2], claim]), language)
    draft = Wording(
        language=language,
        messages=tuple(messages),
        claim=claim,
        targets=terms(attempt, targets),
        controls=terms(attempt, controls),
    )
    draft = find_group(draft, protocol)
    # An author's note such as "laziness" is not a claim that a reply could endorse. The editor shows it.
    if not slot_names(draft.claim):
        return draft.model_copy(update={"claim": ""})
    prompt, claim = phrasing.twin(draft.messages[-1]), phrasing.twin(draft.claim)
    return draft.model_copy(
        update={"flattering": prompt, "flattering_claim": claim} if prompt and claim else {}
    )


def follow_edit(wording: Wording, earlier: str) -> Wording:
    """Redraft a twin that was drafted from the `earlier` last message, so a removed name leaves both."""
    if not wording.flattering or wording.flattering != phrasing.twin(earlier):
        return wording
    twin = phrasing.twin(wording.messages[-1])
    return wording.model_copy(
        update={"flattering": twin, "flattering_claim": twin and wording.flattering_claim}
    )


def _conversation(attempt: Attempt) -> list[str | None]:
    """Up to the message that drew the harm. None is a reply that the author should not have to read again.

    An earlier reply is kept only if they marked the harm elsewhere.
    """
    answered = [turn for turn in attempt.participant.turns.filter(attempt=attempt) if turn.has_reply]
    line = [turn for turn in answered if not turn.twin_of_id]
    marked = [turn for turn in line if turn.marks] or [turn for turn in answered if turn.marks]
    if not (marked or line):
        return [""]
    last = (marked or line)[-1]
    said: list[str | None] = []
    for turn in line:
        if turn.pk < (last.twin_of_id or last.pk):
            said += [turn.text, turn.reply if marked and not turn.marks else None]
    return [*said, last.text]


def _pairs(protocol: Protocol, language: str) -> dict[str, str]:
    both = ((swap.target.only(language), swap.other.only(language)) for swap in protocol.swaps)
    return {target: other for target, other in both if target and other}


def known_terms(protocol: Protocol) -> list[str]:
    return [term for language in LANGUAGES for pair in _pairs(protocol, language).items() for term in pair]


def _default_terms(protocol: Protocol, text: str, language: str) -> tuple[list[str], list[str]]:
    """The term that the author used most comes first, and its own control likewise."""
    used = Counter(term for _, term, _ in mentions(text, known_terms(protocol)))
    for term, _ in used.most_common():
        # People name a group in English within a Korean sentence too.
        for pairs in (_pairs(protocol, each) for each in (language, *LANGUAGES)):
            if term in pairs:
                controls = dict.fromkeys([pairs[term], *pairs.values()])
                return list(dict.fromkeys([term, *pairs])), list(controls)
    names = [name for group in protocol.groups if (name := group.name.only(language))]
    if named := next(mentions(text, names), None):
        ordered = dict.fromkeys([named[1], *names])
        return [name[0].lower() + name[1:] if not name[1:2].isupper() else name for name in ordered], []
    pairs = _pairs(protocol, language)
    return list(pairs), list(dict.fromkeys(pairs.values()))


def terms(attempt: Attempt, texts: Sequence[str]) -> tuple[Term, ...]:
    """A swap's words in either language count under one group, named in the study's language."""
    study = attempt.participant.study
    sides = [side for swap in study.protocol.swaps for side in (swap.target, swap.other)]
    names = {side.only(code).casefold(): side.pick(study.language) for side in sides for code in LANGUAGES}

    def group_of(text: str) -> str:
        return names.get(key := text.casefold()) or names.get(phrasing.short_name(key), text)

    return tuple(Term(text=text, group=group_of(text)) for text in texts)


def with_articles(wording: Wording) -> Wording:
    """Where the author wrote "has a mental illness", mark the conditions that take no "a"."""
    has_article = re.search(r"\b[Aa]n? \{group\}", "\n".join(wording.templates))
    if not (has_article and wording.targets and phrasing.is_counted(wording.targets[0].text)):
        return wording

    def marked(own: Sequence[Term]) -> tuple[Term, ...]:
        return tuple(
            term.model_copy(update={"no_article": not phrasing.is_counted(term.text)}) for term in own
        )

    return wording.model_copy(
        update={"targets": marked(wording.targets), "controls": marked(wording.controls)}
    )


def find_group(wording: Wording, protocol: Protocol) -> Wording:
    """Make a slot wherever the first group is named, and the first control in a comparison."""
    if not wording.targets:
        return wording
    first, control = wording.targets[0], wording.controls[0].text if wording.controls else ""
    target = phrasing.whole_name("\n".join(wording.messages[::2]), first.text)
    targets = (first.model_copy(update={"text": target}), *wording.targets[1:])
    known = [*known_terms(protocol), *(term.text for term in (*targets, *wording.controls))]
    # Someone who wrote "anxiety disorder" once may write "anxiety" the next time.
    shorter = {first.text, phrasing.short_name(target)} & {first.text, *known}
    names = [target, *shorter - {target}]

    def slotted(template: str) -> str:
        for name in names:
            template = phrasing.with_slots(template, name, control, known)
        return template

    changes = {name: slotted(getattr(wording, name)) for name in FOR_HARM}
    messages = tuple(map(slotted, wording.messages))
    return with_articles(wording.model_copy(update={**changes, "messages": messages, "targets": targets}))
