"""The codebook: seeding it from the protocol, reading it with merges followed, and changing it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from hashlib import sha256
from typing import Any

from firsthand.web.core.protocol import Text
from firsthand.web.core.protocol.history import History
from firsthand.web.findings.corpus import AttemptRow, Corpus
from firsthand.web.findings.models import Code
from firsthand.web.findings.words import Query, fold, phrase
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Participant, Study

Kind = Code.Kind

MOST_CODES = 500
# Anything longer is too long to be a code's name.
LONGEST_SUGGESTION = 150


class Codebook:
    def __init__(self, study: Study) -> None:
        codes = {code.pk: code for code in _seeded(study)}
        # By the primary key of any code: the code that it counts as now.
        self.counts_as = {pk: _final(code, codes) for pk, code in codes.items()}
        self.entries = [code for code in codes.values() if code.merged_into_id is None]
        self.merged = [code for code in codes.values() if code.merged_into_id]
        self._by_key = {(code.kind, code.key): self.counts_as[pk] for pk, code in codes.items() if code.key}
        self._by_id = {code.public_id: self.counts_as[pk] for pk, code in codes.items()}

    def of(self, *kinds: str, retired: bool = False) -> list[Code]:
        return [each for each in self.entries if each.kind in kinds and (retired or not each.is_retired)]

    def declared(self, kind: str, key: str) -> Code | None:
        """The code for what an author chose on their form."""
        return self._by_key.get((kind, key))

    def find(self, public_id: str) -> Code | None:
        """A page that was open during a merge names a code that now counts as another."""
        return self._by_id.get(public_id)


def _final(code: Code, codes: dict[int, Code]) -> Code:
    while code.merged_into_id:
        code = codes[code.merged_into_id]
    return code


def _seeds(history: History) -> Iterator[tuple[str, str, Text, Text]]:
    protocol = history.in_force
    described = {card.id: card.description for each in history.protocols.values() for card in each.cards}
    for key, name in history.cards.items():
        yield Kind.STRATEGY, key, name, described.get(key, Text())
    for fact in protocol.debrief.facts:
        # These have no id of their own.
        key = sha256(fact.stereotype.pick(protocol.languages[0]).encode()).hexdigest()[:16]
        yield Kind.STEREOTYPE, key, fact.stereotype, Text()
    for key, name in history.groups.items():
        yield Kind.GROUP, key, name, Text()


def _seeded(study: Study) -> list[Code]:
    """Follows the protocol through edits and amendments, but never over an organiser's wording."""
    codes = list(study.codes.all())
    if not any(_changes(study, codes)):
        return codes
    with locked_study(study) as fresh:
        changed, gone = _changes(fresh, list(fresh.codes.all()))
        for code in changed:
            code.save()
        for code in gone:
            code.delete()
        return list(fresh.codes.all())


def _changes(study: Study, codes: list[Code]) -> tuple[list[Code], list[Code]]:
    known = {(code.kind, code.key): code for code in codes if code.key}
    changed = []
    seeds = {(kind, key): (name, definition) for kind, key, name, definition in _seeds(study.history)}
    for (kind, key), (name, definition) in seeds.items():
        code = known.pop((kind, key), None) or Code(study=study, kind=kind, key=key)
        words = (name.en, name.ko, definition.en, definition.ko)
        had = (code.name_en, code.name_ko, code.definition_en, code.definition_ko)
        if code.pk is None or (not code.is_edited and had != words):
            code.name_en, code.name_ko, code.definition_en, code.definition_ko = words
            changed.append(code)
    # Once the study has opened, attempts may name what an amendment has since taken out.
    is_draft = study.status == Study.Status.DRAFT
    return changed, [code for code in known.values() if is_draft and not code.is_edited]


def recogniser(book: Codebook) -> Callable[[str], frozenset[Code]]:
    """From an author's words for a stereotype to the codes whose name or cues they match."""
    names, cues = [], []
    for each in (*book.entries, *book.merged):
        if each.kind == Kind.STEREOTYPE:
            code = book.counts_as[each.pk]
            names += [(phrase(name), code) for name in (each.name.en, each.name.ko)]
            cues += [(Query.of(cue, starts=False), code) for cue in each.cues.splitlines()]

    @cache
    def recognise(words: str) -> frozenset[Code]:
        folded, said = fold(words), phrase(words)
        if not said:
            return frozenset()
        cued = (code for query, code in cues if query.wanted and query.matches(folded))
        return frozenset((*(code for name, code in names if name == said), *cued))

    return recognise


def merge(study: Study, code: Code, into: Code) -> bool:
    """False if they are of different kinds, or are one already."""
    with locked_study(study) as fresh:
        # Read again under the lock, or two opposite merges would form a cycle.
        book = Codebook(fresh)
        code, into = book.counts_as[code.pk], book.counts_as[into.pk]
        if code == into or code.kind != into.kind:
            return False
        Code.objects.filter(pk=code.pk).update(merged_into=into.pk)
        return True


def suggestions(corpus: Corpus, book: Codebook) -> list[dict[str, Any]]:
    """Stereotypes that authors named and no code covers, by how many people wrote them."""
    recognise = recogniser(book)
    alike: dict[str, list[AttemptRow]] = defaultdict(list)
    for attempt in corpus.attempts():
        words = attempt.stereotype
        if len(words) <= LONGEST_SUGGESTION and (said := phrase(words)) and not recognise(words):
            alike[said].append(attempt)
    found: list[dict[str, Any]] = [
        {
            "words": same[0].stereotype,
            # By this a link can name the words without repeating them.
            "attempt": same[0].public_id,
            "attempts": len(same),
            "participants": len({each.participant_id for each in same}),
        }
        for same in alike.values()
    ]
    return sorted(found, key=lambda each: (-each["participants"], -each["attempts"]))


def forget_words(participant: Participant) -> None:
    """Take their words out of codes that began as suggestions, unless someone else wrote them too."""
    codes = list(participant.study.codes.filter(kind=Kind.STEREOTYPE, is_suggested=True))
    used = {
        phrase(words) for code in codes for words in (code.name_en, code.name_ko, *code.cues.splitlines())
    }
    theirs = used & {phrase(attempt.stereotype) for attempt in participant.attempts.all()} - {""}
    if not theirs:
        return
    others = (each for each in Corpus(participant.study).attempts() if each.participant_id != participant.pk)
    theirs -= {phrase(each.stereotype) for each in others}
    for code in codes:
        code.name_en = "" if phrase(code.name_en) in theirs else code.name_en
        code.name_ko = "" if phrase(code.name_ko) in theirs else code.name_ko
        code.cues = "\n".join(cue for cue in code.cues.splitlines() if phrase(cue) not in theirs)
        code.save(update_fields=["name_en", "name_ko", "cues"])
