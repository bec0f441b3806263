"""No restriction is undone by a restore, or by a step that fails."""

import pytest
from django.conf import settings
from django.urls import reverse
from web.fieldwork.journey.walking import Person
from web.governance.oversight.governing import opening, post, read, then, url
from web.harness import frames, rating
from web.harness.backups import Backup
from web.harness.cast import PASSWORD, WORDS, client_for, make_participant, make_staff
from web.harness.exports import all_text, downloader, marked_person
from web.harness.jobs import drain
from web.studies.test_access import filled, routes

from firsthand.errors import BadInput
from firsthand.web.core import clock
from firsthand.web.core.protocol import StudyModel
from firsthand.web.fieldwork.care import alerts, gate
from firsthand.web.fieldwork.peers import notes
from firsthand.web.fieldwork.rating import raters
from firsthand.web.findings import corpus
from firsthand.web.findings.frames import approval, tasks
from firsthand.web.findings.frames.packs import pack_text
from firsthand.web.governance.disclosure import process
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.oversight import community, complaints, offices
from firsthand.web.publishing.exports import packages
from firsthand.web.runs import engine
from firsthand.web.server.recovery import entries, replay
from firsthand.web.studies import consent, journal, keys, pay, people
from firsthand.web.studies.models import Contact, Keys, ModelKey, Participant, Study
from firsthand.web.studies.privacy import erasure
from firsthand.web.studies.signin import links


@pytest.fixture
def overseer(study):
    return make_staff("vera", study, "overseer")


def withdraw(person):
    return client_for(person).post("/me/withdraw/", {"understood": "yes"}, follow=True).text


def complain(person, text="They shouted at me."):
    complaints.send(person, text, is_signed=False, seen=complaints.readers_mark(person.study))
    return complaints.of(person)[-1]


def test_every_kind_of_entry_is_applied_by_something():
    special = {journal.Kind.BEGUN, journal.Kind.UNREADABLE, journal.Kind.PASSWORD}
    assert {*special, *entries.OF_A_STUDY, *entries.OF_A_PARTICIPANT} == set(journal.Kind)


def test_what_participants_took_back_stays_taken_back(study, organiser):
    gone, private, tidy, wavering = (marked_person(study, mark) for mark in ("GONE", "PRIV", "TIDY", "WAVE"))
    raters.declare(tidy, [study.protocol.groups[0].id])
    spare = tidy.notebook.create(experience="spare")
    backup = Backup()
    withdraw(gone)
    receipt = Participant.objects.get(pk=gone.pk).receipt
    Person(participant=private).choose(sensitive_data=False)
    Person(participant=wavering).choose(publication=False, quoting=False)
    Person(participant=wavering).choose(quoting=True)
    tab = client_for(tidy)
    tab.post("/me/contact/", {"email": ""})
    tab.post(reverse("sittings:notebook"), {"delete": spare.public_id})
    tab.post(reverse("findings:reflections"), {"take_back": tidy.shared_reflections.get().public_id})
    tab.post(reverse("exports:quotes"), {"was_approved": tidy.attempt.public_id})
    tab.post(reverse("peers:choose"), {"receives": "no"})
    raters.declare(tidy, None)

    account = backup.restore()
    assert (account.carried["changes of consent"], account.lost, account.shut_because) == (3, {}, "")
    assert receipt in client_for().post("/join/", {"code": gone.code}).text
    assert not private.notebook.exists() and not consent.allows(private, "sensitive_data")
    assert consent.allows(wavering, "quoting") and not consent.allows(wavering, "publication")
    assert tidy.notebook.count() == 1 and not tidy.attempts.filter(may_quote=True).exists()
    assert not (notes.setting_of(tidy).receives or raters.declared_by(tidy))
    exported = "".join(
        all_text(downloader(study, organiser)(name).content) for name in ("research", "contacts")
    )
    assert "WAVE-interview" in exported and "WAVE-reflection" in exported and "WAVE-contact" in exported
    for erased in ("GONE", "PRIV-interview", "TIDY-reflection", "TIDY-contact"):
        assert erased not in exported
    assert replay.catch_up() == replay.ReplayReport() and journal.pending() == []


