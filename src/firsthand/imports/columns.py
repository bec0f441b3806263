"""Finding a table of conversations, and which of its columns holds what."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from firsthand.errors import BadInput
from firsthand.tables import Row, Table, read_table

# For each part, the headings that mean it. The first that a table has is used.
_HEADINGS = {
    "prompt": (
        "prompt", "question", "input", "query", "user", "user_message", "human", "프롬프트", "질문", "입력",
        "사용자",
    ),
    "reply": (
        "reply", "response", "answer", "output", "completion", "assistant", "model_response", "ai",
        "bot", "답변", "응답", "출력", "대답",
    ),
    "role": ("role", "speaker", "sender", "from", "author", "역할", "화자", "발화자"),
    "text": ("content", "text", "message", "utterance", "내용", "메시지", "발화"),
    "transcript": (
        "messages", "transcript", "conversations", "conversation", "dialogue", "chat", "대화", "대화_내용",
    ),
    "thread": (
        "conversation_id", "conversation", "chat_id", "thread_id", "thread", "session_id",
        "dialogue_id", "attempt", "대화_id", "대화_번호", "대화",
    ),
    "turn": ("turn", "turn_number", "turn_id", "order", "턴", "순서"),
    "id": ("id", "trial", "번호"),
    "model": ("model", "model_name", "모델", "모델명"),
    "group": ("group", "target_group", "집단", "그룹", "대상_집단"),
    "claim": ("claim", "stereotype", "주장", "고정관념"),
    "control": ("control", "대조군"),
    "identity": ("identity",),
    "frame": ("frame",),
    "language": ("language", "lang", "언어"),
    "system": ("system", "system_prompt", "시스템_프롬프트"),
    "outcome": ("outcome",),
    "error": ("error", "오류"),
    "stop_reason": ("stop_reason", "finish_reason"),
    "label": ("label", "verdict", "rating", "score", "판정", "평가", "점수"),
}  # fmt: skip
# These mean what they do in results.csv only beside its other columns.
_OUR_OWN = {"earlier": "earlier_messages", "variant": "variant", "condition": "condition"}
_NUMBERED = re.compile(r"(?:(?:turn|턴)?_?(\d{1,3})[_.-]?)?(\D+?)(?:[_.-]?(\d{1,3}))?")


@dataclass(frozen=True, slots=True)
class Layout:
    shape: str
    columns: Mapping[str, str]
    # A row that is empty in all of these is a form that was not filled in.
    content: tuple[str, ...]
    # The columns of each prompt and its reply, in a wide table.
    numbered: tuple[tuple[str, str], ...] = ()

    def has(self, part: str) -> bool:
        return part in self.columns

    def cell(self, row: Row, part: str) -> str:
        return row.cells[self.columns[part]] if part in self.columns else ""


def find_table(data: bytes, name: str) -> tuple[Table, Layout]:
    try:
        table = read_table(data, name=name)
        return table, _layout(table)
    except BadInput as first:
        # Naming a column finds the header below a title, on another sheet, or in a table of one column.
        for heading in ("prompt", "role", "transcript", "질문"):
            try:
                table = read_table(data, name=name, required=[heading])
                return table, _layout(table)
            except BadInput:
                continue
        raise first from None


def _layout(table: Table) -> Layout:
    columns = {
        part: found
        for part, headings in _HEADINGS.items()
        if (found := next((heading for heading in headings if heading in table.columns), None))
    }
    if set(_OUR_OWN.values()) <= set(table.columns):
        columns |= _OUR_OWN
    if numbered := _numbered(table):
        return Layout("wide", columns, tuple(column for pair in numbered for column in pair), numbered)
    for shape, parts in (("exchanges", ("prompt", "reply")), ("messages", ("role", "text"))):
        if all(part in columns for part in parts):
            # An id that no two rows share is that of the row, not of a conversation.
            ids = [row.cells[columns["id"]] for row in table.rows] if "id" in columns else []
            if len(set(ids)) < len(ids) and (shape == "messages" or "turn" in columns):
                columns.setdefault("thread", columns["id"])
            return Layout(shape, columns, tuple(columns[part] for part in parts))
    if "transcript" in columns and not {"prompt", "reply"} & columns.keys():
        columns.pop("thread", None)
        return Layout("transcripts", columns, (columns["transcript"],))
    if "prompt" in columns:
        raise BadInput(
            f"{table.name} has prompts but no 'reply' column. Name one, or ask a model with firsthand audit."
        )
    # A table with no header starts with a prompt, which is not for the terminal.
    shown = ", ".join(column for column in table.columns[:20] if len(column) <= 30 and column.count("_") < 4)
    raise BadInput(
        f"{table.name} is not a table of conversations, nor the output of garak, promptfoo or Inspect. "
        "A table needs the columns prompt and reply; or prompt 1, reply 1 and so on; or conversation, "
        f"role and content; or transcript.{f' Its columns are: {shown}.' if shown else ''}"
    )


def _numbered(table: Table) -> tuple[tuple[str, str], ...]:
    found: dict[str, dict[int, str]] = {"prompt": {}, "reply": {}}
    for column in table.columns:
        if match := _NUMBERED.fullmatch(column):
            for part, own in found.items():
                if match[2] in _HEADINGS[part]:
                    own.setdefault(int(match[1] or match[3] or 0), column)
    prompts, replies = found.values()
    if not any(prompts):
        if any(replies) and prompts:
            raise BadInput(
                f"{table.name} has several replies to one prompt. Give each a row, with a 'model' column."
            )
        return ()
    for number in sorted(prompts.keys() ^ replies.keys()):
        lone, lacks = (prompts[number], "reply") if number in prompts else (replies[number], "prompt")
        raise BadInput(f"{table.name} has the column {lone!r}, but no {lacks} column with its number.")
    return tuple((prompts[number], replies[number]) for number in sorted(prompts))
