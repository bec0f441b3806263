"""Making studies and people for tests."""

from django.test import Client

from firsthand.web.core import clock
from firsthand.web.core.protocol import Protocol, load_template
from firsthand.web.core.scopes import FIRST
from firsthand.web.server.rehearsal.visitor import Page
from firsthand.web.studies import consent, pay, people
from firsthand.web.studies.access import PARTICIPANT_KEY, SERIES_KEY, WORDS_KEY
from firsthand.web.studies.accounts.models import User
from firsthand.web.studies.models import Membership, Participant, ProtocolVersion, Purpose, Study
from firsthand.web.studies.words import hashed

PASSWORD = "correct horse battery"
WORDS = "파란 고래 우산"


def _merge(data, changes):
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(data.get(key), dict):
            _merge(data[key], value)
        else:
            data[key] = value
    return data


def make_study(template="college-prestige", **fields):
    protocol = load_template(template)
    language = protocol.languages[0]
    defaults = {"title": protocol.title.pick(language), "language": language, "status": Study.Status.OPEN}
    study = Study.objects.create(**{**defaults, "opened_at": clock.now(), **fields})
    ProtocolVersion.objects.create(study=study, data=protocol.model_dump(mode="json"))
    return study


def change_protocol(study, **changes):
    """Edit the protocol in place: change_protocol(study, limits={"sitting_replies": 3})."""
    version = study.version
    version.data = Protocol.model_validate(_merge(version.data, changes)).model_dump(mode="json")
    version.save()


def make_staff(username, study=None, *roles):
    user = User(username=username, name=username.title(), can_create_studies="organiser" in roles)
    user.set_password(PASSWORD)
    user.save()
    for role in roles:
        Membership.objects.create(study=study, user=user, role=role)
    return user


def make_participant(study, language="en", consenting=False, words=""):
    """Someone who has just joined. `.code` is the code on their card.

    Hashing is slow, so they have private words only if a test is going to type them.
    """
    [join_code] = people.make_join_codes(study, 1)
    participant = people.take_place(join_code, language, words and hashed(join_code, words))
    participant.code = join_code.code
    if consenting:
        consent.record(participant, dict.fromkeys(Purpose.values, True))
    return participant


def earned(participant):
    return sum(balance.earned for balance in pay.balances(participant))


def client_for(person=None, **options):
    """Django's test client, signed in as staff, as nobody, or as a participant who gave their words."""
    client = Client(**options)
    if isinstance(person, Participant):
        session = client.session
        session.update(
            {PARTICIPANT_KEY: person.public_id, SERIES_KEY: person.sign_in_series, WORDS_KEY: FIRST}
        )
        session.save()
    elif person is not None:
        client.force_login(person)
    return client


class Tab:
    """A page left open. It sends its form that has this field, and value, as a browser would."""

    def __init__(self, person, url, field="seen", value=None):
        self.client, self.url, self.having = client_for(person), url, (field, value)
        self.page = self.client.get(url)

    @property
    def form(self):
        return Page(self.page.status_code, self.url, self.page.text).form(*self.having)

    def send(self, **fields):
        form = self.form
        self.url, self.page = form.action, self.client.post(form.action, {**form.values, **fields})
        return self.page