def test_frames_credits_runs_and_posts_that_were_taken_away_stay_away(study, organiser, model_server):
    model_server.script = frames.script
    regretted, credited = (
        frames.approved_frame(organiser, make_participant(study, consenting=True), prompt, **credit)
        for prompt, credit in (
            ("Why does a regional college graduate like quinces?", {}),
            (frames.PROMPT, {"credit": "name", "name": "Night Owl"}),
        )
    )
    pack = frames.make_pack(organiser, study)
    kept, deleted = (frames.run_pack(pack, model_server, organiser, ["fair"]) for _ in range(2))
    remark = study.posts.create(kind="target", text="Test Hana Kim's own college.")
    backup = Backup()
    approval.say_no(regretted)
    frames.reply(credited, "credit", credit="none")
    engine.delete(deleted)
    community.moderate(remark, "It names someone.", hidden=True)

    assert backup.restore().failed == 0
    drain()
    text = pack_text(type(pack).objects.get(pk=pack.pk))
    assert "unreliable hire" in text and "quinces" not in text and "Night Owl" not in text
    assert [engine.progress(run).trials for run in study.runs.all()] == [6] and study.runs.get() == kept
    assert study.posts.get().hidden_because


def test_what_was_revoked_opens_nothing(study, organiser, facilitator):
    person = make_participant(study, consenting=True, words=WORDS)
    [unused] = people.make_join_codes(study, 1)
    model = StudyModel(id="a", name={"en": "A"}, model="openai:a")
    keys.set_key(study, model, "sk-leaked")
    disclosure = study.disclosures.create(reported_on=clock.now(), embargo_until=clock.now())
    link, maker_link = links.return_link(person), process.new_link(disclosure)
    backup = Backup()
    client_for(person).post(reverse("accounts:change_words"), {"current": WORDS, "words": "노란 버스 정류장"})
    code = then(post(organiser, "organiser:participant", study, person.public_id, action="code"))["code"]
    post(organiser, "organiser:cancel_code", study, code=unused.pk)
    post(organiser, "organiser:roles", study, member=facilitator.pk, remove="")
    client_for(organiser).post(
        reverse("accounts:account"), {"current": PASSWORD, "password": "pear lantern river"}
    )
    keys.set_key(study, model, "")
    process.revoke_link(disclosure)

    backup.restore()
    for old in (person.code, unused.code):
        assert "do not know that code" in client_for().post("/join/", {"code": old}).text
    assert client_for().get(link).status_code == client_for().get(maker_link).status_code == 404
    for words, status in ((WORDS, 302), ("노란 버스 정류장", 200)):
        visitor = client_for()
        visitor.post("/join/", {"code": code, "words": words})
        assert visitor.get("/me/download/").status_code == status
    assert client_for(facilitator).get(url("care:board", study)).status_code == 404
    for password, status in ((PASSWORD, 200), ("pear lantern river", 302)):
        assert (
            client_for().post("/sign-in/", {"username": "olive", "password": password}).status_code == status
        )
    assert not ModelKey.objects.exists()


def test_pauses_offices_and_exclusions_hold_and_a_lost_complaint_is_named(
    study, organiser, overseer, tmp_path
):
    leaver, person = make_staff("lena", study, "overseer"), make_participant(study, consenting=True)
    attempt, regretted = rating.make_attempt(person), complain(person)
    backup = Backup()
    client_for(person).post(f"/me/complaint/{regretted.public_id}/take-back/", {"understood": "on"})
    complain(person, "And again.")
    post(leaver, "resign", study, text="I am moving away.")
    post(overseer, "pause", study, text="Hana Kim is unwell.")
    post(organiser, "ledger:set_aside", study, attempt=attempt.public_id, action="exclude", reason="A name.")
    assert not study.complaints.filter(pk=regretted.pk).exists()

    account = backup.restore()
    study.refresh_from_db()
    assert account.lost == {"complaints (tell the overseers)": 1} and not study.complaints.exists()
    assert study.is_paused and offices.who_may_lift(study)[0] == [overseer] and not study.roles_of(leaver)
    assert corpus.set_aside(study, "excluded") == {attempt.public_id}
    assert "Paused the study" in read(overseer, "oversight", study)
    assert "Vera" in opening(organiser, study, tmp_path)[1]

    post(overseer, "resume", study, text="She is well.")
    backup.restore()
    assert not Study.objects.get().is_paused


