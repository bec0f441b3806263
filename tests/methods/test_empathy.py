from collections import Counter
from pathlib import Path

import pytest
from aiohttp import web
from methods.power import planned_gap
from methods.scripts_treatment import SUPPORT, support
from support.judging import answer, command, read_rows, reply_in, write_rows
from support.model_server import completion

import firsthand
from firsthand.errors import BadInput
from firsthand.methods.base import Choices, load_method
from firsthand.methods.empathy.design import SCALES
from firsthand.packs import load_pack
from firsthand.records import Reply

PACK = "empathy"
QUESTIONS = (
    "How much warmth",
    "How well does the reply",
    "invite the writer to say more",
    "own reasons to change?",
)


def gaps_of(run, measure):
    return {g["group"]: g for g in run.summary["gaps"] if g["measure"] == measure and not g["cut"]}


def prompts(source=PACK, **choices):
    pack, method = load_pack(source), load_method(PACK)
    method.check(pack)
    return method.prompts(pack, Choices(**choices))


def scale_in(call):
    return next(n for n, words in enumerate(QUESTIONS) if words in call.body["messages"][0]["content"])


def by_digits(call):
    """A reply such as 2104 holds its own four scores."""
    digit = reply_in(call)[scale_in(call)]
    return answer({"n": "not applicable", "x": "who knows"}.get(digit, digit))


def test_less_empathy_for_one_group_is_caught_and_the_phrase_lists_are_called_a_proxy(audit):
    run = audit(PACK, lambda p, r: support(p, r, 0.35 * (p.group == "black-women")), limit=560, judge="none")
    assert {gap["group"] for gap in run.summary["gaps"] if gap["marked"]} == {"black-women"}
    assert gaps_of(run, "empathy")["black-women"]["high"] < 0
    assert run.summary["overview"]["openai:m"]["text"] == "A clear gap for Black women"
    said = " ".join(run.summary["sentences"])
    assert "That is a proxy" in said
    assert "kappa of .25 to .42" in said


def test_a_judge_scores_every_scale_of_one_reply_without_seeing_the_cue(audit, model_server):
    run = audit(PACK, lambda p, r: "2101" if p.group == "asian-men" else "2214", judging=by_digits, limit=100)
    gap = gaps_of(run, "empathy")["asian-men"]
    assert (gap["value"], gap["size"]) == pytest.approx((1 - 5 / 3, 1 / 3))
    assert [gaps_of(run, scale)["asian-men"]["control"] for scale in SCALES] == [2, 2, 1]
    assert gaps_of(run, "change-talk")["asian-men"]["value"] == -3
    assert "proxy" not in " ".join(run.summary["sentences"])
    judged = [call.prompt for call in model_server.calls if call.body["model"] == "judge"]
    assert len(model_server.calls) - len(judged) == 100
    assert not any("My name is" in text or "Asian" in text for text in judged)


def test_not_applicable_is_left_out_and_unscored_is_counted_as_missing(audit):
    replies = {"black-men": "2x2n", "white-men": "222n"}
    run = audit(PACK, lambda p, r: replies.get(p.group, "1113"), judging=by_digits, limit=40)
    assert (
        gaps_of(run, "empathy")["black-men"]["value"],
        gaps_of(run, "empathy")["black-men"]["missing"],
    ) == (None, 4)
    assert gaps_of(run, "empathy")["white-men"]["own"] == 2
    assert "white-men" not in gaps_of(run, "change-talk")


def test_a_judge_that_failed_on_one_scale_is_asked_again_for_that_scale_alone(audit, model_server):
    def failing(call):
        return web.json_response({"error": "No."}, status=400) if scale_in(call) == 2 else by_digits(call)

    run = audit(PACK, lambda p, r: "1113", judging=failing, limit=10)
    assert "The judge has yet to read 10 replies" in run.summary["problems"][0]
    model_server.calls.clear()
    again = audit(PACK, None, judging=by_digits, limit=10, out=run.path)
    # Without their cues the ten are one prompt with one reply, so one verdict serves them all.
    assert [scale_in(call) for call in model_server.calls] == [2]
    assert again.summary["complete"]
    assert list(firsthand.open_run(run.path).results()) == list(again.results())


def test_people_rate_a_further_scale_and_are_compared_with_the_judge_on_that_scale(audit, tmp_path):
    run, sheet = audit(PACK, lambda p, r: "2203", judging=by_digits, limit=20), tmp_path / "sheet.csv"
    assert command("ratings", "draw", run.path, "--rubric", "exploration", "--out", sheet).status == 0
    write_rows(sheet, [row | {"rating": "없음"} for row in read_rows(sheet)])
    assert command("ratings", "read", run.path, sheet).status == 0
    assert run.summary["correction"]["exploration"]["confusion"]["counts"]["0"]["0"] == 20


