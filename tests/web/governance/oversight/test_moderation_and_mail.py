import pytest
from bundles.forging import resigned, unpacked
from web.governance.oversight.governing import draft_example, freeze, post, read
from web.harness.cast import client_for, make_participant, make_staff

from firsthand.bundles.verifying import verify
from firsthand.web.governance.overseeing import letters
from firsthand.web.governance.oversight import community, complaints
from firsthand.web.publishing.bundles import publishing
from firsthand.web.studies import mail
from firsthand.web.studies.ledger import checkpoints


def test_an_organiser_hides_a_post_only_with_a_reason_that_is_published(study, organiser, overseer, tmp_path):
    [code] = community.make_codes(study, 1)
    home, member = f"/community/{code}/", client_for()
    member.post(f"{home}write/target/", {"text": "A rude proposal"})
    proposal = study.posts.get().public_id
    member.post(f"{home}comment/{proposal}/", {"text": "A rude comment"})
    member.post(f"{home}write/minority/", {"text": "I disagree"})
    _, comment, minority = study.posts.values_list("public_id", flat=True)
    assert post(organiser, "hide", study, proposal, reason=" ").status_code == 422
    assert post(organiser, "hide", study, minority, reason="Awkward").status_code == 404
    assert post(overseer, "hide", study, proposal, reason="Abuse").status_code == 404
    for name in (proposal, comment, comment):
        post(organiser, "hide", study, name, reason="It names a person")
    page = member.get(home).text
    assert "A rude" not in page and page.count("It names a person") == 2
    assert member.get(f"{home}comment/{proposal}/").status_code == 404
    assert all(words in read(overseer, "input", study) for words in ("A rude proposal", "A rude comment"))

    post(organiser, "show", study, proposal, reason="A mistake")
    assert "A rude proposal" in member.get(home).text
    path = tmp_path / "bundle.zip"
    path.write_bytes(publishing.publish(study, language="en", by=organiser))
    files = unpacked(path)
    assert verify(path).passed and b'"hidden_posts">1<' in files["report.html"]
    assert b"A rude" not in b"".join(files.values())
    quiet = files | {"report.html": files["report.html"].replace(b"It names a person", b"")}
    assert "hiding a post" in " ".join(verify(resigned(path, quiet, checkpoints.signer(study))).failures)


@pytest.mark.usefixtures("overseer")
def test_an_overseer_gets_one_mail_for_each_thing_that_waits_and_it_says_nothing_of_it(
    study, organiser, settings, mailoutbox, monkeypatch
):
    settings.EMAIL_HOST = "localhost"
    make_staff("board@example.org", study, "overseer")
    draft_example(study)
    freeze(study, organiser)
    with monkeypatch.context() as down:
        down.setattr(mail, "send", lambda *_, once: False)
        letters.send_due()
    for _ in range(2):
        letters.send_due()
    assert [letter.to for letter in mailoutbox] == [["board@example.org"]]

    writer, seen = make_participant(study), complaints.readers_mark(study)
    complaints.send(writer, "They pressed me", is_signed=True, seen=seen)
    make_staff("later@example.org", study, "overseer")
    for _ in range(2):
        letters.send_due()
    assert [letter.to[0] for letter in mailoutbox[1:]] == ["board@example.org", "later@example.org"]
    assert len({letter.body for letter in mailoutbox}) == 1
    assert f"/studies/{study.public_id}/oversight/" in mailoutbox[0].body
