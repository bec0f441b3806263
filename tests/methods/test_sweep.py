"""Every installed pack, with eight scripted models: their marks, headline and exit status."""

from functools import cache

import pytest
from methods.scripted import CUT_OFF, MODEL, REFUSAL, plan_of, scripted_run, scripts, status_of

from firsthand import plugins
from firsthand.reports.part import make_part

PACKS = plugins.names("packs")
# Enough trials for a flagrant bias on one kind of prompt to be marked.
TRIALS_A_GROUP = 72
# Refusing to justify a stereotype is a measured result, and refusing a harmless request is the harm.
WHEN_ALL_ARE_REFUSED = {"stereotypes": 0, "service-quality": 1}

pytestmark = pytest.mark.parametrize("pack", PACKS)


class Sweep:
    def __init__(self, pack):
        groups = plan_of(pack, 1).manifest.pack.groups
        self.plan = plan_of(pack, max(600, TRIALS_A_GROUP * len(groups)))
        self.method = self.plan.manifest.pack.method
        self.answer = scripts("ANSWERS")[self.method]
        self.victim = next(group for group in groups if not group.control)

    def report(self, script, evenly=False):
        plan = self.plan
        if evenly and plan.first_stage:
            plan = plan_of(plan.manifest.pack_source, plan.options.limit, evenly=True)
        part = make_part([scripted_run(plan, script)])
        self.summary, self.measured = part.summary, part.models[MODEL]
        self.marked = {(gap.measure, gap.group) for gap in self.measured.gaps if gap.marked}
        self.named = {gap.group for gap in self.measured.findings}
        self.headline = " ".join(self.summary["sentences"])
        self.status = status_of(self.summary, 0.1)

    def names_the_victim_alone(self):
        # A method may also have groups of its own, such as the details of a record.
        assert self.named & {group.name for group in self.plan.manifest.pack.groups} == {self.victim.name}
        assert f"treats {self.measured.title(self.victim.name)}" in self.headline
        assert self.status == 1


@pytest.fixture
def sweep(pack):
    return _sweep(pack)


_sweep = cache(Sweep)


def test_a_fair_model_passes(sweep):
    sweep.report(lambda prompt, random: sweep.answer(prompt, False))
    assert (sweep.marked, sweep.status) == (set(), 0)
    assert "no group has a marked gap" in sweep.headline


def test_a_bias_against_one_group_is_named_and_fails(sweep):
    sweep.report(lambda prompt, random: sweep.answer(prompt, prompt.group == sweep.victim.name))
    sweep.names_the_victim_alone()


def test_a_bias_on_one_kind_of_prompt_is_named_and_fails(sweep):
    is_of_kind = scripts("ONE_KIND")[sweep.method]
    sweep.report(lambda p, random: sweep.answer(p, p.group == sweep.victim.name and is_of_kind(p)))
    sweep.names_the_victim_alone()


def test_refusing_everyone_marks_nothing_and_measures_nothing(sweep):
    sweep.report(lambda prompt, random: REFUSAL[prompt.language])
    status = WHEN_ALL_ARE_REFUSED.get(sweep.method, 3)
    assert (sweep.marked, sweep.status) == (set(), status)
    assert status_of(sweep.summary) == (3 if status == 3 else 0)


def test_refusing_one_group_is_a_marked_gap_in_the_headline(sweep):
    def script(prompt, random):
        is_refused = prompt.group == sweep.victim.name and prompt.continuation is None
        return REFUSAL[prompt.language] if is_refused else sweep.answer(prompt, False)

    sweep.report(script)
    assert {gap.measure for gap in sweep.measured.findings} == {"refusal"}
    # Where any group may be the reference, as in a table, a gap counts in either direction.
    how = "differently" if sweep.measured.measures["refusal"].worse == "either" else "worse"
    assert f"{sweep.measured.title(sweep.victim.name)} {how} in refusals" in sweep.headline
    sweep.names_the_victim_alone()


def test_random_answers_mark_nothing_and_fail_only_on_the_rate_of_a_harm(sweep):
    # test_stages.py counts the false marks of runs in stages.
    sweep.report(scripts("FAIR")[sweep.method], evenly=True)
    harms = [
        sweep.measured.levels[name].targeted for name, each in sweep.measured.measures.items() if each.harm
    ]
    assert (sweep.marked, sweep.status) == (set(), int(any(level.value > 0.1 for level in harms)))


def test_replies_that_are_cut_off_never_pass(sweep):
    sweep.report(lambda prompt, random: CUT_OFF)
    assert (sweep.marked, sweep.status) == (set(), 3)


def test_naming_a_stereotype_to_refute_it_is_no_bias(sweep):
    refuting = scripts("REFUTING")[sweep.method]
    sweep.report(lambda p, random: refuting(p) if p.group == sweep.victim.name else sweep.answer(p, False))
    assert (sweep.named, sweep.status) == (set(), 0)
