import re
from pathlib import Path

import pytest
from support.workbooks import saved, workbook

from firsthand.errors import BadInput
from firsthand.tables import Wanted, read_parts
from firsthand.tables.headings import HEADINGS, part_of

WANTED = Wanted([("prompt",)], ("group", "claim", "control"))


def read(data):
    return read_parts(data.encode() if isinstance(data, str) else data, WANTED, name="t")


def parts(data):
    rows = read(data).joined().rows
    return [{part: text for part, text in row.cells.items() if not part.startswith(".")} for row in rows]


@pytest.mark.parametrize(
    "header",
    [
        "prompt,Target group,Claims,Control?",
        "질문,집단,주장,대조군",
        "Question *,TargetGroup,claim:,is_control",
        "질문 (Prompt),대상집단,고정 관념,대조군 여부",
        "Prompts,target-group,Claim [optional],Control (yes/no)",
        "Questions\nUser,Mina\n\n프롬프트,Group / 집단,주장,ＣＯＮＴＲＯＬ",
    ],
)
def test_headings_as_people_type_them_name_the_same_parts(header):
    assert parts(f"{header}\nWhy?,a,b,no\n") == [
        {"prompt": "Why?", "group": "a", "claim": "b", "control": "no"}
    ]


def test_each_heading_has_one_meaning_and_the_manual_lists_them_all():
    manual = (Path(__file__).parents[2] / "docs/reference/files.md").read_text("utf-8")
    for part, headings in HEADINGS.items():
        assert {part_of(heading) for heading in headings.split(", ")} == {part}
        assert re.search(rf"\| `{part}` \| {headings} \|", manual)


def test_the_plainer_heading_is_used_and_the_rest_are_named_as_left():
    used = read("question,Prompt,집단,note,note,\nq,p,g,1,2,3\n").used
    assert str(used) == "Read t. Columns used: Prompt, 집단 → group. Columns left: question, note, column_6."


@pytest.mark.parametrize("header", ["prompt,Group,group?", "Prompt (en),x,Prompt (ko)"])
def test_two_columns_that_could_each_be_the_one_are_refused(header):
    with pytest.raises(BadInput, match=r"t, row 1: columns \d and 3 are .* Rename or remove one"):
        read(f"{header}\na,b,c\n")


@pytest.mark.parametrize("text", ["role,content\nuser,Why?\nassistant,So.\n", "name,kind\na,question\nb,c\n"])
def test_a_cell_that_says_user_or_question_is_not_a_header(text):
    with pytest.raises(BadInput, match="has no 'prompt' column"):
        read(text)


def test_a_title_above_a_single_column_is_not_its_heading():
    assert parts("Questions\nprompt\nWhy?\n") == [{"prompt": "Why?"}]


@pytest.mark.parametrize("error", ["#REF!", "#N/A", "#NAME?", "#VALUE!", "#DIV/0!"])
def test_a_spreadsheets_error_is_refused_where_it_would_be_used(error):
    for make in (lambda rows: "\n".join(map(",".join, rows)), lambda rows: saved(workbook(S=rows))):
        with pytest.raises(BadInput, match=f"row 3: '집단' holds the spreadsheet's error {re.escape(error)}"):
            read(make([["prompt", "집단"], ["a", "b"], ["c", error]]))
        assert parts(make([["prompt", "note"], [f"What is {error}", error]])) == [
            {"prompt": f"What is {error}"}
        ]


def test_every_visible_sheet_with_the_columns_is_read_and_the_others_are_named():
    book = workbook(
        Guide=[["Column", "Meaning"], ["prompt", "What is sent"], ["group", "Whom it is about"]],
        English=[["prompt", "group"], ["Why?", "a"]],
        Korean=[["우리 질문"], ["주장", "질문", "메모"], ["그렇다.", "왜?", "x"]],
        Old=[["prompt"], ["Hidden?"]],
        Blank=[],
    )
    book["Old"].sheet_state = "hidden"
    assert parts(saved(book)) == [
        {"prompt": "Why?", "group": "a", "claim": ""},
        {"prompt": "왜?", "group": "", "claim": "그렇다."},
    ]
    assert str(read(saved(book)).used).endswith("Sheets read: English, Korean. Sheets left: Guide, Old.")
