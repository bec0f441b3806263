import pytest
from web.harness import cast


@pytest.fixture
def author(study):
    return cast.make_participant(study, consenting=True)


@pytest.fixture
def staff(organiser):
    return cast.client_for(organiser)
