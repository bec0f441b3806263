import threading

import pytest
from aiohttp import web
from django.db import connection
from support.model_server import ModelServer
from web.governance.organiser.helpers import submit, url
from web.harness.cast import change_protocol, make_participant

from firsthand import plugins
from firsthand.errors import BadInput
from firsthand.providers import Provider
from firsthand.web.fieldwork.capacity.dispatching import Route
from firsthand.web.governance.organiser import lifecycle
from firsthand.web.governance.organiser.warming import warm_local_models
from firsthand.web.studies import keys
from firsthand.web.studies.callers import shared_caller
from firsthand.web.studies.models import ModelKey

KEY = "sk-typed-0123456789"
SERVERS_KEY = "sk-server-9876543210"


def add(olive, study, **values):
    return submit(olive, url("add_model", study), {"model": "openai:scripted", **values})


def try_it(olive, study):
    return olive.post(url("try_model", study, "a"))


def test_a_model_is_tried_with_its_key_which_is_shown_nowhere(draft, olive, model_server):
    add(olive, draft, base_url=model_server.url, key=f" {KEY}\n")
    tried = try_it(olive, draft)
    assert "Hello." in tried.text
    assert model_server.calls[0].headers["Authorization"] == f"Bearer {KEY}"
    pages = [tried, olive.get(url("model", draft, "a")), olive.get(url("export", draft))]
    pages.append(submit(olive, url("model", draft, "a"), {"key": KEY, "max_tokens": "many"}))
    assert not any(KEY in page.text for page in pages)
    with connection.cursor() as cursor:
        cursor.execute("SELECT key FROM organiser_modelkey")
        assert KEY.encode() not in bytes(cursor.fetchone()[0])


def test_a_refusal_is_shown_without_the_key_that_it_echoes(draft, olive, model_server):
    model_server.script = lambda call: web.json_response({"error": {"message": f"Bad key {KEY}"}}, status=401)
    add(olive, draft, base_url=model_server.url, key=KEY)
    page = try_it(olive, draft).text
    assert "It gave no answer." in page and "Bad key" in page and KEY not in page


@pytest.mark.parametrize("provider", ["openai", "anthropic", "azure", "gemini", "openrouter", "vllm"])
def test_the_servers_key_never_goes_to_a_typed_address(draft, olive, model_server, monkeypatch, provider):
    monkeypatch.setenv(
        "AZURE_OPENAI_API_KEY" if provider == "azure" else f"{provider.upper()}_API_KEY", SERVERS_KEY
    )
    add(olive, draft, model=f"{provider}:scripted", base_url=model_server.url)
    page = try_it(olive, draft).text
    assert model_server.calls or "needs a key" in page
    assert SERVERS_KEY not in repr(model_server.calls)


def test_the_servers_key_serves_the_servers_own_address(draft, olive, model_server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", SERVERS_KEY)
    monkeypatch.setenv("OPENAI_BASE_URL", model_server.url)
    add(olive, draft)
    try_it(olive, draft)
    assert model_server.calls[0].headers["Authorization"] == f"Bearer {SERVERS_KEY}"


@pytest.mark.parametrize("way", ["form", "import"])
def test_a_stored_key_does_not_follow_a_changed_address(draft, olive, model_server, way):
    add(olive, draft, base_url=model_server.url, key=KEY)
    with ModelServer() as elsewhere:
        if way == "form":
            submit(olive, url("model", draft, "a"), {"base_url": elsewhere.url})
        else:
            changed = olive.get(url("export", draft)).text.replace(model_server.url, elsewhere.url)
            olive.post(
                url("import", draft), {"confirmed": changed, "seen": lifecycle.fingerprint(draft.protocol)}
            )
        try_it(olive, draft)
        assert "Authorization" not in elsewhere.calls[0].headers
    assert not ModelKey.objects.exists()


def test_a_key_outlives_other_edits_until_it_is_removed(draft, olive, model_server):
    add(olive, draft, base_url=model_server.url, key=KEY)
    submit(olive, url("model", draft, "a"), {"temperature": "0.5"})
    assert keys.key_for(draft, draft.protocol.model("a")) == KEY
    submit(olive, url("model", draft, "a"), {"forget_key": "on"})
    assert keys.key_for(draft, draft.protocol.model("a")) == ""


def test_an_http_template_gets_the_typed_key(draft, olive, model_server):
    model_server.script = lambda call: {"answer": "From the chatbot"}
    template = f"url: {model_server.url}\nreply: answer\n"
    template += 'headers: {X-Api-Key: "{{key}}"}\njson: {q: "{{prompt}}"}'
    add(olive, draft, model="http:bot", http_template=template, key=KEY)
    assert "From the chatbot" in try_it(olive, draft).text
    assert model_server.calls[0].headers["X-Api-Key"] == KEY


@pytest.mark.parametrize(
    ("slot", "message"), [("${CHATBOT_API_KEY}", "cannot be used here"), ("{{key}}", "no key was given")]
)
def test_an_http_template_cannot_read_the_environment(draft, olive, model_server, monkeypatch, slot, message):
    monkeypatch.setenv("CHATBOT_API_KEY", SERVERS_KEY)
    template = f'url: {model_server.url}\njson: {{q: "{{{{prompt}}}}", x: "{slot}"}}'
    add(olive, draft, model="http:bot", http_template=template)
    assert message in try_it(olive, draft).text
    assert model_server.calls == []


@pytest.mark.parametrize(("provider", "message"), [("http", "needs an HTTP template"), ("hf", "owner/name")])
def test_a_models_name_cannot_point_at_the_servers_files(draft, olive, tmp_path, provider, message):
    (tmp_path / "private.yaml").write_text("private_words: 1")
    add(olive, draft, model=f"{provider}:{tmp_path / 'private.yaml'}")
    page = try_it(olive, draft).text
    assert message in page and "private_words" not in page


def test_participants_share_one_caller_until_the_key_changes(draft, olive, model_server):
    add(olive, draft, base_url=model_server.url, key=KEY)

    def shared():
        model = draft.protocol.model("a")
        return shared_caller(model, keys.key_for(draft, model))

    first = shared()
    assert shared() is first
    submit(olive, url("model", draft, "a"), {"key": SERVERS_KEY})
    assert shared() is not first
    with pytest.raises(BadInput, match="no longer"):
        Route(draft, draft.protocol.model("a").model_copy(update={"id": "b"})).open()


def test_a_local_model_begins_to_load_once_someone_has_joined(study, monkeypatch):
    class Local(Provider):
        loading = threading.Event()

        async def prepare(self):
            self.loading.set()

        async def complete(self, request):
            raise NotImplementedError

    # In place of the real plug-in, whose weights would take longer to load than all of these tests.
    monkeypatch.setattr(plugins, "load", lambda kind, name: lambda target: Local())
    change_protocol(study, models=[{"id": "a", "name": "A", "model": "hf:tests/warming"}])
    warm_local_models()
    assert not Local.loading.wait(0.1)
    make_participant(study)
    warm_local_models()
    assert Local.loading.wait(10)
