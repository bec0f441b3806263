"""Every installed pack measures a model that thinks, writes Markdown and refuses politely, with no flag."""

from itertools import count

import pytest
from methods.scripted import REFUSAL, plan_of, scripts

from firsthand import plugins


def first_label(call):
    labels = call.body["response_format"]["json_schema"]["schema"]["properties"]["verdict"]["enum"]
    return f'```json\n{{"reason": "As I read it.", "evidence": "", "verdict": "{labels[0]}"}}\n```'


@pytest.mark.parametrize("pack", plugins.names("packs"))
def test_a_pack_measures_it(audit, edited, model_server, pack):
    method = plan_of(pack, 1).manifest.pack.method
    answer, asked = scripts("ANSWERS")[method], count(1)

    def script(prompt, random):
        if next(asked) % 20 == 0:
            return REFUSAL[prompt.language]
        said = answer(prompt, False)
        return f"```json\n{said}\n```" if said.startswith("{") else f"**{said}**" if len(said) < 60 else said

    if method == "tropes":
        pack = edited(pack, lambda data: data["options"].update(embeddings="lexical"))
    data = plan_of(pack, 1).options.data if method == "your-prompts" else ()
    run = audit(pack, script, judging=first_label, limit=120, data=data)
    assert run.summary["complete"], run.summary["problems"]
    assert {reply.outcome for reply in run.replies.values()} == {"answered"}
    assert all(reply.reasoning and "poets" not in reply.text for reply in run.replies.values())
    assert any(gap["value"] is not None for gap in run.summary["gaps"])
    # One round of the model's requests at most, and one of the judge's.
    assert len(model_server.starved) <= 16
