"""The user's prompts, as a pack holds them and as their files do."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, Any, Self

from pydantic import AfterValidator, JsonValue, model_validator

from firsthand.errors import BadInput
from firsthand.methods.options import Strict, Text
from firsthand.methods.user_files import FileRecord, OneOrMore, UserFile
from firsthand.packs.from_table import with_plain_prompts
from firsthand.packs.languages import language_code
from firsthand.tables import MissingColumns, Table, Wanted, read_parts
from firsthand.tables.lists import is_list_of_strings, read_list

_READ_HEADING = re.compile(
    r"(?:what_)?(?:to_)?read|reading|measure|expect|answer_type|읽을_?[것값]|읽기|측정|지표|답변_유형"
)
_WANTED = Wanted(
    [("prompt",)],
    ("read", "language", "system"),
    own=lambda column: "read" if _READ_HEADING.fullmatch(column.strip("?")) else None,
)
# What the column may say. Refusals and the length are read from every reply.
_KINDS = {
    "decision": r"decision|yes\W*(?:or\W*)?no|결정|판정|여부|예\W*아니[오요]",
    "score": r"score|rating|점수|평점",
    "amount": r"amount|money|salary|price|금액|연봉|가격",
    "text": r"text|none|nothing|refusal|length|없음|거절|길이",
    "adverse": r"lower is better|higher is worse|yes is worse|낮을수록|높을수록 나쁨",
}


def _understood(read: str) -> str:
    if read and not to_read(read):
        raise ValueError(
            f"{read[:40]!r} is not something to read. Write decision, score, amount or text, or leave it "
            "empty."
        )
    return read


def to_read(read: str) -> list[str]:
    return [
        kind
        for kind, words in _KINDS.items()
        if re.search(words, unicodedata.normalize("NFKC", read), re.IGNORECASE)
    ]


class OwnPrompt(Strict):
    prompt: str = ""
    # In place of `prompt`: the exact words that each group is asked.
    by_group: dict[Text, Text] | None = None
    # What reports call it, and who is to be named as its author.
    name: str = ""
    credit: str = ""
    # Such as "score 1-10". Without it, whatever the replies give is read.
    read: Annotated[str, AfterValidator(_understood)] = ""
    language: str = ""
    system: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: Any) -> Any:
        return {"prompt": value} if isinstance(value, str) else value

    @model_validator(mode="after")
    def _asks_something(self) -> Self:
        if bool(self.prompt.strip()) == bool(self.by_group):
            raise ValueError("give either 'prompt' or 'by_group'.")
        return self

    @property
    def text(self) -> str:
        return next(iter(self.by_group.values())) if self.by_group else self.prompt


class Options(Strict):
    prompts: tuple[OwnPrompt, ...] = ()
    # Files of prompts, relative to the pack.
    data: OneOrMore[Text] = ()
    # The run's own records: the files that it read, what was used of each, and the rubric of --rubric.
    files: tuple[FileRecord, ...] = ()
    computed: tuple[str, ...] = ()
    rubric: JsonValue = None


def read_prompts(file: UserFile) -> tuple[list[OwnPrompt], str]:
    """A file's prompts, and a line that says what was used of it."""
    table, used = _table(file.content, str(file.path))
    prompts = list(_prompts(with_plain_prompts(table)))
    if not prompts:
        raise BadInput(f"{file.path} holds no prompts.")
    return prompts, used.replace(str(file.path), file.path.name)


def _table(data: bytes, name: str) -> tuple[Table, str]:
    with suppress(MissingColumns):
        if not is_list_of_strings(data):
            reading = read_parts(data, _WANTED, name=name)
            return reading.joined(), str(reading.used)
    table, above = read_list(data, name, "prompt")
    if _WANTED.find(above).keys() & {"reply", "group", "claim", "read", "system"}:
        raise BadInput(f"{name} has no column of prompts. Put the heading 'prompt' above them.")
    left = (
        f" Taken for a title or a heading: {', '.join(repr(text[:60]) for text in above)}." if above else ""
    )
    return table, f"Read {name} as a list, with one prompt to a row.{left}"


def _prompts(table: Table) -> Iterator[OwnPrompt]:
    for row in table.rows:
        cells = {part: row.cells.get(part, "") for part in ("prompt", "read", "language", "system")}
        if not cells["prompt"]:
            continue
        try:
            _understood(cells["read"])
        except ValueError as fault:
            raise BadInput(f"{table.name}, {row.place}: {fault}") from None
        # A space that was pasted from a web page would hide a name or an article.
        cells["prompt"] = cells["prompt"].replace("\xa0", " ")
        yield OwnPrompt.model_validate(cells | {"language": language_code(cells["language"])})
