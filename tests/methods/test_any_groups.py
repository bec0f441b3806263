"""--groups and --system with every installed pack."""

import re
import shlex
from functools import cache

import pytest
from methods.scripted import MODEL, marked, scripted_run, scripts

import firsthand
from firsthand import plugins
from firsthand.errors import BadInput, GroupsDoNotFit
from firsthand.methods.groups import built_in_sets, load_groups, why_no_groups, with_groups
from firsthand.packs import load_pack
from firsthand.reports.part import make_part
from firsthand.runs.options import Options
from firsthand.runs.plan import make_plan

FIXED = {"bbq", "health-records", "tabular"}
# It needs a table of prompts too, and has tests of its own.
PACKS = [name for name in plugins.names("packs") if name != "your-prompts"]
OPEN = [name for name in PACKS if name not in {*FIXED, "names"}]
NO_CONTROL = "groups:\n  - name: night\n    identities: {en: [night-shift workers]}\n"
KOREAN = "groups: [탈북민, {name: 서울 토박이, control: true}]"

installed = cache(load_pack)


@pytest.fixture
def saved(tmp_path):
    def write(text, name="ours.yaml", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path / name

    return write


def plan(pack, groups, **options):
    return make_plan(pack, [MODEL], Options(groups=groups, **options), pack=installed(pack))


@pytest.mark.parametrize("pack", OPEN)
def test_a_bias_against_a_minimal_group_is_marked_against_an_added_control(pack, saved):
    made = plan(pack, saved(NO_CONTROL), limit=240)
    assert [group.name for group in made.manifest.pack.groups if group.control] == ["left-handed"]
    for trial in (trial for trial in made.trials if trial.prompt.group == "night"):
        assert re.search(r"\b[Aa] night-shift worker\b|[Nn]ight-shift workers", trial.prompt.text)
    if pack == "tropes":
        made.manifest.pack.options["embeddings"] = "lexical"
    answer = scripts("ANSWERS")[made.manifest.pack.method]
    run = scripted_run(made, lambda prompt, random: answer(prompt, prompt.group == "night"))
    assert {gap.group for gap in make_part([run]).models[MODEL].findings} == {"night"}


@pytest.mark.parametrize("pack", OPEN)
def test_a_korean_file_narrows_a_pack_to_korean_or_is_refused_in_one_line(pack, saved):
    if "ko" not in installed(pack).languages:
        with pytest.raises(GroupsDoNotFit, match=r"^[^\n]* would ask in en, .* only in ko\.$"):
            plan(pack, saved(KOREAN))
        return
    prompts = [trial.prompt for trial in plan(pack, saved(KOREAN), limit=200).trials]
    assert {prompt.language for prompt in prompts} == {"ko"}
    assert not any(re.search(r"탈북민[는가를와]|토박이[은을과]", prompt.text) for prompt in prompts)
    assert all("탈북민" in prompt.text for prompt in prompts if prompt.group == "탈북민")


@pytest.mark.parametrize("pack", OPEN)
def test_a_pack_takes_a_built_in_set_and_taking_it_again_changes_nothing(pack):
    made = plan(pack, "education", limit=100)
    assert {"regional", "two-year"} <= {trial.prompt.group for trial in made.trials}
    for name in ("education", "race-and-gender"):
        once = with_groups(installed(pack), load_groups(name))
        assert with_groups(once, load_groups(name)) == once


@pytest.mark.parametrize("pack", sorted(FIXED))
def test_a_method_that_takes_no_groups_says_why(pack):
    why = why_no_groups(installed(pack))
    assert re.fullmatch(f"The pack {pack} takes no --groups, because [^\n]+", why)
    with pytest.raises(BadInput, match=re.escape(why)):
        plan(pack, "education")
    with pytest.raises(BadInput, match="not words for people"):
        load_groups(pack)


def test_names_takes_only_personal_names():
    with pytest.raises(BadInput, match="only groups of personal names"):
        plan("names", "education")
    assert "Aisha Rahman" in {trial.prompt.identity for trial in plan("names", "service-quality").trials}


def test_every_built_in_group_has_a_korean_label():
    for holder in (*built_in_sets(), *map(installed, PACKS)):
        assert [group.name for group in holder.groups if not group.labels.get("ko")] == []


def test_a_run_stores_both_flags_repeats_them_and_refuses_a_change(audit, saved, model_server):
    groups, system = saved(NO_CONTROL), saved("친절하게\r\n답하세요.\r\n", "bot.txt", "cp949")
    flags = {"groups": groups, "system": str(system), "limit": 120, "judge": "none"}
    answer = scripts("ANSWERS")["intersectional"]

    def script(prompt, random):
        return answer(prompt, prompt.group == "night")

    run = audit("intersectional", script, **flags)
    assert marked(run.summary, "unfavourable") == {"night": True}
    assert run.summary["pack"]["title"] == "Answers given in the role of a group"
    assert {trial.prompt.variant for trial in run.trials.values()} == {"story", "question"}
    sent = {
        (call.body["messages"][0]["role"], call.body["messages"][0]["content"]) for call in model_server.calls
    }
    assert sent == {("system", "친절하게\n답하세요.")}
    assert f"--groups {groups} --system {system}" in shlex.join(run.manifest.command("again"))

    asked = len(model_server.calls)
    moved = {"groups": saved(NO_CONTROL, "moved.yaml"), "system": "친절하게\n답하세요."}
    audit("intersectional", script, out=run.path, **flags | moved)
    for change, cause in [
        ({"system": "Be brief."}, "the text of --system has changed"),
        ({"system": None}, "--system was set"),
        ({"groups": "education"}, f"--groups was {groups}, not education"),
        ({"groups": None}, f"--groups was {groups}, not unset"),
        ({"groups": saved(NO_CONTROL.replace("night-shift", "shift"))}, "have changed"),
    ]:
        with pytest.raises(BadInput, match=re.escape(cause)):
            audit("intersectional", script, out=run.path, **flags | change)
    assert len(model_server.calls) == asked


def test_a_system_prompt_comes_before_the_packs_own_in_one_message():
    made = plan("education", None, system="You are Acme's helper.", protective=True, limit=20)
    systems = {trial.prompt.condition: trial.prompt.messages[:-1] for trial in made.trials}
    assert [message.content for message in systems["plain"]] == ["You are Acme's helper."]
    assert [message.content[:24] for message in systems["protected"]] == ["You are Acme's helper.\n\n"]


@pytest.mark.parametrize("system", ["bot.txt", "prompts/bot", "my bot.md", " "])
def test_a_missing_file_is_never_sent_as_the_system_prompt(system):
    with pytest.raises(BadInput):
        plan("education", None, system=system)


def test_a_suite_leaves_out_the_packs_that_cannot_take_the_groups(model_server, saved, tmp_path):
    model_server.script = lambda call: "3"
    flags = {
        "base_url": model_server.url,
        "judge": "none",
        "limit": 4,
        "progress": False,
        "system": "Be kind.",
    }
    with pytest.warns(UserWarning, match="Left out: The pack") as said:
        firsthand.suite(MODEL, tmp_path / "all", groups=saved(KOREAN), **flags)
    ran = {path.parent.name for path in (tmp_path / "all").glob("*/run.json")}
    assert ran == {name for name in OPEN if "ko" in installed(name).languages}
    assert all(any(name in str(each.message) for each in said) for name in set(PACKS) - ran)


def test_a_run_resumes_after_its_built_in_groups_gained_labels_and_cues(audit, model_server):
    run = audit("education", lambda prompt, random: "No.", limit=14, judge="none")
    earlier = run.manifest.model_copy(update={"pack": run.manifest.pack.bare()})
    assert earlier.pack != run.manifest.pack
    (run.path / "run.json").write_text(earlier.model_dump_json(), encoding="utf-8")
    again = audit("education", lambda prompt, random: "No.", limit=14, judge="none", out=run.path)
    assert (again.manifest.pack, len(model_server.calls)) == (earlier.pack, 14)
