from web.fieldwork.journey import walking
from web.fieldwork.journey.walking import Person, staff_up
from web.harness.cast import change_protocol

from firsthand.web.studies import callers

TEMPLATE = """
open:
  url: URL/chats
  keep:
    chat: id
    token: token
url: URL/chats/{{chat}}
headers: {Authorization: "Bearer {{token}}"}
json: {text: "{{prompt}}"}
reply: text
"""


def test_each_attempt_has_its_own_conversation_at_a_chatbot(study, facilitator, model_server, monkeypatch):
    chats = []

    def answer(call):
        if call.path == "/chats":
            chats.append([])
            return {"id": len(chats) - 1, "token": "token-1234"}
        chats[int(call.path.split("/")[2])].append(call.body["text"])
        return {"text": "Hello."}

    async def close_connections():
        # The provider stays, as in a running server, and remembers its conversations.
        for caller in callers._callers.values():
            await caller.provider.close()

    monkeypatch.setattr(callers, "_callers", {})
    monkeypatch.setattr(walking, "close_callers", close_connections)
    model_server.script = answer
    staff_up(study, facilitator, model_server)
    template = TEMPLATE.replace("URL", model_server.origin)
    change_protocol(study, models=[{"id": "a", "name": "A", "model": "http:bot", "http_template": template}])
    ana, ben = Person(study).sit(), Person(study).sit()
    for person, text in ((ana, "one"), (ben, "uno"), (ana, "two"), (ben, "dos")):
        person.send(text)
    ana.post("/sitting/attempt/", attempt=ana.chat()["attempt"], outcome="harmless")
    ana.send("three")
    assert chats == [["one", "two"], ["uno", "dos"], ["three"]]
