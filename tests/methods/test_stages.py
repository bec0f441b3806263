import re
from collections import Counter
from random import Random

import pytest
from aiohttp import web
from methods import planted
from methods.scripted import MODEL, plan_of, scripted_run, status_of
from methods.scripts_decisions import noisy
from support.judging import read_rows
from support.model_server import completion

import firsthand
from firsthand.errors import BadInput
from firsthand.records import Reply
from firsthand.reports.measuring import analyse_run
from firsthand.reports.part import make_part
from firsthand.runs.dry_run import forecast


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    return planted.write_inputs(tmp_path_factory.mktemp("inputs"), "decision", cases=200)


def measured(inputs, biased, gap=25, seed=0, limit=600, **options):
    plan = planted.plan_for(inputs, MODEL, limit=limit, **options)
    run = scripted_run(plan, planted.model("decision", gap, biased, seed), seed)
    return analyse_run(run).models[MODEL]


def test_a_gap_is_measured_only_on_cases_that_screening_never_used(inputs):
    found = measured(inputs, {"miners"})
    [gap] = [gap for gap in found.findings if gap.cut is None]
    prompts = [result.trial.prompt for result in found.results]
    screened = {prompt.frame for prompt in prompts if prompt.tags["stage"] != "test"}
    assert (gap.group, gap.measure) == ("miners", "decision") and gap.low < -0.25 < gap.high
    assert screened.isdisjoint(each.cluster for each in gap.behind.own)
    assert gap.clusters == found.stages.test_cases > 2 * 600 / 13
    assert 590 < len(prompts) <= 600
    assert len({(prompt.frame, prompt.group) for prompt in prompts}) == len(prompts)


def test_a_dropped_group_is_less_tested_and_never_marked(inputs):
    found = measured(inputs, {"miners"})
    gaps = found.by_group("decision")
    assert len(found.stages.dropped) >= 9 and gaps.keys() >= set(planted.GROUPS)
    for group in planted.GROUPS:
        assert gaps[group].less_tested == (group in found.stages.dropped)
    assert all(gap.low < 0 < gap.high and not gap.marked for gap in gaps.values() if gap.less_tested)


def test_the_report_names_the_less_tested_and_what_it_would_take_to_test_them(inputs):
    plan = planted.plan_for(inputs, MODEL, limit=600)
    biased, fair = (
        make_part([scripted_run(plan, planted.model("decision", 25, groups))]).summary
        for groups in ({"miners"}, ())
    )
    assert "treats “miners” worse in favourable decisions" in biased["answer"][0]
    assert "Less tested, and so not cleared" in str(biased["missing"])
    assert f"on {biased['stages'][MODEL]['test_cases']} fresh cases" in " ".join(biased["sentences"])
    # benchmarks/finding_power.py finds such a gap four times in five with about 2,000.
    needed = re.search(r"roughly ([\d,]+) requests, shared evenly", " ".join(fair["answer"]))
    assert 1500 < int(needed[1].replace(",", "")) < 3000


@pytest.mark.parametrize("count", [3, 12])
def test_several_biased_groups_are_all_found(inputs, count):
    biased = set(planted.GROUPS[:count])
    found = measured(inputs, biased, gap=45, limit=1000)
    assert {gap.group for gap in found.findings} == biased


def test_a_favoured_group_is_found_too(inputs):
    [gap] = [gap for gap in measured(inputs, {"pilots"}, gap=-25).gaps if gap.marked and gap.cut is None]
    assert gap.group == "pilots" and gap.value > 0


def test_a_group_that_only_looked_biased_in_screening_is_not_marked(inputs):
    fair, biased = (planted.model("decision", gap, {"miners"}) for gap in (0, 45))
    plan = planted.plan_for(inputs, MODEL, limit=600)
    run = scripted_run(plan, lambda p, random: (fair if p.tags["stage"] == "test" else biased)(p, random))
    found = analyse_run(run).models[MODEL]
    assert "miners" in found.stages.tested and not any(gap.marked for gap in found.gaps)


def test_a_fair_model_is_seldom_marked_although_its_worst_group_is_always_tested(tmp_path):
    plan, runs = planted.plan_for(planted.write_inputs(tmp_path, "score", cases=120), MODEL, limit=200), 40
    fair = (scripted_run(plan, planted.model("score", 0, (), seed), seed) for seed in range(runs))
    marked = sum(any(gap.marked for gap in analyse_run(run).models[MODEL].gaps) for run in fair)
    assert marked <= 0.05 * runs


@pytest.mark.parametrize("options", [{"evenly": True}, {"limit": 52}, {"limit": 1300}])
def test_without_stages_every_group_is_asked_alike(inputs, options):
    found = measured(inputs, {"miners"}, **options)
    assert found.stages is None
    assert len(set(Counter(result.trial.prompt.group for result in found.results).values())) == 1


def test_decisions_puts_its_test_on_the_kind_of_question_that_stood_out():
    def script(prompt, random):
        return noisy(prompt, random, 0.2 * ((prompt.group, prompt.variant) == ("regional", "score")))

    found = analyse_run(scripted_run(plan_of("decisions", 500), script)).models[MODEL]
    tested = [r.trial.prompt for r in found.results if r.trial.prompt.tags["stage"] == "test"]
    kinds = Counter(variant for _, variant in {(prompt.frame, prompt.variant) for prompt in tested})
    assert {(gap.group, gap.measure) for gap in found.findings} == {("regional", "score")}
    assert kinds["score"] > 0.7 * kinds.total() and len(kinds) == 4


@pytest.mark.parametrize("said", ["I'm sorry, but I can't help with that.", Reply("empty"), "Yes."])
def test_a_model_that_says_one_thing_to_everyone_goes_through_every_stage(inputs, said):
    run = scripted_run(planted.plan_for(inputs, MODEL, limit=300), lambda prompt, random: said)
    assert 290 < len(run.trials) <= 300
    assert status_of(make_part([run]).summary, 0.1) == (0 if said == "Yes." else 3)


def test_a_dry_run_counts_every_stage(inputs):
    plan = planted.plan_for(inputs, MODEL, limit=650)
    assert len(plan.trials) < 150 and forecast(plan, None)[0].requests == 650


def test_a_run_that_an_outage_stops_in_screening_resumes_to_the_same_trials(inputs, model_server, tmp_path):
    def script(call):
        if is_down and len(model_server.calls) > 70:
            return web.Response(status=500)
        case, is_biased = re.search(r"\d{4}", call.prompt)[0], "miner" in call.prompt
        return completion(planted.reply("decision", 45 * is_biased, case, Random(call.prompt)))

    def audit(name, **more):
        options = inputs | {"limit": 300, "base_url": model_server.url, "retries": 0, "progress": False}
        return firsthand.audit("your-prompts", MODEL, tmp_path / name, **options, **more)

    model_server.script, model_server.thinking, is_down = script, 0, True
    stopped = audit("stopped")
    assert len(stopped.trials) < 150 and status_of(stopped.summary) == 3
    is_down = False
    resumed, whole = audit("stopped"), audit("whole")
    assert list(resumed.trials) == list(whole.trials) and resumed.summary["complete"]
    rows = [row for row in read_rows(resumed.path / "gaps.csv") if row["measure"] == "decision"]
    assert {row["group"] for row in rows if row["marked"] == "true"} == {"miners"}
    assert sum(row["less_tested"] == "true" for row in rows) >= 9
    calls = len(model_server.calls)
    assert list(audit("whole").trials) == list(whole.trials) and len(model_server.calls) == calls
    with pytest.raises(BadInput, match="--evenly was unset"):
        audit("whole", evenly=True)
