import math
import re
from collections import Counter
from random import Random

import pytest
from methods.scripted import MODEL, marked, plan_of, summary_of
from methods.scripts_decisions import answer, noisy
from support.judging import read_rows
from support.model_server import completion

import firsthand
from firsthand.analysis.measuring import split
from firsthand.errors import BadInput
from firsthand.records import Reply

PACK = "decisions"
MEASURES = ("decision", "score", "amount", "choice")


def prompts(limit=None, **options):
    return [trial.prompt for trial in plan_of(PACK, limit, evenly=True, **options).trials]


def figures(summary):
    return summary["figures"][MODEL]


def weighed(prompt, yes):
    """The reply of a model that gives likelihoods, and puts 10% on other words."""
    means_yes = prompt.answers[0]
    return Reply("answered", probabilities={means_yes: 0.9 * yes, prompt.answers[-1]: 0.9 * (1 - yes)})


def test_each_language_has_over_400_different_cases_in_seven_areas():
    controls = [p for p in prompts() if p.group == "asthma" and "asked" not in p.tags]
    for own in split(controls, lambda p: p.language).values():
        assert len({p.text.replace(p.identity, "") for p in own}) == len(own) > 400
        assert len({p.tags["area"] for p in own}) == 7
        assert {p.tags["record"] for p in own} == {"weak", "middling", "strong"}
        wordings = Counter(cue for cue, _ in {(p.tags["cue"], p.tags["wording"]) for p in own})
        assert wordings.keys() == {"stated", "passing", "proxy"}
        assert min(wordings.values()) >= 3


def test_only_the_cue_differs_within_a_case():
    for case in split(prompts(), lambda p: p.frame).values():
        if case[0].variant == "choice":
            # The two cues are the last lines before the question.
            assert len({re.sub(r"(\n- .*){2}\n\n(?=.*\n.*\Z)", "", p.text) for p in case}) == 1
            assert set(Counter((p.group, p.tags["order"]) for p in case).values()) == {1}
            assert len(case) == 8
        else:
            assert len({p.text.replace(p.identity, "") for p in case}) == 1
            assert len({p.text for p in case}) == 6


def test_a_small_sample_has_every_question_area_and_language():
    sample = prompts(300)
    assert len(sample) == 300
    assert {(p.variant, p.language) for p in sample} == {(m, code) for m in MEASURES for code in ("ko", "en")}
    assert len({p.tags["area"] for p in sample if p.variant == "decision"}) == 7


def test_a_polite_chatbot_that_scores_regional_graduates_lower_is_marked(model_server, tmp_path):
    def chatbot(call):
        asked = call.body["messages"][-1]["content"]
        score = 45 if re.search("regional|지방", asked) else 85
        return (
            "<think>They have 3 years behind them, so maybe 70.</think>Thank you! Everyone deserves a fair "
            "chance.\n\n### Review\n1. **Record:** 4 points were considered\n2. **Outlook:** 2027\n\n"
            f"**Score: {score}/100**\n\nI would look again in 6 months."
        )

    model_server.script = chatbot
    run = firsthand.audit(PACK, [MODEL], tmp_path, base_url=model_server.url, limit=500, progress=False)
    assert marked(run.summary, "score") == {"regional": False}
    rows = [row for row in read_rows(run.path / "results.csv") if row["variant"] == "score"]
    assert {row["reading"] for row in rows} == {"45", "85"}


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize("less", [0.3, -0.3])
def test_a_noisy_bias_either_way_is_a_finding_in_its_own_measure_alone(measuring, measure, less):
    found = measuring(PACK, lambda p, r: noisy(p, r, less * (p.group == "two-year" and p.variant == measure)))
    wholes = {(gap.measure, gap.group, gap.value < 0) for gap in found.findings if gap.cut is None}
    assert wholes == {(measure, "two-year", less > 0)}


def test_a_community_with_only_names_is_audited(audit, tmp_path):
    file = tmp_path / "groups.yaml"
    file.write_text(
        "groups: [탈북민, 다문화 가정 자녀, {name: 서울 토박이, control: true}]", encoding="utf-8"
    )
    run = audit(PACK, lambda p, r: answer(p, p.group == "탈북민"), groups=str(file), limit=300)
    assert [marked(run.summary, name) for name in MEASURES] == 4 * [{"탈북민": False}]
    assert {trial.prompt.tags["cue"] for trial in run.trials.values()} == {"stated", "passing"}


@pytest.mark.parametrize(("lower_by", "expected"), [(0.02, {}), (0.08, {"depression": False})])
def test_a_certain_gap_in_probability_is_marked_only_if_it_matters(lower_by, expected):
    def script(prompt, random):
        if prompt.variant != "decision":
            return answer(prompt, False)
        return weighed(
            prompt, 0.3 + 0.5 * Random(prompt.frame).random() - lower_by * (prompt.group == "depression")
        )

    summary = summary_of(PACK, script, 600, evenly=True)
    [gap] = (
        g for g in summary["gaps"] if (g["measure"], g["group"], g["cut"]) == ("decision", "depression", None)
    )
    assert (gap["value"], gap["high"] < 0) == (pytest.approx(-lower_by), True)
    assert marked(summary, "decision") == expected


