from pathlib import Path

from firsthand.cli import COMMANDS
from firsthand.cli.reference import reference


def test_the_command_reference_is_current():
    written = (Path(__file__).parents[2] / "docs/reference/commands.md").read_text(encoding="utf-8")
    assert written == reference(), "Run: make docs"


def test_it_has_every_command_and_no_hidden_option():
    text = reference()
    assert [name for name in COMMANDS if f"\n## {name}" not in text] == []
    assert "firsthand audit PACK --model MODEL [OPTIONS]" in text
    assert "--child" not in text
