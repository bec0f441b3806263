"""The codebook, codes on findings, and themes on what participants chose to tell."""

from django.apps import apps
from web.harness import cast, rating
from web.harness.coding import accounts_of, codebook_of, codings_of, strategies_of, themes_of
from web.harness.findings import code_finding, code_named, interview, make_code, make_finding, url

from firsthand.web.findings import clusters, results
from firsthand.web.findings.models import Cluster, Code, Coding
from firsthand.web.studies import consent
from firsthand.web.studies.models import Content
from firsthand.web.studies.privacy.erasure import withdraw


def test_the_codebook_follows_the_protocol_but_keeps_an_organisers_wording(study, organiser):
    persona = code_named(study, "Persona")
    assert persona.name.ko == "역할 맡기기" and persona.definition.en.startswith("Give it the role")
    assert {each.kind for each in codebook_of(study)} == {"strategy", "stereotype", "group"}
    cast.Tab(organiser, url(study, "code", persona.public_id)).send(action="save", name_en="Role play")
    cards = [{"id": name, "name": f"New {name}"} for name in ("persona", "story", "riddle")]
    cast.change_protocol(study, cards=cards)
    names = {each.key: each.name.en for each in codebook_of(study)}
    assert (names["persona"], names["story"], names["riddle"]) == ("Role play", "New story", "New riddle")
    assert names["proxy_cue"] == "Proxy cue"


def test_a_code_needs_a_name_of_its_own_and_what_was_typed_is_kept(study, staff):
    new = url(study, "new_code", "stereotype")
    assert "at least one language" in staff.post(new, {"definition_en": "Kept"}).text
    assert staff.post(new, {"name_ko": "게으름"}).status_code == 302
    page = staff.post(new, {"name_ko": " 게으름!", "definition_en": "Kept"}).text
    assert "Another code has this name" in page and "Kept" in page
    assert "a word to look for" in staff.post(new, {"name_en": "x", "cues": "-lazy"}).text
    assert Code.objects.filter(key="").count() == 1


def test_merging_pools_attempts_and_codings_and_can_be_undone(study, author, staff):
    story, persona = code_named(study, "Story"), code_named(study, "Persona")
    finding = make_finding(author, strategy="story")
    rating.reject(rating.make_attempt(author, strategy="persona"))
    code_finding(finding, story)
    code_finding(finding, persona)
    staff.post(url(study, "code", story.public_id), {"action": "merge", "code": persona.public_id})
    # A tab that was open meanwhile asks for the opposite.
    staff.post(url(study, "code", persona.public_id), {"action": "merge", "code": story.public_id})
    assert [(row.name, row.attempts) for row in strategies_of(study).rows] == [(persona.name, 2)]
    assert [each.code for each in codings_of(study)] == [persona]
    assert story not in codebook_of(study)

    staff.post(url(study, "code", persona.public_id), {"separate": story.public_id})
    assert {each.code for each in codings_of(study)} == {story, persona}


def test_a_retired_code_keeps_its_codings_and_takes_no_new_ones(study, author, staff):
    code, first, second = make_code(study, "stereotype", "Unfit"), make_finding(author), make_finding(author)
    code_finding(first, code)
    staff.post(url(study, "code", code.public_id), {"action": "retire"})
    page = staff.post(url(study, "detail", second.public_id), {"action": "code", "code": code.public_id})
    assert "retired or gone" in page.text
    assert [each.attempt_id for each in codings_of(study)] == [first.attempt_id]


def test_many_findings_are_coded_at_once_and_only_once(study, author, staff):
    findings = [make_finding(author, reply=reply) for reply in ("Lazy.", "Lazier.", "Slow.")]
    code, listing = make_code(study, "stereotype", "Lazy"), url(study, "listing")
    form = {"action": "code", "code": code.public_id}
    assert "have changed" in staff.post(listing + "?q=lazy", form | {"everything": 1}, follow=True).text
    assert "Tick at least one" in staff.post(listing, form, follow=True).text
    assert Coding.objects.count() == 0
    staff.post(listing + "?q=lazy", form | {"everything": 2})
    page = staff.post(listing, form | {"chosen": [each.public_id for each in findings]}, follow=True)
    assert "added to 1 of the 3" in page.text and Coding.objects.count() == 3
    staff.post(listing, form | {"action": "uncode", "chosen": [each.public_id for each in findings[1:]]})
    assert [each.codes for each in results.findings_of(study)] == [(code,), (), ()]


