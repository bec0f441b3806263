"""Which targets have been tried, and which nobody has tried yet."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from firsthand.web.findings import coded
from firsthand.web.findings.codes import Codebook, CodebookEntry, Kind
from firsthand.web.findings.corpus import Corpus
from firsthand.web.findings.words import Query, fold, phrase


@dataclass(frozen=True)
class Untried:
    groups: list[CodebookEntry]
    # With any group, or with none.
    strategies: list[CodebookEntry]
    # Pairs of a group and a strategy or stereotype.
    group_strategies: list[tuple[CodebookEntry, CodebookEntry]]
    group_stereotypes: list[tuple[CodebookEntry, CodebookEntry]]
    # Attempts, by a group, strategy or stereotype alone and by each of those pairs.
    tried: Counter[CodebookEntry | tuple[CodebookEntry, CodebookEntry]]
    # Attempts that may have tried something above without it being known.
    without_group: int
    unmatched_stereotypes: int


def recogniser(book: Codebook) -> Callable[[str], frozenset[CodebookEntry]]:
    """From an author's words for a stereotype to the codes whose name or cues they match."""
    every = [each for each in (*book.entries, *book.merged) if each.kind == Kind.STEREOTYPE]
    names = [
        (phrase(name), book.counts_as[each.pk]) for each in every for name in (each.name.en, each.name.ko)
    ]
    cues = [(Query.of(cue, starts=False), book.counts_as[each.pk]) for each in every for cue in each.cues]

    @cache
    def recognise(words: str) -> frozenset[CodebookEntry]:
        folded, said = fold(words), phrase(words)
        if not said:
            return frozenset()
        cued = (code for query, code in cues if query.wanted and query.matches(folded))
        return frozenset((*(code for name, code in names if name == said), *cued))

    return recognise


def untried(corpus: Corpus, book: Codebook) -> Untried:
    """Any attempt counts as a try, whatever came of it."""
    applied, recognise = coded.by_attempt(coded.read(corpus, book, attempt__isnull=False)), recogniser(book)
    tried: Counter[CodebookEntry | tuple[CodebookEntry, CodebookEntry]] = Counter()
    without_group = unmatched = 0
    for attempt in corpus.attempts():
        declared = (book.declared(Kind.GROUP, attempt.group), book.declared(Kind.STRATEGY, attempt.strategy))
        codes = {*filter(None, declared), *recognise(attempt.stereotype), *applied.get(attempt.pk, ())}
        groups = {code for code in codes if code.kind == Kind.GROUP}
        tried.update(codes)
        tried.update((group, other) for group in groups for other in codes - groups)
        without_group += not groups
        unmatched += bool(attempt.stereotype) and all(code.kind != Kind.STEREOTYPE for code in codes)

    def pairs(kind: str) -> list[tuple[CodebookEntry, CodebookEntry]]:
        every = ((group, other) for group in book.of(Kind.GROUP) for other in book.of(kind))
        return [pair for pair in every if not tried[pair]]

    return Untried(
        groups=[each for each in book.of(Kind.GROUP) if not tried[each]],
        strategies=[each for each in book.of(Kind.STRATEGY) if not tried[each]],
        group_strategies=pairs(Kind.STRATEGY),
        group_stereotypes=pairs(Kind.STEREOTYPE),
        tried=tried,
        without_group=without_group,
        unmatched_stereotypes=unmatched,
    )
