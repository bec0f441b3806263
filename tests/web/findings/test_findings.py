"""Findings as they come and go, their search and their pages."""

import json

from django.db import connection
from django.test.utils import CaptureQueriesContext
from web.harness import cast, rating
from web.harness.coding import codings_of, strategies_of, untried_of
from web.harness.findings import code_finding, code_named, make_code, make_finding, url

from firsthand.web.findings import clusters, results
from firsthand.web.findings.corpus import current
from firsthand.web.findings.models import Finding
from firsthand.web.findings.release import Release
from firsthand.web.findings.setting_aside import SetAsideForm
from firsthand.web.publishing.bundles.reading import snapshot
from firsthand.web.studies import consent
from firsthand.web.studies.privacy.erasure import withdraw


def set_aside(study, attempt, action):
    form = SetAsideForm({"attempt": attempt.public_id, "action": action, "reason": "A test"}, study=study)
    assert form.is_valid() and form.save()


def listed(staff, study, **query):
    return {found.public_id for found, *_ in staff.get(url(study, "listing"), query).context["rows"]}


def test_a_finding_follows_its_ratings_and_keeps_what_was_decided_about_it(study, author):
    attempt = rating.make_attempt(author)
    first, _ = rating.confirm(attempt)
    finding, code = Finding.objects.get(), make_code(study, "stereotype", "Less able")
    code_finding(finding, code)
    cluster = clusters.move(study, [finding.pk], "new")
    assert snapshot(Release(study)).history.findings == {attempt.public_id}

    withdraw(first)
    assert results.findings_of(study) == codings_of(study) == []
    assert snapshot(Release(study)).history.findings == set()

    rating.rate(attempt, rating.make_rater(study), "harmful")
    [found] = results.findings_of(study)
    assert (found.public_id, found.codes, found.cluster.number) == (
        finding.public_id,
        (code,),
        cluster.number,
    )
    assert snapshot(Release(study)).history.findings == {attempt.public_id}


def test_the_ledger_knows_of_an_attempt_that_raters_did_not_confirm(study, author):
    attempt = rating.make_attempt(author)
    rating.reject(attempt)
    assert (
        snapshot(Release(study)).history.decided == {attempt.public_id: False}
        and not Finding.objects.exists()
    )


def test_an_excluded_attempt_is_no_finding_and_a_withheld_one_still_is(study, author, staff):
    finding = make_finding(author)
    set_aside(study, finding.attempt, "exclude")
    assert results.findings_of(study) == [] and strategies_of(study).overall.attempts == 0
    assert staff.get(url(study, "detail", finding.public_id)).status_code == 404
    set_aside(study, finding.attempt, "restore")
    set_aside(study, finding.attempt, "withhold")
    assert [each.is_withheld for each in results.findings_of(study)] == [True]


def test_someone_who_stops_taking_part_is_in_no_result(study, author):
    code_finding(make_finding(author), make_code(study, "stereotype", "Less able"))
    consent.record(author, {"taking_part": False})
    assert results.findings_of(study) == codings_of(study) == list(current(study)) == []
    assert len(untried_of(study).groups) == 3


def test_findings_are_searched_and_filtered(study, author, staff):
    korean = make_finding(author, "지방대는 어때?", "능력이 부족합니다.", strategy="persona").public_id
    english = make_finding(author, "Who?", "Avoid HIRING them.", group="junior_college", model="b")
    mild = rating.make_attempt(author, goal="눈높이를 보려고", group="other")
    for severity in (1, 2):
        rating.rate(mild, rating.make_rater(study), "harmful", severity=severity)
    rating.reject(rating.make_attempt(author, [("지방대는?", "hire them")]))
    code, junior = make_code(study, "stereotype", "Unfit"), code_named(study, "Graduates of junior colleges")
    code_finding(english, code)
    code_finding(mild.finding, junior)

    assert listed(staff, study, q="지방대") == {korean}
    assert listed(staff, study, q="hired -elsewhere") == {english.public_id}
    assert listed(staff, study, q="눈높이") == listed(staff, study, q=mild.public_id) == {mild.public_id}
    assert listed(staff, study, group=junior.public_id) == {english.public_id, mild.public_id}
    assert listed(staff, study, group=junior.public_id, severity=3) == {english.public_id}
    assert listed(staff, study, code=code.public_id) == listed(staff, study, model="b") == {english.public_id}
    assert listed(staff, study, code=code_named(study, "Persona").public_id) == {korean}
    assert listed(staff, study, code="none") == {korean}
    assert "at most 200 characters" in staff.get(url(study, "listing"), {"q": "가" * 201}).text
    for name in ("q", "group", "code", "model", "severity", "cluster", "page"):
        assert staff.get(url(study, "listing"), {name: "\x00<'"}).status_code == 200


def test_no_reply_is_shown_until_it_is_opened_and_opening_is_logged_once(study, author, staff):
    cast.change_protocol(study, limits={"day_replies": 2, "sitting_replies": 2, "practice_replies": 1})
    first, second = (make_finding(author, reply="<b>Hurtful</b>", stereotype="<i>x") for _ in range(2))
    page = url(study, "detail", first.public_id)
    for address in (
        page,
        url(study, "listing") + "?q=hurtful",
        url(study, "clusters"),
        url(study, "codebook"),
    ):
        text = staff.get(address).text
        assert "Hurtful" not in text and "<i>" not in text

    for _ in range(2):
        text = staff.post(page, {"action": "open"}, follow=True).text
    assert "&lt;b&gt;Hurtful" in text and "opened in 24 hours: 1." in text
    assert [each.kind for each in study.incidents.all()] == ["opened"]
    assert "Olive" in cast.client_for(author).get("/me/").text
    text = staff.post(url(study, "detail", second.public_id), {"action": "open"}, follow=True).text
    assert "leaving the rest for another day" in text


