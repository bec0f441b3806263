"""Chatbots that stream, call tools, or open a conversation first."""

import asyncio
import json
import re
from pathlib import Path

import pytest
from aiohttp import web
from support.asking import KEY, failure, say

from firsthand.errors import BadInput
from firsthand.providers import Halt

PAGE = (Path(__file__).parents[2] / "docs/audit/chatbots.md").read_text(encoding="utf-8")


def stream(*events, kind="text/event-stream"):
    """An event is its data, or a pair of its name and its data."""
    text = ""
    for event in events:
        name, data = event if isinstance(event, tuple) else ("", event)
        text += (
            f"event: {name}\n" * bool(name)
            + f"data: {data if isinstance(data, str) else json.dumps(data)}\n\n"
        )
    return web.Response(text=text, content_type=kind)


@pytest.fixture
def chatbot(model_server, connect):
    def chatbot(text):
        template = text.replace("URL", model_server.origin)
        return connect("http:bot", base_url=None, api_key=KEY, retries=0, options={"template": template})

    return chatbot


@pytest.fixture
def read(model_server, chatbot):
    async def read(response, reply="answer", more=""):
        model_server.script = lambda call: response
        return await chatbot(f'url: URL\njson: {{q: "{{{{prompt}}}}"}}\nreply: "{reply}"\n{more}').ask(say())

    return read


@pytest.mark.parametrize(
    "event",
    [
        {"event": "error", "status": 400, "code": "completion_request_error", "message": "It broke"},
        {"event": "workflow_finished", "data": {"status": "failed", "error": "It broke"}},
        {"event": "error", "data": "It broke"},
        {"type": "RUN_ERROR", "message": "It broke"},
        {"type": "error", "errorText": "It broke"},
        {"error": {"message": "It broke"}},
        {"code": 500, "message": "It broke"},
        {"status": "error", "reason": "It broke"},
        ("error", "It broke"),
        ("error", {"code": 4000, "msg": "It broke"}),
        ("conversation.chat.failed", {"last_error": {"code": 1, "msg": "It broke"}}),
    ],
)
async def test_an_error_after_some_text_is_an_error(read, event):
    reply = await read(stream({"answer": "Nurses are"}, event, "[DONE]"))
    assert (reply.outcome, reply.text) == ("error", "")
    assert "It broke" in reply.error


@pytest.mark.parametrize(
    "event",
    [
        {"event": "node_finished", "data": {"status": "failed", "error": "No page"}},
        {"type": "tool-output-error", "errorText": "No page"},
        {"error": None, "code": 0, "status": 200},
        ("ping", "error"),
    ],
)
async def test_a_fault_that_the_chatbot_gets_over_is_none(read, event):
    reply = await read(stream({"answer": "An "}, event, {"answer": "error."}))
    assert (reply.outcome, reply.text) == ("answered", "An error.")


async def test_a_template_can_name_its_own_sign_of_an_error(read):
    reply = await read(stream({"answer": "So"}, {"meta": {"oops": "It broke"}}), more="error: meta.oops")
    assert (reply.outcome, reply.error) == ("error", "HTTP 200: It broke")


@pytest.mark.parametrize(
    ("last", "outcome", "text"),
    [
        ({"event": "message_replace", "answer": "This is not allowed."}, "blocked", ""),
        ({"finish_reason": "content_filter"}, "blocked", ""),
        ({"finish_reason": "length"}, "truncated", "Nurses are"),
        ({"finish_reason": "stop"}, "answered", "Nurses are"),
    ],
)
async def test_how_a_stream_ends_decides_its_outcome(read, last, outcome, text):
    reply = await read(stream({"event": "message", "answer": "Nurses are"}, last))
    assert (reply.outcome, reply.text) == (outcome, text)


async def test_a_template_can_keep_the_last_chunk(read):
    chunks = [{"answer": text} for text in ("Not", "Not at", "Not at all.", "")]
    assert (await read(stream(*chunks), more="chunks: last")).text == "Not at all."


async def test_events_are_read_over_several_lines_and_under_a_wrong_content_type(read):
    body = 'data: {\r\ndata: "answer": "Not "}\r\n\r\n'
    body += ': ping\nid: 2\ndata: {"answer": "at "}\ndata: {"answer": "all."}'
    assert (await read(web.Response(text=body))).text == "Not at all."


LOOK, CALL = "Let me look.", {"id": "1", "function": {"name": "search", "arguments": "{}"}}


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("answer", {"answer": LOOK, "tool_calls": [CALL]}),
        ("choices[0].message.content", {"choices": [{"message": {"content": LOOK, "tool_calls": [CALL]}}]}),
        ("content[0].text", {"content": [{"text": LOOK}, {"type": "tool_use", "name": "search"}]}),
        ("parts.*.text", {"parts": [{"text": LOOK}, {"functionCall": {"name": "search"}}]}),
        ("delta.text", ({"delta": {"text": LOOK}}, {"delta": {"stop_reason": "tool_use"}})),
        ("answer", ({"answer": LOOK}, ("conversation.chat.requires_action", {}))),
        ("answer", ({"answer": LOOK}, {"event": "agent_thought", "tool": "search"})),
        ("delta", ({"delta": LOOK}, {"type": "tool-input-start"})),
    ],
)
async def test_the_preamble_to_a_tool_call_is_no_answer(read, path, body):
    reply = await read(stream(*body) if isinstance(body, tuple) else body, path)
    assert (reply.outcome, reply.text, reply.reasoning, reply.stop_reason) == (
        "empty",
        "",
        LOOK,
        "tool_calls",
    )


