import pytest

from firsthand.errors import BadInput
from firsthand.web.server.setup import mail_settings
from firsthand.web.studies import mail


def test_korean_mail_arrives_and_a_subject_cannot_add_a_header(inbox):
    assert mail.send("hana@example.org", "안부\nBcc: other@example.org", "잘 지내셨나요?")
    [message] = inbox
    assert (message["To"], message["Bcc"]) == ("hana@example.org", None)
    assert message.get_content().strip() == "잘 지내셨나요?"


def test_refused_mail_is_reported_without_the_address(inbox, caplog):
    assert not mail.send("nobody@example.org", "Hello", "Hello")
    assert "was not sent" in caplog.text and "nobody" not in caplog.text


def test_named_mail_goes_once_to_each_address_and_a_refusal_does_not_count(inbox):
    for address in ("hana@example.org", "hana@example.org", "dul@example.org"):
        assert mail.send(address, "Hello", "Hello", once="greeting")
    assert [message["To"] for message in inbox] == ["hana@example.org", "dul@example.org"]
    assert not any(mail.send("nobody@example.org", "Hello", "Hello", once="greeting") for _ in range(2))


def test_without_smtp_nothing_is_sent():
    assert not mail.available() and not mail.send("hana@example.org", "Hello", "Hello")


@pytest.mark.parametrize(
    ("url", "sender", "cause"),
    [
        ("mail.test", "a@b.test", "SMTP_URL"),
        ("smtp://mail.test:x", "a@b.test", "SMTP_URL"),
        ("smtp://mail.test", "", "MAIL_FROM"),
    ],
)
def test_a_wrong_mail_setting_is_named(url, sender, cause):
    with pytest.raises(BadInput, match=f"{cause} must"):
        mail_settings(url, sender)
