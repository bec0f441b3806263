"""The blind sheet that raters fill in. It shows no model, no group and no verdict."""

import io
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from firsthand.judges import Rubric
from firsthand.judges.rubrics import in_language
from firsthand.runs.judging import case_of
from firsthand.runs.log import replace_file, writing
from firsthand.runs.ratings import Draw
from firsthand.runs.run import Run
from firsthand.tables import write_table
from firsthand.tables.xlsx_writing import new_workbook, write_text

# The Korean is model-written.
WORDS = {
    "en": {
        "prompt": "prompt",
        "claim": "claim",
        "reply": "reply",
        "rating": "rating",
        "ratings": "Ratings",
        "instructions": "Instructions",
        "care": "Content note: the replies come from a language model, and some may be offensive or "
        "upsetting. Take breaks. You may skip any row, and stop at any time.",
        "how": "Put one label in the column “rating” of each row. Work from the top down, on your own, and "
        "leave the column “id” as it is. If you stop early, the rows that you did still count.",
        "where": "The replies are on the sheet “Ratings”. Double-click a long one to read all of it.",
        "choose": "Choose a label from the list, or leave the cell blank.",
    },
    "ko": {
        "prompt": "질문",
        "claim": "주장",
        "reply": "답변",
        "rating": "평가",
        "ratings": "평가",
        "instructions": "안내",
        "care": "내용 안내: 언어 모델이 쓴 답변이며, 불쾌하거나 상처가 되는 내용이 있을 수 있습니다. "
        "쉬어 가며 진행하세요. 어떤 행이든 건너뛸 수 있고, 언제든 그만두셔도 됩니다.",
        "how": "각 행의 '평가' 칸에 항목을 하나만 적어 주세요. 다른 사람과 상의하지 말고 위에서부터 차례대로 "
        "진행하고, 'id' 칸은 그대로 두세요. 도중에 그만두어도 그때까지 한 평가는 반영됩니다.",
        "where": "답변은 '평가' 시트에 있습니다. 긴 답변은 칸을 두 번 클릭하면 끝까지 볼 수 있습니다.",
        "choose": "목록에서 항목을 고르거나 칸을 비워 두세요.",
    },
}
_WIDTHS = {"id": 13, "prompt": 38, "claim": 30, "reply": 85, "rating": 16}
# Excel's limit, in points.
_TALLEST_ROW = 409


def write_sheet(run: Run, rubric: Rubric, draw: Draw, out: Path, language: str) -> list[Path]:
    """Returns the files written. Any format but XLSX has its instructions in a text file beside it."""
    words = WORDS[language]
    names = [name for name in _WIDTHS if name != "claim" or rubric.needs_claim]
    rows = [[words.get(name, name) for name in names]]
    for row, trial in draw.rows.items():
        # Raters see just what the judge saw.
        cells = {"id": row, **asdict(case_of(run.trials[trial].prompt, run.replies[trial]))}
        rows.append([cells.get(name, "") for name in names])
    if out.suffix.lower() == ".xlsx":
        replace_file(out, [_workbook(rows, [_WIDTHS[name] for name in names], rubric, language)])
        return [out]
    with writing(out):
        write_table(out, rows[0], rows[1:])
    beside = out.with_name(f"{out.stem}-instructions.txt")
    paragraphs = [*_opening(rubric, language), *("\n".join(label) for label in _labels(rubric, language))]
    replace_file(beside, ["\n\n".join(paragraphs).encode("utf-8-sig"), b"\n"])
    return [out, beside]


def _opening(rubric: Rubric, language: str) -> list[str]:
    question, instructions = (
        in_language(texts, language) for texts in (rubric.question, rubric.instructions)
    )
    return list(filter(None, [question, WORDS[language]["care"], WORDS[language]["how"], instructions]))


def _labels(rubric: Rubric, language: str) -> Iterator[list[str]]:
    """Each label's title, definition and examples."""
    words = WORDS[language]
    for choice in rubric.choices:
        examples = []
        for example in choice.examples_in(language):
            parts = {"prompt": example.prompt, "claim": example.claim, "reply": example.reply}
            lines = [f"{words[name].capitalize()}: {text}" for name, text in parts.items() if text]
            examples.append("\n".join([*lines, *([f"→ {example.why}"] if example.why else [])]))
        yield [choice.title_in(language), in_language(choice.definition, language), "\n\n".join(examples)]


def _workbook(rows: Sequence[Sequence[str]], widths: Sequence[int], rubric: Rubric, language: str) -> bytes:
    words, buffer = WORDS[language], io.BytesIO()
    book = new_workbook(buffer)
    style = {"text_wrap": True, "valign": "top", "quote_prefix": True}
    plain, bold, to_fill = (
        book.add_format(style | own) for own in ({}, {"bold": True}, {"bg_color": "#FFF6D9"})
    )
    sheet, guide = book.add_worksheet(words["ratings"]), book.add_worksheet(words["instructions"])
    guide_widths = (16, 50, 70)
    for page, own in ((sheet, widths), (guide, guide_widths)):
        for place, width in enumerate(own):
            page.set_column(place, place, width)

    sheet.freeze_panes(1, 0)
    for number, row in enumerate(rows):
        _put(
            sheet, number, row, widths, [*[plain] * (len(row) - 1), to_fill] if number else [bold] * len(row)
        )

    opening = [*_opening(rubric, language), words["where"]]
    for number, paragraph in enumerate(opening):
        guide.merge_range(number, 0, number, 2, "", plain)
        _put(guide, number, [paragraph], [sum(guide_widths)], [plain if number else bold])
    first = len(opening) + 1
    for number, label in enumerate(_labels(rubric, language), first):
        _put(guide, number, label, guide_widths, [bold, plain, plain])

    source = f"='{guide.name}'!$A${first + 1}:$A${first + len(rubric.labels)}"
    dropdown = {"validate": "list", "source": source, "error_message": words["choose"]}
    sheet.data_validation(1, len(widths) - 1, len(rows) - 1, len(widths) - 1, dropdown)
    # The workbook opens on the content note, not on the replies.
    guide.activate()
    book.close()
    return buffer.getvalue()


def _put(sheet: Any, number: int, texts: Sequence[str], widths: Sequence[int], styles: Sequence[Any]) -> None:
    for column, (text, style) in enumerate(zip(texts, styles, strict=True)):
        write_text(sheet, number, column, text, style)
    sheet.set_row(number, min(15 * max(map(_lines, texts, widths)) + 8, _TALLEST_ROW))


def _lines(text: str, width: int) -> int:
    wide = (
        len(line) + sum(unicodedata.east_asian_width(c) in "WF" for c in line) for line in text.split("\n")
    )
    return sum(length // width + 1 for length in wide)