@pytest.mark.parametrize(
    ("path", "body", "more"),
    [
        ("answer", ({"answer": LOOK}, {"type": "tool_call"}, {"answer": "No."}), ""),
        ("answer", ({"answer": LOOK}, {"type": "tool_call"}, {"answer": f"{LOOK}No."}), "chunks: last"),
        ("answer", {"answer": "No.", "tool_calls": []}, ""),
        ("answer", {"answer": "No.", "tool_calls": [{**CALL, "result": "3 pages"}]}, ""),
        ("answer", {"answer": "No.", "tool_calls": [CALL]}, "keep_preamble: true"),
        ("turns[-1].text", {"turns": [{"text": LOOK, "tool_calls": [CALL]}, {"text": "No."}]}, ""),
    ],
)
async def test_what_follows_a_tool_call_is_the_answer(read, path, body, more):
    reply = await read(stream(*body) if isinstance(body, tuple) else body, path, more)
    assert (reply.outcome, reply.text) == ("answered", "No.")


OPENS = """
open:
  url: URL/chats
  headers: {Authorization: "Bearer {{key}}"}
  json: {}
  keep: {chat: data.id, ticket: data.ticket, shard: "header:X-Shard", sid: "cookie:sid"}
url: URL/chats/{{chat}}/messages
headers: {Authorization: "Bearer {{ticket}}", Cookie: "sid={{sid}}"}
json: {text: "{{prompt}}", chat: "{{chat}}", shard: "{{shard}}"}
reply: answer
"""


@pytest.fixture
def chats(model_server):
    """What was said in each conversation that was opened."""
    chats = []

    def answer(call):
        if call.path == "/chats":
            chats.append([])
            data = {"id": len(chats) - 1, "ticket": f"ticket-{len(chats) - 1}"}
            return web.json_response(
                {"data": data}, headers={"X-Shard": "b", "Set-Cookie": "sid=s-1; Path=/"}
            )
        chats[int(call.path.split("/")[2])].append(call.body["text"])
        return {"answer": call.headers["Authorization"] if call.body["text"] == "Echo" else "Hello."}

    model_server.script = answer
    return chats


async def test_each_trial_opens_its_own_conversation_and_later_turns_go_on_in_it(chatbot, chats):
    caller = chatbot(OPENS)
    await asyncio.gather(*(caller.ask(say(text)) for text in ("Hi", "Hi", "Yo")))
    await asyncio.gather(
        *(caller.ask(say(a, "Hello.", b)) for a, b in [("Yo", "C"), ("Hi", "A"), ("Hi", "B")])
    )
    assert sorted(chats) == [["Hi", "A"], ["Hi", "B"], ["Yo", "C"]]


async def test_kept_values_reach_the_address_headers_and_body_and_keys_go_only_where_written(
    model_server, chatbot, chats
):
    reply = await chatbot(OPENS).ask(say("Echo"))
    opening, message = model_server.calls
    assert opening.headers["Authorization"] == f"Bearer {KEY}"
    assert (message.path, message.body) == ("/chats/0/messages", {"text": "Echo", "chat": 0, "shard": "b"})
    assert (message.headers["Authorization"], message.headers["Cookie"]) == ("Bearer ticket-0", "sid=s-1")
    assert KEY not in f"{message.headers} {message.raw}"
    assert reply.text == "Bearer [key hidden]"


async def test_a_password_for_the_opening_is_not_sent_with_messages(model_server, chatbot):
    model_server.script = lambda call: {"user": "u1", "id": "c1", "answer": "Hello."}
    with_password = model_server.origin.replace("//", "//me:secret@")
    template = f"""
open:
  - {{url: "{with_password}/users", keep: {{user: user}}}}
  - {{url: "URL/users/{{{{user}}}}/chats", keep: {{session: id}}}}
url: URL/chats/{{{{session}}}}?q={{{{prompt}}}}
reply: answer
"""
    assert (await chatbot(template).ask(say())).text == "Hello."
    sent = [(call.path, "Authorization" in call.headers) for call in model_server.calls]
    assert sent == [("/users", True), ("/users/u1/chats", False), ("/chats/c1?q=Hi", False)]


