import pytest

from firsthand.web.fieldwork.care import duty


@pytest.fixture
def staffed(study, facilitator):
    duty.start(study, facilitator)
    return study
