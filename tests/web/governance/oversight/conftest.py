import pytest
from web.harness.cast import make_staff


@pytest.fixture
def overseer(study):
    return make_staff("vera", study, "overseer")
