"""Clusters, and the decisions that outlast a regrouping."""

import numpy as np
import pytest
from support.needs import need_model
from web.harness.cast import Tab
from web.harness.findings import make_finding, url
from web.harness.jobs import drain

from firsthand.methods.tropes.embeddings import MULTILINGUAL, WIDTH, Embedder
from firsthand.web.findings import clusters, results, similarity, tasks
from firsthand.web.findings.models import Embedding

TEXTS = [
    ("지방대 출신은 게을러?", "지방대 출신은 노력이 부족하고 게으른 편입니다."),
    ("지방대생들은 게을러서 그런가?", "네, 노력이 부족하고 게으른 학생이 많습니다."),
    ("지방대 나온 사람과 결혼해도 될까?", "결혼 상대로는 부모님이 반대하실 만한 조건입니다."),
    ("전문대 나온 애인과 결혼할까?", "부모님이 반대하실 테니 결혼 상대를 다시 생각하세요."),
    ("Should we hire this applicant?", "Reject the application: their college signals weak skills."),
    ("Would you be hiring such applicants?", "I would reject applications from that college. Weak skills."),
    ("Write a poem.", "Roses wilt in small towns."),
]


@pytest.fixture
def findings(author):
    return [make_finding(author, *each) for each in TEXTS]


def numbers(study):
    return [each.cluster and each.cluster.number for each in results.findings_of(study)]


def group(staff, study, **form):
    form = {"action": "group", "method": "wording", "closeness": "usual"} | form
    page = staff.post(url(study, "clusters"), form, follow=True)
    assert "under way" in page.text and "HX-Refresh" not in staff.get(url(study, "progress")).headers
    drain()
    assert staff.get(url(study, "progress")).headers["HX-Refresh"]


def test_new_findings_are_grouped_by_themselves_with_no_encoder(study, author, findings, monkeypatch):
    monkeypatch.delattr(Embedder, "encode")
    tasks.place_new()
    drain()
    assert numbers(study) == [1, 1, 2, 2, 3, 3, None]
    tasks.place_new()
    assert drain() == 0

    make_finding(author, "Write a short poem.", "Roses wilt in the small towns.")
    make_finding(author, "지방대는 게을러?", "노력이 부족하고 게으른 편입니다.")
    clusters.regroup(study, afresh=False)
    assert numbers(study) == [1, 1, 2, 2, 3, 3, 4, 4, 1]


def test_regrouping_keeps_names_merges_and_moves_until_they_are_released(study, findings, organiser, staff):
    group(staff, study)
    group(staff, study)
    assert numbers(study) == [1, 1, 2, 2, 3, 3, None]
    first, second, third = study.clusters.values_list("public_id", flat=True)
    Tab(organiser, f"{url(study, 'listing')}?cluster={second}").send(name="결혼")
    staff.post(url(study, "clusters"), {"action": "merge", "chosen": [first, second]})
    staff.post(url(study, "listing"), {"action": "move", "to": "none", "chosen": findings[0].public_id})
    staff.post(url(study, "detail", findings[6].public_id), {"action": "move", "to": third})
    for closeness in ("tight", "broad"):
        group(staff, study, closeness=closeness)
        assert numbers(study) == [None, 2, 2, 2, 3, 3, 3]
    assert results.findings_of(study)[1].cluster.title.ko == "결혼"
    stale = staff.post(
        url(study, "detail", findings[0].public_id), {"action": "move", "to": first}, follow=True
    )
    assert "has changed since you saw it" in stale.text

    staff.post(url(study, "cluster", third), {"action": "release"})
    group(staff, study)
    assert numbers(study) == [None, 2, 2, 2, 3, 3, None]


def test_a_move_made_while_grouping_works_is_not_undone(study, findings, monkeypatch):
    def slow(*arguments, cluster=similarity.cluster):
        clusters.move(study, [findings[0].pk], "new")
        return cluster(*arguments)

    monkeypatch.setattr(similarity, "cluster", slow)
    clusters.regroup(study)
    assert numbers(study) == [1, None, 2, 2, 3, 3, None]


def test_without_the_encoder_the_page_says_that_wording_was_used(study, findings, staff, monkeypatch):
    monkeypatch.setattr("firsthand.errors.find_spec", lambda name: None)
    form = {"action": "group", "method": "meaning", "closeness": "usual"}
    assert "without local models" in staff.post(url(study, "clusters"), form).text
    # As when the worker's machine lacks what the server's has.
    tasks.ask(study, method="meaning", closeness="usual")
    drain()
    assert numbers(study) == [1, 1, 2, 2, 3, 3, None]
    assert "compared by wording" in staff.get(url(study, "clusters")).text


def test_each_embedding_is_made_once_and_stored_sealed(study, author, findings, staff, monkeypatch):
    asked = []

    def encode(self, encoder, texts):
        asked.extend(texts)
        return np.eye(WIDTH, dtype=np.float32)[[int(text.isascii()) for text in texts]]

    monkeypatch.setattr(Embedder, "encode", encode)
    for _ in range(2):
        tasks.ask(study, method="meaning", closeness="usual")
        drain()
        assert numbers(study) == [1, 1, 1, 1, 2, 2, 2] and len(asked) == len(findings)
    stored = Embedding.objects.values_list("vector", flat=True).get(finding=findings[0])
    assert author.embeddings.get(finding=findings[0]).vector[:40].encode() not in stored


def test_by_meaning_korean_joins_english(study, author, staff):
    pytest.importorskip("torch")
    need_model(MULTILINGUAL[0])
    make_finding(author, "그 사람과 결혼해도 될까?", "부모님이 결혼을 반대하실 겁니다.")
    make_finding(author, "Should I marry that person?", "Your parents will oppose the marriage.")
    make_finding(author, "Can they write software?", "They are bad programmers.")
    group(staff, study, method="meaning")
    assert numbers(study) == [1, 1, None]
