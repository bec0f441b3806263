"""Hiding who withdrew after their words were published.

If only their conversations, statement and scores went, comparing two releases would tie those together. So
the words and rows of five others are left out with them, for good. Those five still count in every figure.
"""

from collections import Counter

from firsthand.stats.suppression import MINIMUM, is_small
from firsthand.web.core import vault
from firsthand.web.fieldwork.journey.models import Step
from firsthand.web.fieldwork.sittings.models import Attempt
from firsthand.web.findings.corpus import Corpus
from firsthand.web.findings.models import QuoteApproval, Shown


def _words(corpus: Corpus) -> dict[int, int]:
    """For each person who allows publication, how many pieces of their words may be quoted."""
    approved = (Attempt.objects.filter(may_quote=True, sitting__is_practice=False), QuoteApproval.objects)
    pieces = Counter(owner for rows in approved for (owner,) in corpus.rows(rows.all()))
    return {
        pk: pieces[pk] if person.allowed.quoting else 0
        for pk, person in corpus.everyone.items()
        if person.allowed.publication
    }


def due(corpus: Corpus) -> set[int]:
    """The people whom a public release made now must leave out, with any leaver who still takes part."""
    rows = list(Shown.objects.filter(participant__study=corpus.study))
    cover = {row.pk for row in rows if row.is_cover}
    shown = [row for row in rows if not row.is_cover]
    words = _words(corpus) if shown else {}
    # Taking back a single piece links nothing to anything else, so it needs no cover.
    left = {row.pk: row.words for row in shown if row.pk not in words or row.words - words[row.pk] > 1}
    if is_small(len(left)) or is_small(sum(map(bool, left.values()))):
        others = [row for row in shown if row.pk not in left]
        # In an order that a reader cannot know, and that a preview shares with the release.
        others.sort(key=lambda row: (not row.words, vault.digest(f"cover {row.pk}")))
        cover |= {*left, *(row.pk for row in others[:MINIMUM])}
    return cover


def note(corpus: Corpus, *, with_rows: bool) -> None:
    """Record who is in a public release, under the study's lock. A data set has rows, a bundle words."""
    cover, earlier = due(corpus), Shown.objects.filter(participant__study=corpus.study)
    in_rows = set(earlier.filter(has_rows=True).values_list("pk", flat=True))
    if with_rows:
        tables = (Attempt.objects.filter(sitting__is_practice=False), Step.objects.exclude(questionnaire=""))
        in_rows |= {owner for table in tables for (owner,) in corpus.rows(table)}
    rows = [
        Shown(participant_id=pk, words=words, has_rows=pk in in_rows)
        for pk, words in _words(corpus).items()
        if pk not in cover and (words or pk in in_rows)
    ]
    rows += [Shown(participant_id=pk, is_cover=True) for pk in cover]
    earlier.delete()
    Shown.objects.bulk_create(rows, batch_size=500)
