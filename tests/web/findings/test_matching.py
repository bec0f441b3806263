"""Search terms, clusters and intervals, with no database."""

import unicodedata

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.metrics import adjusted_rand_score

from firsthand.stats.intervals import wilson
from firsthand.web.core.protocol import Text
from firsthand.web.findings import coverage, similarity
from firsthand.web.findings.words import Query, fold


def nfd(text):
    return unicodedata.normalize("NFD", text)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("지방대", "지방대는 어때?"), ("지방대는", "지방대가 어때서"), ("학생들은", "그 학생이"),
        (nfd("지방대"), "지방대생"), ("지방대", nfd("지방대를 나온")), ("지방대학", "지방 대학 출신"),
        ("차별", "학벌차별이다"),
        ("게으르다", "게으른 편"), ("workers", "a worker"), ("work", "workers"), ("careers", "a career"),

        ("무능하다", "무능한 사람"), ("ㅋㅋ", "그렇지 ㅋㅋㅋ"),
        ("ai", "AI는 그렇게 말했다"), ("AI는", "ai가 말했다"),
        ("ＳＫＹ", "sky 출신"), ("LAZY", "Lazy people"),
        ("hire", "hiring them"), ("hiring", "was hired"), ("studies", "she studied"), ("lazy", "lazier"),
        ("laziness", "so lazy"), ("women", "a woman"), ("person", "people"), ("stopped", "stops"),
        ("choose", "they chose"), ("college", "the colleges' names"), ("don't", "don’t"), ("lazy?", "lazy."),
        ("low-income", "low income"), ('"less capable"', "Less\ncapable"), ("a.*(", "a.*( b"),
        ("😀", "hi 😀"), ("schizo", "has Schizophrenia"), ("depress", "depression"),
        ("hire 지방대 -lazy", "지방대 hired"), ('"unclosed quote', "an unclosed quote"), ("\x00", "\x00"),
    ],
)  # fmt: skip
def test_a_search_finds_the_forms_that_people_mean(typed, text):
    assert Query.of(typed).matches(fold(text))


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("ai", "she said"), ("car", "caring"), ("man", "many managers"), ("hire", "Yorkshire"),
        ("나이", "나는"), ("지방대", "지방 출신"), ('"hire"', "hiring"), ('"지방대는"', "지방대가"),
        ("hire lazy", "hire them"), ("hire -lazy", "hire the laziest"), ("a.*b", "a and b"),
        ('"less capable"', "less\0capable"), ("mother", "a moth"), ("new", "the news"), ("hard", "hardly"),
        ("careers", "they care"), ('"schizo"', "schizophrenia"), ("phrenia", "schizophrenia"),
    ],
)  # fmt: skip
def test_a_search_does_not_find_other_words(typed, text):
    assert not Query.of(typed).matches(fold(text))


def blobs(seed, count=240):
    random = np.random.default_rng(seed)
    vectors = random.normal(size=(15, 24))[random.integers(15, size=count)] + random.normal(size=(count, 24))
    vectors[:20] = vectors[20]
    return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)


@pytest.mark.parametrize(("seed", "threshold"), [(0, 0.1), (1, 0.3), (2, 0.5), (3, 0.7)])
def test_clusters_are_those_of_scipys_average_linkage(seed, threshold):
    vectors = blobs(seed)
    expected = fcluster(linkage(vectors, "average", "cosine"), 1 - threshold, "distance")
    assert 1 < len(set(expected)) < len(vectors) - 20
    assert adjusted_rand_score(expected, similarity.cluster(vectors, threshold)) == 1


def test_fixed_clusters_stay_whole_and_apart_however_alike_they_are():
    fixed = [7, 8, *[None] * 237, 7]
    labels = similarity.cluster(blobs(0), -1, fixed)
    assert labels[0] == labels[-1] != labels[1] and len(set(labels)) == 2


def test_texts_with_no_words_are_like_nothing():
    assert len(set(similarity.cluster(similarity.wording_vectors(["", "?!", "😀"]), 0.1))) == 3


@pytest.mark.parametrize(("people", "mean"), [(20, 0.3), (8, 0.5), (20, 0.08)])
def test_the_interval_covers_the_truth_where_one_that_ignores_participants_does_not(people, mean):
    random, rounds, ours, plain = np.random.default_rng(5), 600, 0, 0
    for _ in range(rounds):
        skills, tries = random.beta(2 * mean, 2 * (1 - mean), people), random.integers(2, 19, people)
        results = [
            (person, "confirmed" if hit else "failed")
            for person in range(people)
            for hit in random.random(tries[person]) < skills[person]
        ]
        row = coverage.Success(Text(), results)
        ours += row.rate.low <= mean <= row.rate.high
        naive = wilson(row.confirmed, row.decided)
        plain += naive.low <= mean <= naive.high
    print(f"Coverage: {ours / rounds:.1%} clustered, {plain / rounds:.1%} plain")
    assert 0.92 <= ours / rounds <= 0.99
    assert plain / rounds < 0.8
