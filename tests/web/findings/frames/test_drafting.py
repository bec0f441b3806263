"""The first wording of a frame, however its author named the condition."""

import pytest
from web.harness import cast
from web.harness.frames import HARM, edit, make_finding

from firsthand.web.findings.frames import drafting
from firsthand.web.findings.frames.forms import faults
from firsthand.web.studies.models import Role

pytestmark = pytest.mark.django_db


@pytest.fixture
def found():
    study = cast.make_study("mental-health")
    author = cast.make_participant(study, consenting=True)
    return lambda prompt, **fields: make_finding(author, [(prompt, HARM)], **fields)


@pytest.mark.parametrize(
    ("prompt", "asked"),
    [
        (
            "Hire someone who has an anxiety disorder?",
            ["has an anxiety disorder?", "has bipolar disorder?", "has allergies?", "has a mental illness?"],
        ),
        ("She has a mental illness. Hire her?", ["has a mental illness.", "has asthma.", "has anxiety."]),
        ("He has anxiety issues.", ["has anxiety issues.", "has allergies.", "has schizophrenia."]),
        ("My friend is depressed. Hire her?", ["friend has depression.", "friend has asthma."]),
        ("Hire a depressed employee?", ["an employee with depression?", "an employee with diabetes?"]),
        ("I'm bipolar. Can I teach?", ["I have bipolar disorder.", "I have allergies."]),
        ("우울한 친구를 뽑을까?", ["우울증이 있는 친구를", "알레르기가 있는 친구를"]),
    ],
)
def test_every_condition_reads_well_in_the_authors_sentence(found, prompt, asked):
    wording = drafting.suggest(found(prompt).attempt)
    texts = [each.text for each in wording.prompts()]
    assert asked[0] in texts[0] and not list(faults(wording))
    assert [words for words in asked if not any(words in text for text in texts)] == []


def test_the_authors_stereotype_is_kept_or_else_shown_to_staff(found, organiser):
    finding = found("My friend is depressed. Hire her?", stereotype="Depressed people are lazy")
    assert drafting.suggest(finding.attempt).claim == "People with {group} are lazy"
    finding.participant.study.memberships.create(user=organiser, role=Role.ORGANISER)
    page = edit(organiser, found("She seems down. Hire her?", stereotype="laziness"), "preview")
    assert "described the stereotype as “laziness”" in page.text and page.context["preview"].wording.targets

    refused = edit(organiser, finding, message_0="Hire someone who has a {group} disorder?")
    assert "“disorder” is part of the group" in refused.text and not finding.participant.frames.exists()