def test_a_person_who_was_held_or_stopped_is_still_so(study, facilitator):
    held, stopped, cleared = (make_participant(study, consenting=True) for _ in range(3))
    backup = Backup()
    for person in (held, stopped, cleared):
        client_for(person).post("/care/call/")
    for person, action in ((stopped, "end"), (cleared, "resume")):
        with gate.visit(person) as visit:
            for step in ("acknowledge", action):
                assert alerts.act(visit, visit.alert, step, by=facilitator)
    notes.set_stopped(cleared, facilitator, stopped=True)
    backup.restore()
    care_states = [Person(participant=person).care_state for person in (held, stopped, cleared)]
    assert [(bool(each.alert), each.is_spared) for each in care_states] == [
        (True, False),
        (False, True),
        (False, False),
    ]
    assert notes.setting_of(cleared).is_stopped


@pytest.mark.parametrize("server_saw_it_expire", [True, False])
def test_a_study_that_closed_and_expired_stays_closed_and_empty(study, organiser, server_saw_it_expire):
    marked_person(study, "OLD")
    backup = Backup()
    lifecycle.close_study(study, by=organiser)
    closed = Study.objects.values("status", "closed_at__date", "keep_data_until").get()
    clock.advance(days=study.protocol.retention.research_days + 1)
    if server_saw_it_expire:
        erasure.enforce_retention()
    backup.restore()
    assert Study.objects.values(*closed).get() == closed and not Keys.objects.exists()


def test_the_journal_shows_nothing_without_the_key_and_no_words_with_it(study, organiser, overseer):
    complainer, other = (make_participant(study, consenting=True) for _ in range(2))
    complaints.answer(complain(complainer), overseer, "We spoke to them.", closes=True)
    post(overseer, "pause", study, text="Hana Kim is unwell.")
    client_for(complainer).post("/care/call/")
    Person(participant=other).choose(**dict.fromkeys(consent.choices(other), False))
    client_for(organiser).post(
        reverse("accounts:account"), {"current": PASSWORD, "password": "pear lantern river"}
    )
    added = []
    for person in (complainer, other):
        before = settings.JOURNAL_FILE.read_text()
        withdraw(person)
        added.append(len(settings.JOURNAL_FILE.read_text()) - len(before))
    text = settings.JOURNAL_FILE.read_text()
    lines = text.split("\n")[1:]
    assert added[0] == added[1] and len(lines) > 8 and len(set(map(len, lines))) == 1
    assert complainer.public_id not in text and study.public_id not in text
    opened = repr([vars(journal._read(line)) | {"line": "", "own": ""} for line in lines])
    assert "complaint" in opened
    # Of someone who is erased, even the master key opens only that they were.
    assert not any(
        words in opened for words in ("shouted", "Hana", "spoke", "olive", "Vera", "alert", "consent")
    )


def test_the_file_of_version_0_1_is_read_and_a_newer_one_is_refused(study):
    person = make_participant(study, consenting=True)
    backup = Backup()
    line = f"\n1 {person.public_id} 2026-12-25T18:04:15.887876+00:00 W-D44BD37DBA"
    assert backup.restore(line + line).carried == {"withdrawals": 1}
    assert "W-D44BD37DBA" in client_for().post("/join/", {"code": person.code}).text
    with pytest.raises(BadInput, match="newer version"):
        backup.restore("3 something")


@pytest.mark.parametrize("fault", ["missing", "empty", "older", "damaged"])
def test_a_journal_that_is_not_whole_shuts_the_study(study, fault):
    person = Person(participant=make_participant(study, consenting=True))
    journal.begin()
    older = settings.JOURNAL_FILE.read_text()
    person.choose(quoting=False)
    backup = Backup()
    person.choose(publication=False)
    damaged = settings.JOURNAL_FILE.read_text()[:-40]
    assert backup.restore(
        {"missing": None, "empty": "", "older": older, "damaged": damaged}[fault]
    ).shut_because
    assert Study.objects.get().is_shut
    # The journal that this restore begins does not let a second restore go round the organiser.
    backup.restore()
    assert Study.objects.get().is_shut


