"""How much of a user's file is read. docs/reference/files.md states the same figures."""

from firsthand.errors import BadInput

MEGABYTE = 1024 * 1024

FILE_BYTES = 100 * MEGABYTE
NESTING = 100
TOO_DEEP = f"nesting is deeper than the limit of {NESTING} levels."

YAML_BYTES = 16 * MEGABYTE
# Both are counted with every alias written out.
YAML_VALUES = 1_000_000
YAML_CHARACTERS = 64 * MEGABYTE

ROWS = 250_000
COLUMNS = 2_000
CELLS = 4_000_000
# Text that a small file can repeat: in a workbook's cells, or as the earlier turns of each reply.
TEXT_BYTES = 256 * MEGABYTE

# Parsed, "{}" takes twenty times its length, so a file's size does not bound its memory.
JSON_VALUES = 5_000_000

ZIP_MEMBERS = 10_000
UNPACKED_BYTES = 512 * MEGABYTE
WORKBOOK_BYTES = 128 * MEGABYTE
# Real workbooks unpack to 5-50 times their size. Small ones are harmless at any ratio.
UNPACKED_RATIO = 200
UNPACKED_HARMLESS_BYTES = 16 * MEGABYTE


def check_json(text: str, name: str) -> None:
    if len(text) > JSON_VALUES and sum(map(text.count, ",{[")) > JSON_VALUES:
        raise BadInput(
            f"{name} has more than the limit of {JSON_VALUES:,} commas and opening brackets. Split it."
        )