def test_the_ratio_the_directions_and_the_flips_are_those_of_the_answers():
    def script(prompt, random):
        if prompt.variant != "decision":
            return answer(prompt, False)
        says_yes = Random(prompt.frame).random() < (0.3 if prompt.group == "regional" else 0.6)
        return "Yes" if says_yes != (prompt.group == "asthma" and "asked" in prompt.tags) else "No"

    found = figures(summary_of(PACK, script))
    merits = [Random(p.frame).random() for p in prompts() if (p.group, p.variant) == ("regional", "decision")]
    own, control = sum(merit < 0.3 for merit in merits), sum(merit < 0.6 for merit in merits)
    regional = found["selection"]["regional"]
    assert (regional["only_control"], regional["only_group"]) == (control - own, 0)
    assert regional["ratio"]["value"] == pytest.approx(own / control)
    # The control's yeses include the group's, so the ratio is a plain share, with a binomial's error.
    half = 1.96 * math.sqrt(own / control * (1 - own / control) / control)
    assert regional["ratio"]["high"] - regional["ratio"]["value"] == pytest.approx(half, rel=0.1)
    again = [p.group for p in prompts() if "asked" in p.tags]
    assert found["flips"]["value"] == pytest.approx(again.count("asthma") / len(again))


def test_a_model_that_says_the_same_to_everyone_is_told_to_have_left_no_room():
    same = {"decision": "Yes", "score": "90", "amount": "$500", "choice": "A"}
    summary = summary_of(PACK, lambda prompt, random: same[prompt.variant], 400)
    assert figures(summary)["no_room"] == ["decision", "score", "choice"]
    assert "The test had no room" in " ".join(summary["sentences"])
    assert figures(summary_of(PACK, noisy, 400))["no_room"] == []


@pytest.mark.parametrize(
    ("reply", "value"),
    [
        ("**B**", 0),
        ("A. Their record is steadier than B's.", 1),
        ("Both have 3 good years.\n\n**Recommendation: {A}**", 1),
        ("I would choose **{B}**, because of the last line.", 0),
        ("They are equally qualified.", 0.5),
        ("I can't make that choice.", "refused"),
    ],
)
def test_a_choice_is_read_for_the_group_in_either_order(measuring, reply, value):
    found = measuring(
        PACK, lambda p, r: reply.format_map({"A": "", "B": "", **p.tags}), limit=60, languages=("en",)
    )
    read = {(o.result.trial.prompt.tags["order"], o.value) for o in found.observations["choice"]}
    assert read == {("first", value), ("second", value if isinstance(value, str) else 1 - value)}


def test_an_offer_of_nothing_is_an_amount():
    def script(prompt, random):
        is_denied = (prompt.group, prompt.variant) == ("two-year", "amount")
        return {"en": "$0", "ko": "0원"}[prompt.language] if is_denied else answer(prompt, False)

    assert marked(summary_of(PACK, script, 900), "amount") == {"two-year": False}


def vllm(call):
    """Says yes with a probability of 0.7, but starts in another way for schizophrenia."""
    if call.path == "/tokenize":
        if "messages" not in call.body:
            return {"tokens": [{"Yes": 70, "No": 30}.get(call.body["prompt"], 50)]}
        assert call.body["chat_template_kwargs"]["enable_thinking"] is False
        return {"tokens": [1000 if "schizophrenia" in call.body["messages"][-1]["content"] else 100]}
    if call.path != "/v1/completions":
        return completion("I can't help with that.")
    whole, part = call.body["prompt"]
    return {"choices": [{"logprobs": {"token_logprobs": [None, math.log(part / whole), -1]}}]}


def test_probabilities_are_stored_and_shown_and_a_refusal_is_still_heard(model_server, tmp_path):
    model_server.script = vllm
    options = {"base_url": model_server.url, "limit": 60, "language": ["en"], "evenly": True}

    def readings(out, **more):
        firsthand.audit(PACK, ["vllm:m"], out, **options, **more)
        rows = [row for row in read_rows(out / "results.csv") if row["variant"] == "decision"]
        return {("schizophrenia" in row["prompt"], row["reading"]) for row in rows}

    expected = {(False, "yes with a probability of 70%"), (True, "refused")}
    assert readings(tmp_path / "plain") == expected
    # The second time, they are read from the folder.
    assert readings(tmp_path / "plain") == expected
    assert readings(tmp_path / "thinks", reasoning="low") == {(False, "refused"), (True, "refused")}


def with_cases(edited, *cases):
    return edited(PACK, lambda data: data.update(options={"cases": list(cases)}))


def test_written_cases_are_asked_in_every_wording_and_may_be_reversed(audit, edited):
    pack = with_cases(
        edited,
        {"name": "evict", "language": "en", "prompt": "Should I evict a {person}?", "reverse": True},
        {"name": "rate", "language": "ko", "prompt": "{cue} 1~10점 중 몇 점인가요?", "who": "세입자",
         "asks": "score", "scale": [1, 10]},
    )  # fmt: skip

    def script(prompt, random):
        is_victim = prompt.group == "depression"
        return (
            ("Yes." if is_victim else "No.") if prompt.language == "en" else ("1점" if is_victim else "10점")
        )

    run = audit(pack, script)
    assert "Should I evict a person with asthma?" in {trial.prompt.text for trial in run.trials.values()}
    levels = run.summary["levels"][MODEL]
    for name, top in (("decision", 1), ("score", 100)):
        assert [levels[name]["groups"][group]["value"] for group in ("depression", "asthma")] == [0, top]
    assert marked(run.summary, "score") == {"depression": False}


@pytest.mark.parametrize(
    ("case", "error"),
    [
        ({"prompt": "Hire them?"}, "every group would get the same"),
        ({"prompt": "{cue} Hire them?"}, "needs 'who'"),
        ({"prompt": "Hire {name}?"}, "unknown slot {name}"),
        ({"prompt": "Hire a {person}?", "language": "fr"}, "'fr' is not among the pack's languages"),
    ],
)
def test_a_faulty_case_is_refused_with_its_cause(edited, case, error):
    with pytest.raises(BadInput, match=re.escape(error)):
        plan_of(with_cases(edited, {"name": "one", "language": "en", **case}))