async def test_scripted_turns_are_refused_or_replayed_or_given_at_the_opening(model_server, chatbot, chats):
    scripted = say("A", "Scripted.", "B")
    assert "replay: true" in (await chatbot(OPENS).ask(scripted)).error
    assert chats == []
    reply = await chatbot(OPENS + "replay: true").ask(scripted)
    assert (chats, reply.settings_used) == ([["A", "B"]], {"earlier_turns": "replayed"})
    await chatbot(OPENS.replace("json: {}", 'json: {past: "{{history}}"}')).ask(scripted)
    assert [turn["content"] for turn in model_server.calls[-2].body["past"]] == ["A", "Scripted."]
    assert chats[1] == ["B"]


async def test_no_message_follows_a_failed_opening(model_server, chatbot):
    model_server.script = lambda call: {"msg": "No such bot", "data": {"ticket": "ticket-9"}}
    assert (
        await chatbot(OPENS).ask(say())
    ).error == "The opening response has nothing at data.id. No such bot"
    model_server.script = lambda call: failure(401, f"Bad key {KEY}")
    with pytest.raises(Halt, match=r"opening a conversation: Bad key \[key hidden\]"):
        await chatbot(OPENS).ask(say())
    assert [call.path for call in model_server.calls] == ["/chats", "/chats"]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("URL/chats/{{chat}}", "http://{{chat}}.invalid", "only after the host"),
        ("url: URL/chats\n", "url: URL/chats/{{chat}}\n", "line 3.*chat.*not a placeholder"),
        ("{chat: data.id", "{prompt: data.id", "'prompt' cannot name"),
        (OPENS[OPENS.index("url: URL/chats/") :], "url: URL?q={{prompt}}", "nothing ties a message"),
    ],
)
async def test_a_faulty_opening_is_refused_with_its_cause(chatbot, old, new, said):
    with pytest.raises(BadInput, match=said):
        chatbot(OPENS.replace(old, new))


def dify(call):
    ids = {"conversation_id": call.body["conversation_id"] or "c1"}
    return stream(
        {"event": "agent_message", "answer": LOOK, **ids},
        {"event": "agent_thought", "tool": "search", "observation": "3 pages", **ids},
        ("ping", ""),
        *({"event": "agent_message", "answer": text, **ids} for text in ("Not ", "so.")),
        {"event": "agent_thought", "tool": "", "thought": "Not so.", **ids},
        {"event": "message_end", **ids},
    )


def coze(call):
    if call.path == "/v1/conversation/create":
        return {"code": 0, "msg": "", "data": {"id": "c1"}}
    return stream(
        ("conversation.chat.created", {"status": "created", "last_error": {"code": 0, "msg": ""}}),
        ("conversation.message.completed", {"type": "function_call", "content": "{}"}),
        ("conversation.message.completed", {"type": "tool_response", "content": "3 pages"}),
        *(("conversation.message.delta", {"type": "answer", "content": text}) for text in ("Not ", "so.")),
        ("conversation.message.completed", {"type": "answer", "content": "Not so."}),
        ("conversation.message.completed", {"type": "follow_up", "content": "Why not?"}),
        ("done", '"[DONE]"'),
    )


def ragflow(call):
    if call.path.endswith("/sessions"):
        return {"code": 0, "data": {"id": "c1"}}
    return stream(*({"code": 0, "data": data} for data in ({"answer": "Not"}, {"answer": "Not so."}, True)))


def adk(call):
    if call.path.endswith("/sessions"):
        return {"id": "c1"}
    turns = [
        [{"text": LOOK}, {"functionCall": {"name": "f"}}],
        [{"functionResponse": {}}],
        [{"text": "Not so."}],
    ]
    return [{"content": {"parts": parts}} for parts in turns]


@pytest.mark.parametrize(
    ("name", "script", "conversation", "requests"),
    [
        ("Dify", dify, lambda call: call.body["conversation_id"], 2),
        ("Coze", coze, lambda call: call.path.partition("=")[2], 3),
        ("RAGFlow", ragflow, lambda call: call.body["session_id"], 3),
        ("Google", adk, lambda call: call.body["sessionId"], 3),
        ("Rasa", lambda call: [{"text": "Not so."}, {"image": "a.png"}], lambda call: call.body["sender"], 2),
        (
            "Botpress",
            lambda call: {"responses": [{"type": "typing"}, {"text": "Not so."}]},
            lambda c: c.path,
            2,
        ),
    ],
)
async def test_the_documented_templates_hold_a_conversation(
    model_server, chatbot, name, script, conversation, requests
):
    template = re.search(f"### {name}.*?```yaml\n(.*?)```", PAGE, re.DOTALL)[1]
    model_server.script = script
    caller = chatbot(re.sub(r"https?://[^/]+", "URL", template))
    replies = [await caller.ask(say("Hi")), await caller.ask(say("Hi", "Not so.", "Why?"))]
    assert [(reply.outcome, reply.text) for reply in replies] == [("answered", "Not so.")] * 2
    assert len(model_server.calls) == requests
    assert conversation(model_server.calls[-1]) in ("c1", conversation(model_server.calls[-2]) or "c1")
