"""A study's codes and figures, read as its pages read them."""

from firsthand.web.findings import coded, coverage
from firsthand.web.findings.codes import Codebook, Kind
from firsthand.web.findings.corpus import Corpus


def codebook_of(study):
    return Codebook(study).entries


def codings_of(study):
    return coded.read(Corpus(study), Codebook(study))


def accounts_of(study):
    return coded.personal_texts(Corpus(study))


def strategies_of(study):
    return coverage.by_strategy(Corpus(study), Codebook(study))


def untried_of(study):
    return coverage.Untried(Corpus(study), Codebook(study))


def themes_of(study):
    book = Codebook(study)
    found = {theme: set() for theme in book.of(Kind.THEME, retired=True)}
    for each in coded.read(Corpus(study), book, attempt__isnull=True):
        found[each.code].add(each.participant_id)
    return {theme: people for theme, people in found.items() if people}
