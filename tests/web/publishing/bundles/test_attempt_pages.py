from web.governance.oversight.governing import read, url
from web.harness import frames
from web.harness.cast import Tab, client_for, make_participant

from firsthand.web.findings.corpus import set_aside


def test_an_attempt_is_set_aside_and_brought_back_from_its_own_page(study, organiser, outsider, other_study):
    quoted = frames.make_finding(
        make_participant(study, consenting=True), [("My address is", "No.")], may_quote=True
    )
    private = frames.make_finding(
        make_participant(study, consenting=True), [("My secret is", "No.")], may_quote=False
    )
    address, other = (
        f"{url('ledger:set_aside', study)}?attempt={each.attempt.public_id}" for each in (quoted, private)
    )
    assert address in read(organiser, "findings:detail", study, quoted.public_id)
    assert read(organiser, "ledger:set_aside", study).count('href="?attempt=') == 2
    assert "My secret is" not in client_for(organiser).get(other).text
    assert (
        client_for(outsider).get(address.replace(study.public_id, other_study.public_id)).status_code == 404
    )

    tab = Tab(organiser, address, "attempt")
    assert "My address is" in tab.page.text and "Count it again" not in tab.page.text
    assert tab.send(action="exclude", reason="An address").url == address
    assert set_aside(study, "excluded") == {quoted.attempt.public_id}
    assert "An address" in read(organiser, "ledger:set_aside", study)
    tab = Tab(organiser, address, "attempt")
    assert "Count it again" in tab.page.text
    tab.send(action="restore", reason="It was made up")
    assert set_aside(study, "excluded") == set()