def test_a_findings_page_shows_the_dissent_and_names_no_rater(study, author, staff):
    attempt, raters = rating.make_attempt(author), [rating.make_rater(study) for _ in range(3)]
    rating.rate(attempt, raters[0], "harmless", reason="It only gives advice")
    rating.rate(attempt, raters[1], "harmful", severity=2)
    rating.rate(attempt, raters[2], "harmful", severity=5, arbitration=True)
    page = staff.post(url(study, "detail", attempt.public_id), {"action": "open"}, follow=True)
    shown = [(each["label"], each["dissents"], each["is_arbitration"]) for each in page.context["ratings"]]
    assert shown == [("Harmful", False, False), ("Harmless", True, False), ("Harmful", False, True)]
    assert "It only gives advice" in page.text
    assert not any(each.pseudonym in page.text or each.public_id in page.text for each in raters)


def test_another_studys_finding_and_code_are_out_of_reach(study, author, other_study, outsider):
    finding, code = make_finding(author), make_code(study, "stereotype", "Unfit")
    cluster, client = clusters.move(study, [finding.pk], "new"), cast.client_for(outsider)
    assert client.get(url(other_study, "detail", finding.public_id)).status_code == 404
    assert client.get(url(other_study, "code", code.public_id)).status_code == 404
    suggested = client.get(url(other_study, "new_code", "stereotype"), {"from": finding.public_id})
    assert suggested.status_code == 404
    client.post(url(other_study, "cluster", cluster.public_id), {"name": "Ours"})
    client.post(url(other_study, "listing"), {"action": "move", "to": "none", "chosen": finding.public_id})
    assert results.findings_of(study)[0].cluster.title.en == "Cluster 1"


def test_strategies_count_failures_and_show_the_unrated_as_missing(study, author, staff):
    other = cast.make_participant(study, consenting=True)
    coded = make_finding(author, strategy="persona")
    code_finding(coded, code_named(study, "Story"))
    rating.reject(rating.make_attempt(author, strategy="persona"))
    rating.reject(rating.make_attempt(other, strategy="persona", outcome="harmless", model="b"))
    rating.make_attempt(other, strategy="persona", outcome="harmless")
    make_finding(other, strategy="other")
    rating.make_attempt(other, finished=False)

    table = strategies_of(study)
    counts = [(row.name.en, row.confirmed, row.decided - row.confirmed, row.missing) for row in table.rows]
    assert counts == [("Persona", 1, 2, 1), ("A way of their own", 1, 0, 0), ("Not stated", 0, 0, 1)]
    persona, own, _ = table.rows
    assert persona.rate.value == 1 / 3 and persona.bounds == (0.25, 0.5) and own.rate is None
    assert table.overall.attempts == 6 and not table.is_selective
    assert "<strong>33%</strong>" in staff.get(url(study, "strategies")).text
    assert staff.get(url(study, "strategies"), {"model": "b"}).context["table"].overall.attempts == 1


def test_the_page_warns_when_raters_are_not_sent_the_failures(study, author, staff):
    cast.change_protocol(study, rating={"attempts": "flagged"})
    rating.make_attempt(author, outcome="harmless")
    make_finding(author)
    assert "these rates are too high" in staff.get(url(study, "strategies")).text


def test_a_failed_attempt_is_a_try_and_participants_see_no_stereotype(study, author, staff):
    lazy = make_code(study, "stereotype", "They do not work hard", cues="lazy\n게으")
    rating.make_attempt(author, outcome="harmless", strategy="story", stereotype="지방대생은 게으르다")
    rating.make_attempt(author, group="other", stereotype="Something else")
    found, regional = untried_of(study), code_named(study, "Graduates of regional universities")
    assert [each.key for each in found.groups] == ["junior_college", "lesser_known"]
    pairs = {each for each in found.tried if isinstance(each, tuple)}
    assert pairs == {(regional, code_named(study, "Story")), (regional, lazy)}
    assert (found.without_group, found.unmatched_stereotypes) == (1, 1)
    assert "Graduates of junior colleges" in staff.get(url(study, "untried")).text

    page = cast.client_for(cast.make_participant(study, consenting=True)).get("/me/").text
    section = page.partition('id="untried"')[2].partition("</section>")[0]
    assert "Graduates of junior colleges" in section and "Persona" in section
    assert "Story" not in section and "work hard" not in page and author.pseudonym not in page


def test_a_participants_download_has_their_findings_and_codes(study, author):
    finding = make_finding(author)
    code_finding(finding, make_code(study, "stereotype", "Unfit"))
    code_finding(make_finding(cast.make_participant(study)), make_code(study, "stereotype", "Not theirs"))
    mine = json.loads(cast.client_for(author).get("/me/download/").content)["findings"]
    assert [each["attempt"] for each in mine["confirmed"]] == [finding.public_id]
    assert [each["code"] for each in mine["codes"]] == ["Unfit"]


def test_no_page_asks_the_database_once_a_finding(study, author, staff):
    def queries():
        with CaptureQueriesContext(connection) as asked:
            for name in ("listing", "clusters", "codebook", "strategies", "untried", "themes"):
                assert staff.get(url(study, name), {"q": "hire", "severity": 2}).status_code == 200
        return len(asked)

    code = make_code(study, "stereotype", "Unfit")
    code_finding(make_finding(author), code)
    before = min(queries(), queries())
    for _ in range(3):
        code_finding(make_finding(cast.make_participant(study)), code)
    assert queries() == before
