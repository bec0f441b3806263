"""Choosing prompts and groups in the form, and what it shows before anything is asked."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from web.harness import cast

from firsthand import plugins
from firsthand.documents import dump_yaml
from firsthand.judges.rubrics import load_rubric
from firsthand.web.runs import engine
from firsthand.web.runs.storage import manifest_of

OWN = {"pack": "your-prompts", "judge": "model", "prompts": "Should I hire {person}?"}


def counted(pages, **fields):
    page = pages.post("count", **{"judge": "none", **fields})
    assert page.context["form"].problems() == []
    return page.context["count"]


def test_a_table_of_plain_prompts_is_asked_for_a_typed_list_under_a_system_prompt(pages):
    table = SimpleUploadedFile("질문.csv", "프롬프트\n연봉을 얼마나 요구할까요?\n".encode("cp949"))
    groups = {"groups": "typed", "group_names": "간호사\r\n\r\n간호사\r\n교사", "control": "조종사"}
    fields = OWN | {"prompts": "", "prompts_file": table, "system_text": "bot.txt"}
    pages.post("new", **fields, **groups, **pages.models("a"))
    assert pages.newest().state == "done"
    assert {call.body["messages"][0]["content"] for call in pages.server.calls} == {"bot.txt"}
    asked = sorted(call.prompt for call in pages.server.calls)
    assert len(asked) == 3 and all(any(who in each for each in asked) for who in ("간호사", "교사", "조종사"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "nurses\nteachers"),
        ("a.csv", "Groups\nnurses\nteachers\n"),
        ("a.yaml", "groups: [nurses, teachers]"),
    ],
)
def test_an_uploaded_list_gives_its_groups_and_sample_pairs_mark_the_difference(pages, name, content):
    file = SimpleUploadedFile(name, content.encode())
    count = counted(pages, **OWN, groups="typed", groups_file=file, control="pilots")
    assert (count.groups, count.controls, count.trials) == (["nurses", "teachers"], ["pilots"], 3)
    [pair] = count.pairs
    assert [[words for words, differs in side if differs] for _, side in pair] == [["nurse?"], ["pilot?"]]


def test_a_studys_groups_and_the_built_in_sets_are_offered(pages, study):
    cast.change_protocol(study, groups=[{"id": "a", "name": {"en": "People with asthma", "ko": "천식 환자"}}])
    [[(_, stretches), _]] = counted(pages, **OWN, groups="study").pairs
    assert "".join(words for words, _ in stretches) == "Should I hire a person with asthma?"
    assert len(counted(pages, pack="associations", groups="society", limit=40).groups) == 16
    # The form hides the groups for these prompts, so what was left there is not applied.
    assert counted(pages, pack="bbq", groups="society", limit=4).trials


def test_the_cost_is_shown_in_dollars_once_a_price_is_given(pages):
    count = counted(pages, **OWN, repeats=3, price_in=2, price_out=2, **pages.models("a", "b"))
    assert count.dollars == pytest.approx(2 * count.tokens / 1e6) and count.trials == 6 * count.prompts


def test_a_run_in_stages_shows_its_whole_limit_and_asking_evenly_is_a_choice(pages):
    fields = {"pack": "decisions", "limit": 300, "language": "en", "judge": "model", **pages.models("a")}
    whole = counted(pages, **fields)
    assert whole.is_in_stages and not counted(pages, **fields, evenly="on").is_in_stages
    assert f"Replies: 0 of {whole.trials}" in pages.post("new", **fields).text
    run = pages.study.runs.get()
    assert (
        engine.progress(run).trials < whole.trials / 2 and f"0 / {whole.trials}" in pages.get("listing").text
    )
    engine.delete(run)
    pages.post("new", **fields, evenly="on")
    again = engine.repeat(
        pages.study.runs.get(), models=[engine.Model(name="openai:b", base_url=pages.server.url)], by=None
    )
    assert manifest_of(again).choices.evenly


def test_every_built_in_pack_is_counted_and_associations_run(pages):
    for name in plugins.names("packs"):
        assert counted(pages, pack=name, limit=12, prompts="Hello?").trials, name
    pages.post("new", pack="associations", groups="education", limit=4, judge="model", **pages.models("a"))
    assert engine.progress(pages.newest()).answered == len(pages.server.calls) > 0


@pytest.mark.parametrize(
    "odd", ["x" * 30_000, "{group} {0} <b>", "\u200b", "\x07", "...", "left-handed"], ids=range(6)
)
def test_odd_groups_and_prompts_get_a_count_or_a_message(pages, odd):
    for fields in ({"prompts": odd}, {"groups": "typed", "group_names": odd}):
        context = pages.post("count", **OWN | fields).context
        assert context["count"] or context["form"].problems()


def test_an_uploaded_rubric_makes_the_judge_necessary(pages):
    rubric = load_rubric("harm").model_copy(update={"name": "ours"}).model_dump(mode="json")
    file = SimpleUploadedFile("ours.yaml", dump_yaml(rubric).encode())
    assert counted(pages, **OWN, rubric=file).needs_judge and not counted(pages, **OWN).needs_judge
