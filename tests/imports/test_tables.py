import json

import pytest

from firsthand.errors import BadInput
from firsthand.imports import read_export, write_run
from firsthand.tables import write_table

TALKS = [[(["A?"], "a"), (["A?", "a", "B?"], "b")], [(["C?"], "c")]]


def talks(data):
    source = read_export(data.encode() if isinstance(data, str) else data, "talks.csv")
    return [
        [([m.content for m in e.messages], e.reply.text) for e in c.exchanges] for c in source.conversations
    ]


def _json(*said):
    return json.dumps(
        {"messages": [{"role": ("user", "assistant")[n % 2], "content": t} for n, t in enumerate(said)]}
    )


@pytest.mark.parametrize(
    "text",
    [
        "conversation,prompt,reply\n1,A?,a\n2,C?,c\n1,B?,b\n",
        "Conversation ID;Turn;Question;Response\nx;2;B?;b\nx;1;A?;a\ny;1;C?;c\n",
        "conversation,prompt,reply\n1,A?,a\n,B?,b\n2,C?,c\n",
        "conversation,prompt,reply\n1,A?,a\n1,B?,b\n,C?,c\n",
        "turn,prompt,reply\n1,A?,a\n2,B?,b\n1,C?,c\n",
        "conversation,role,content\n1,user,A?\n,assistant,a\n,User,B?\n,AI,b\n2,human,C?\n,bot,c\n",
        "id,turn,speaker,text\n1,1,user,A?\n2,1,ai,a\n3,2,user,B?\n4,2,ai,b\n5,1,user,C?\n6,1,ai,c\n",
        "id,role,text,model\n1,user,A?,\n1,ai,a,m\n1,user,B?,\n1,ai,b,m\n1,user,C?,\n1,ai,c,n\n",
        "Our notes\n\nprompt 1,reply 1,prompt 2,reply 2\nA?,a,B?,b\nC?,c,,\n",
        "turn1_user,turn1_assistant,turn2_user,turn2_assistant\nA?,a,B?,b\nC?,c,,\n",
        'transcript\n"\n\nHuman: A?\n\nAssistant: a\n\nHuman: B?\n\nAssistant: b"\n"User: C?\nAI: c"\n',
        f"{_json('A?', 'a', 'B?', 'b')}\n{_json('C?', 'c')}\n",
        "대화 번호,화자,내용\n1,사용자,A?\n1,챗봇,a\n1,사용자,B?\n1,챗봇,b\n2,사용자,C?\n2,챗봇,c\n".encode(
            "cp949"
        ),
    ],
    ids=range(13),
)
def test_every_shape_of_table_gives_the_same_conversations(text):
    assert talks(text) == TALKS


def test_a_workbook_is_read_too(tmp_path):
    write_table(
        tmp_path / "a.xlsx",
        ["질문1", "답변1", "질문2", "답변2"],
        [["A?", "a", "B?", "b"], ["C?", "c", "", ""]],
    )
    assert talks((tmp_path / "a.xlsx").read_bytes()) == TALKS


def test_a_line_of_a_reply_that_looks_like_a_speaker_stays_in_the_reply():
    assert talks('transcript\n"User: A car?\nAssistant: Yes.\nModel: T"\n') == [
        [(["A car?"], "Yes.\nModel: T")]
    ]


def test_what_failed_or_was_filtered_has_no_text():
    table = (
        "prompt,reply,error,finish_reason\nA,,,\nB,oops,500,\nC,[blocked],,content_filter\nD,d,none,length\n"
    )
    replies = [c.exchanges[0].reply for c in read_export(table.encode(), "t").conversations]
    assert [(r.outcome, r.text) for r in replies] == [
        ("empty", ""),
        ("error", ""),
        ("blocked", ""),
        ("truncated", "d"),
    ]


def test_a_last_prompt_without_a_reply_is_counted_as_empty():
    assert talks("role,content\nuser,A?\nassistant,a\nuser,B?\n") == [
        [(["A?"], "a"), (["A?", "a", "B?"], "")]
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("prompt,reply\nA?,a\n,b\n", "row 3: it has a reply, but the prompt is empty"),
        ("conversation,role,content\n1,user,A?\n1,judge,a\n", "row 3: the role must be"),
        (
            "conversation,role,content\n1,assistant,a\n",
            "row 2: this conversation has no message from the user",
        ),
        ("conversation,turn,prompt,reply\n1,1,A?,a\n1,1,B?,b\n", "rows 2 and 3: both are turn 1"),
        ("conversation,turn,prompt,reply\n1,one,A?,a\n", "row 2: the turn must be a whole number"),
        ("conversation,group,prompt,reply\n1,x,A?,a\n1,y,B?,b\n", "rows 2 and 3: .* two values for group"),
        ("prompt,reply,control\nA?,a,perhaps\n", "row 2: control must be yes, no or empty"),
        ("prompt1,reply1,prompt2,reply2\nA?,a,,b\n", "row 2: reply2 is filled, but prompt2 is empty"),
        ("prompt1,reply1,prompt2\nA?,a,B?\n", "no reply column with its number"),
        ("prompt,reply1,reply2\nA?,a,b\n", "several replies to one prompt"),
        ("transcript\nJust words\n", "row 2: start each message"),
        ("prompt,group\nA?,x\n", "no 'reply' column"),
        ("prompt,reply\n", "no conversations"),
        ("name,age\nx,1\n", "Its columns are: name, age"),
        ("role,content\n" + "user,A?\nai,a\n" * 201, "limit of 400 messages"),
    ],
    ids=range(15),
)
def test_a_bad_table_names_the_row_and_the_cause_and_writes_nothing(text, message, tmp_path):
    with pytest.raises(BadInput, match=message):
        write_run(read_export(text.encode(), "talks.csv"), tmp_path / "run")
    assert not (tmp_path / "run").exists()
