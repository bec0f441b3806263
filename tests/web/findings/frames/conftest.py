import pytest
from support.model_server import ModelServer
from web.harness import cast, frames


@pytest.fixture
def author(study):
    return cast.make_participant(study, consenting=True)


@pytest.fixture
def models():
    with ModelServer(frames.script) as server:
        yield server