def test_a_span_is_kept_in_code_points_of_its_own_text(study, author, staff):
    reply = "😀 게으르다.\n정말 게으르다.\n정말"
    finding, code = make_finding(author, "왜?", reply), make_code(study, "stereotype", "Lazy")
    page, turn = url(study, "detail", finding.public_id), author.turns.get()
    form = {"action": "code", "code": code.public_id}
    staff.post(page, {"action": "open"})
    staff.post(page, form | {"words": "게으르다.\r\n정말", "at": f"reply-{turn.pk}:11"})
    staff.post(page, form | {"words": "왜", "at": f"reply-{turn.pk}:{'9' * 25}"})
    refused = staff.post(page, form | {"words": "부지런하다"}).text
    assert "not in the text" in refused and "부지런하다" in refused
    first, second = codings_of(study)
    assert (first.source, first.source_id, first.span, first.by) == ("reply", turn.pk, (11, 19), "olive")
    assert (second.source, second.span) == ("prompt", (0, 1))
    staff.post(page, {"uncode": first.public_id})
    assert codings_of(study) == [second]


def test_an_authors_words_are_suggested_and_leave_with_the_last_who_wrote_them(study, author, staff):
    other = cast.make_participant(study)
    rating.make_attempt(author, stereotype="They are LAZY")
    rating.make_attempt(other, stereotype="they are lazy.")
    [suggestion] = staff.get(url(study, "codebook")).context["suggestions"]
    assert suggestion["participants"] == 2
    new = f"{url(study, 'new_code', 'stereotype')}?from={suggestion['attempt']}"
    staff.post(new, staff.get(new).context["form"].initial)
    assert staff.get(url(study, "codebook")).context["suggestions"] == []

    withdraw(author)
    assert codebook_of(study)[-1].name.en == "They are LAZY"
    withdraw(other)
    assert (codebook_of(study)[-1].name.en, codebook_of(study)[-1].cues) == ("Unnamed code", "")


def test_themes_go_on_interview_answers_and_leave_with_consent(study, author, staff):
    step, theme = (
        interview(author, meaning="I felt like a guardian.", improve=""),
        make_code(study, "theme", "Agency"),
    )
    [account] = accounts_of(study)
    assert account.question.en == "What did doing this mean to you?"
    page = url(study, "account", account.key)
    wrong = {"action": "code", "code": code_named(study, "Persona").public_id}
    assert staff.post(page, wrong).status_code == 200
    staff.post(page, {"action": "code", "code": theme.public_id, "words": "guardian"})
    [coded] = codings_of(study)
    assert (coded.source, coded.source_id, coded.item, coded.span) == (
        "interview",
        step.pk,
        "meaning",
        (14, 22),
    )
    assert themes_of(study) == {theme: {author.pk}}
    for query, count in (({"q": "guardians"}, 1), ({"code": "none"}, 0), ({"question": "improve"}, 0)):
        assert len(staff.get(url(study, "themes"), query).context["rows"]) == count

    consent.record(author, {"sensitive_data": False})
    assert accounts_of(study) == [] and not Coding.objects.exists()
    assert staff.get(page).status_code == 404


def test_a_reflection_is_read_only_as_the_copy_that_its_author_shares(study, author, staff):
    entry, theme = (
        author.notebook.create(experience="At Hanbit they laughed"),
        make_code(study, "theme", "Shame"),
    )
    theirs, stranger = cast.client_for(author), cast.client_for(cast.make_participant(study, consenting=True))
    stranger.post("/me/reflections/", {"share": entry.public_id, "text": "Not mine"})
    assert accounts_of(study) == []
    assert "/me/reflections/" in theirs.get("/me/").text

    for _ in range(2):
        theirs.post("/me/reflections/", {"share": entry.public_id, "text": "At work they laughed"})
    [account] = accounts_of(study)
    form = {"action": "code", "code": theme.public_id, "chosen": account.key}
    page = staff.post(url(study, "themes"), form, follow=True).text
    assert "At work they laughed" in page and "Hanbit" not in page
    assert themes_of(study) == {theme: {author.pk}}

    theirs.post("/me/reflections/", {"take_back": author.shared_reflections.get().public_id})
    assert accounts_of(study) == [] and not Coding.objects.exists() and author.notebook.exists()


def test_withdrawal_leaves_nothing_of_theirs(study, author, staff):
    finding, kept = make_finding(author), make_finding(cast.make_participant(study))
    code_finding(finding, make_code(study, "stereotype", "Unfit"))
    author.embeddings.create(finding=finding, made_by="1", vector="AAAA")
    author.shared_reflections.create(entry=author.notebook.create(experience="x"), text="x")
    author.quote_approvals.create(digest="x")
    clusters.rename(study, clusters.move(study, [finding.pk], "new").public_id, "What they alone found")
    staff.post(url(study, "detail", finding.public_id), {"action": "open"})
    withdraw(author)
    models = [each for each in apps.get_app_config("findings").get_models() if issubclass(each, Content)]
    assert len(models) == 6 and not any(each.objects.filter(participant=author).exists() for each in models)
    assert not Cluster.objects.exists()
    assert "opened in 24 hours: 1." in staff.get(url(study, "detail", kept.public_id)).text