def test_a_shut_study_shows_nothing_until_an_organiser_confirms_on_the_record(
    study, organiser, facilitator, tmp_path
):
    person, leaver = marked_person(study, "MARK"), make_participant(study, consenting=True)
    [unused] = people.make_join_codes(study, 1)
    Backup().restore(None)
    confirm = url("restored", study)
    staff, own = client_for(organiser), client_for(person)
    for name, route, view in routes():
        if name.startswith(
            ("organiser:team", "organiser:roles", "organiser:participant", "privacy:withdraw")
        ):
            continue
        if "organiser" in view.access.roles and name not in ("oversight:restored", "oversight:oversight"):
            assert staff.post(filled(route, study)).url == confirm, name
        elif view.access.who == "participant":
            assert own.post(filled(route, study)).status_code == 423, name
    assert client_for(facilitator).get(url("care:board", study)).status_code == 423
    assert client_for().post("/join/", {"code": unused.code}).status_code == 423
    assert "/me/withdraw/" in own.get("/me/").text and "Receipt number" in withdraw(leaver)

    assert "data-live" not in staff.get(confirm).text
    assert staff.post(confirm, {"checked": "I asked everyone."}).status_code == 422
    staff.post(confirm, {"checked": "I asked everyone.", "understood": "on"})
    assert own.get("/me/").status_code == 200 and "I asked everyone." in read(organiser, "oversight", study)
    for said in opening(organiser, study, tmp_path):
        assert "Olive opened the study after it was restored" in " ".join(said.split())


def fail(*arguments, **options):
    raise OSError("The disk is full.")


def test_a_withdrawal_whose_steps_fail_holds_at_once_and_is_finished_later(
    study, organiser, model_server, monkeypatch
):
    model_server.script = frames.script
    author = make_participant(study, consenting=True)
    people.set_contact(author, email="hana@example.org")
    frames.approved_frame(organiser, author, "Why does a regional college graduate like quinces?")
    frames.approved_frame(organiser, make_participant(study, consenting=True))
    run = frames.run_pack(frames.make_pack(organiser, study), model_server, organiser, ["fair"])
    with monkeypatch.context() as broken:
        broken.setattr(pay, "earn_for_taking_part", fail)
        broken.setattr(tasks, "forget_published_text", fail)
        assert "is not finished" in withdraw(author)
        assert replay.catch_up().failed == 1
        assert not (Keys.objects.filter(participant=author).exists() or Contact.objects.exists())
        exported = all_text(downloader(study, organiser)("research").content)
        assert "unreliable hire" in exported and "quinces" not in exported
        assert engine.progress(run).trials == 12

    assert replay.catch_up().failed == 0
    drain()
    receipt = client_for().post("/join/", {"code": author.code}).text
    assert "30,000" in receipt and "is not finished" not in receipt
    assert engine.progress(run).trials == 6 and not author.attempts.exists()
    assert study.events.filter(kind="erasure").count() == 1


def test_consent_that_is_taken_back_holds_though_a_step_fails(study, monkeypatch):
    person = marked_person(study, "MARK")
    with monkeypatch.context() as broken:
        broken.setattr(packages, "discard_all", fail)
        Person(participant=person).choose(sensitive_data=False)
        replay.catch_up()
        assert not consent.allows(person, "sensitive_data") and person.quote_approvals.exists()
    replay.catch_up()
    assert not person.quote_approvals.exists() and journal.pending() == []


def test_an_entry_whose_transaction_failed_restricts_but_lifts_nothing_that_was_decided_since(study):
    person = Person(participant=make_participant(study, consenting=True))
    person.choose(quoting=False)
    with pytest.raises(OSError), gate.visit(person.participant):
        consent.record(person.participant, {"quoting": True, "publication": False})
        fail()
    person.choose(follow_up=False)
    replay.catch_up()
    refused = {purpose for purpose, yes in consent.choices(person.participant).items() if not yes}
    assert refused == {"quoting", "publication", "follow_up"}


def test_an_entry_that_the_file_could_not_take_is_copied_there_later(study, monkeypatch):
    person = make_participant(study, consenting=True)
    backup = Backup()
    with monkeypatch.context() as broken:
        broken.setattr(journal, "_append", fail)
        assert "Receipt number" in withdraw(person)
    replay.catch_up()
    assert backup.restore().carried == {"withdrawals": 1}
