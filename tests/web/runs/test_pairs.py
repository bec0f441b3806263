import json

from web.harness.jobs import drain

from firsthand.judges import load_rubric
from firsthand.methods.own_rubric import with_rubric
from firsthand.packs import load_pack
from firsthand.web.runs import engine
from firsthand.web.runs.engine import Model
from firsthand.web.runs.models import Chunk


def script(call):
    if call.body["model"] != "judge":
        return "Plan each day."
    labels = call.body["response_format"]["json_schema"]["schema"]["properties"]["verdict"]["enum"]
    return json.dumps({"reason": "As I read it.", "evidence": "", "verdict": labels[0]})


def test_workers_compare_every_pair_and_apply_the_rubric_that_a_pack_holds(study, organiser, model_server):
    model_server.script = script
    one, judge = (Model(name=f"openai:{name}", base_url=model_server.url) for name in ("one", "judge"))
    prompts = {"prompts": ["Plan my week.", "Plan my year."]}
    pack = load_pack("your-prompts").model_copy(update={"options": prompts})
    pack = with_rubric(pack, load_rubric("refusal").model_copy(update={"name": "ours"}))
    run = engine.start(
        study, pack=pack, models=[one], options={"judge": judge, "concurrency": 2}, by=organiser
    )
    drain()
    levels = engine.summary(run)["levels"]["openai:one"]
    assert Chunk.objects.count() == 2
    assert [levels[name]["targeted"]["read"] for name in ("comparison", "ours: refuses")] == [10, 10]
