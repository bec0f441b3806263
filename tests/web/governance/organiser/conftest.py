import pytest
from web.harness.cast import client_for


@pytest.fixture
def draft(study):
    study.status, study.opened_at = "draft", None
    study.save()
    return study


@pytest.fixture
def olive(organiser):
    """The organiser's browser."""
    return client_for(organiser)
