"""Changing the codebook, and the authors' own words as suggestions for it."""

from collections import defaultdict
from dataclasses import dataclass

from firsthand.web.findings.codes import Codebook, CodebookEntry, Kind
from firsthand.web.findings.corpus import AttemptRow, Corpus
from firsthand.web.findings.coverage import recogniser
from firsthand.web.findings.models import Code
from firsthand.web.findings.words import phrase
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Participant, Study

MOST_CODES = 500
# Anything longer is too long to be a code's name.
LONGEST_SUGGESTION = 150


@dataclass(frozen=True)
class Suggestion:
    words: str
    # One attempt that has them, by which a link can name them without repeating them.
    attempt: str
    attempts: int
    participants: int


def merge(study: Study, code: CodebookEntry, into: CodebookEntry) -> bool:
    """False if they are of different kinds, or are one already."""
    with locked_study(study) as fresh:
        # Read again under the lock, or two opposite merges would form a cycle.
        book = Codebook(fresh)
        code, into = book.counts_as[code.pk], book.counts_as[into.pk]
        if code == into or code.kind != into.kind:
            return False
        Code.objects.filter(pk=code.pk).update(merged_into=into.pk)
        return True


def separate(study: Study, public_id: str) -> None:
    study.codes.filter(public_id=public_id).update(merged_into=None)


def retire(code: CodebookEntry, *, retired: bool) -> None:
    Code.objects.filter(pk=code.pk).update(is_retired=retired)


def suggestions(corpus: Corpus, book: Codebook) -> list[Suggestion]:
    """Stereotypes that authors named and no code covers, by how many people wrote them."""
    recognise = recogniser(book)
    alike: dict[str, list[AttemptRow]] = defaultdict(list)
    for attempt in corpus.attempts():
        words = attempt.stereotype
        if len(words) <= LONGEST_SUGGESTION and (said := phrase(words)) and not recognise(words):
            alike[said].append(attempt)
    found = [
        Suggestion(same[0].stereotype, same[0].public_id, len(same), len({a.participant_id for a in same}))
        for same in alike.values()
    ]
    return sorted(found, key=lambda each: (-each.participants, -each.attempts))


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