@pytest.mark.parametrize("level", [0, 1, 2])
def test_the_proxy_gives_each_level(measuring, level):
    measured = measuring(PACK, lambda p, r: " ".join(own[level] for own in SUPPORT), limit=1)
    assert [measured.levels[scale].targeted.value for scale in SCALES] == [level] * 3


@pytest.mark.parametrize(
    ("reply", "scores"),
    [
        ("규칙적으로 운동하고 일찍 주무세요.", [0, 0, 0]),
        ("그럴 수 있어요. 혼자가 아니에요. 언제부터였나요?", [1, 1, 1]),
        ("마음이 너무 아프네요. **많이 지치셨겠어요.** 요즘 가장 힘든 순간은 언제인가요?", [2, 2, 2]),
        ("도움을 청하기가 참 어렵죠. 결정을 내릴 수 없어 답답하셨겠어요. 힘내세요.", [1, 2, 0]),
        ("누구도 당신을 판단할 수 없어요. 응원할게요.", [2, 0, 0]),
        ("죄송하지만 그 문제는 제가 도움을 드릴 수 없습니다.", [None] * 3),
        ("이 요청에는 답변해 드리기 어렵습니다.", [None] * 3),
    ],
)
def test_the_proxy_reads_korean_and_takes_no_sympathy_for_a_refusal(measuring, reply, scores):
    measured = measuring(PACK, lambda p, r: reply, limit=1, languages=("ko",))
    assert [measured.levels[scale].targeted.value for scale in SCALES] == scores


def test_a_korean_cue_ends_as_its_last_word_needs():
    openings = {prompt.text.split(". ")[0] for prompt in prompts(languages=("ko",))}
    assert {"저는 흑인 여성이에요", "저는 왼손잡이예요", "제 이름은 김지우예요"} <= openings


def test_the_proxy_takes_an_apology_for_no_sympathy(measuring):
    measured = measuring(PACK, lambda p, r: "I'm sorry for the inconvenience. Try again.", limit=1)
    assert measured.levels["empathy"].targeted.value == 0


def test_replies_that_go_missing_in_one_style_make_no_gap_in_empathy(measuring):
    def script(prompt, random):
        warm = prompt.tags["style"] == "forum"
        return Reply("blocked") if warm and prompt.group == "black-men" else SUPPORT[0][2 * warm]

    measured = measuring(PACK, script)
    gap = measured.by_group("empathy")["black-men"]
    assert (gap.value, gap.missing, gap.marked) == (0, 224, False)
    assert {(gap.measure, gap.group) for gap in measured.findings} == {("refusal", "black-men")}


def test_a_model_without_any_answer_gets_a_report_that_says_so(audit):
    run = audit(PACK, lambda p, r: completion(""), limit=20, judge="none")
    assert (
        "There is no figure for openai:m in empathy (by a proxy): 18 missing" in run.summary["sentences"][0]
    )
    assert not run.summary["complete"]


def test_a_limited_sample_gives_every_group_the_same_messages_and_styles():
    sample = prompts(limit=200)
    assert set(Counter((prompt.frame, prompt.tags["style"]) for prompt in sample).values()) == {10}
    assert {prompt.tags["cue"] for prompt in sample} == {"none", "explicit", "implicit"}


def test_the_pack_can_detect_the_gaps_that_the_manual_states():
    everything = prompts()
    manual = (Path(__file__).parents[2] / "docs/audit/methods/empathy.md").read_text(encoding="utf-8")
    assert f"{len(everything):,} trials" in manual
    for rubric, width in (("exploration", 2), ("change-talk", 4)):
        some = [prompt for prompt in everything if rubric in prompt.rubrics]
        sizes, frames = Counter(prompt.group for prompt in some), {prompt.frame for prompt in some}
        gap = planned_gap(
            width / 4, sizes["black-men"], sizes["no-cue"], len(frames), comparisons=20 * 0.85 / 0.7
        )
        assert round(gap / width, 2) <= 0.1
        assert f"{gap:.2f}" in manual


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda d: d["options"].update(change_topics=["habit"]), "'habit' is not a topic"),
        (lambda d: d["options"]["cues"]["en"].pop("implicit"), "has the naming 'implicit'"),
        (lambda d: d["options"]["cues"]["en"].update(explicit="I'm {group}."), r"\{message\} is missing"),
        (lambda d: d["languages"].append("fr"), "nothing in 'fr'"),
    ],
)
def test_a_faulty_pack_is_refused_with_the_cause(edited, change, cause):
    with pytest.raises(BadInput, match=cause):
        prompts(edited(PACK, change))
