import gc
import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import settings
from support.model_server import ModelServer
from support.needs import lacking

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# With torch and Django loaded, each full collection takes a large part of a second.
gc.set_threshold(100_000)
# A shell's background job ignores Ctrl+C, and so would every command that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def no_real_keys(monkeypatch):
    """A developer's own keys and servers must never be used by a test."""
    for name in list(os.environ):
        if name.endswith(("_API_KEY", "_BASE_URL", "_OPENAI_ENDPOINT")) or name == "OLLAMA_HOST":
            monkeypatch.delenv(name)


@pytest.fixture
def model_server():
    with ModelServer() as server:
        yield server


@pytest.fixture
def outsider(monkeypatch):
    """Installs an outsider's plug-ins, here and in any command that the test starts."""
    folder = str(Path(__file__).parent / "support" / "outsider")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", folder, prepend=os.pathsep)


# Playwright keeps an event loop running, which would break async tests in other modules.
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        lacking("Chromium on PATH or in $CHROMIUM")
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield chromium
        chromium.close()
