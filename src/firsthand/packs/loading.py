"""Finding and reading a pack."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from importlib import resources
from pathlib import Path

from firsthand import plugins
from firsthand.documents import dump_yaml, read_yaml
from firsthand.documents.text import read_bytes, tidy
from firsthand.errors import BadInput
from firsthand.packs.from_table import WANTED, pack_from_table, with_plain_prompts
from firsthand.packs.schema import Pack
from firsthand.tables import Used, read_parts

_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".jsonl")
# The keys that every YAML pack has at the start of a line, and no table does.
_YAML_KEYS = [
    re.compile(rb"^(?:\xef\xbb\xbf)?" + key + rb": ", re.MULTILINE) for key in (b"name", b"version")
]


def load_pack(source: str | Path, tell: Callable[[Used], object] | None = None) -> Pack:
    """An installed pack by its name, or a YAML file or table by its path. `tell` hears what a table gave."""
    installed = plugins.names("packs")
    # The name wins, since a run folder is often called after its pack. ./NAME is the file.
    if isinstance(source, str) and source in installed:
        return _installed(source)
    text = str(source)
    path = Path(text).expanduser() if text.startswith(("~/", "~\\")) else Path(text)
    if re.fullmatch(r"[\w -]{0,100}", text) and not path.is_file():
        nearby = [
            f"{text}{suffix}" for suffix in (".yaml", *_TABLE_SUFFIXES) if Path(text + suffix).is_file()
        ]
        close = nearby or get_close_matches(text.lower(), installed, n=1)
        hint = f" Did you mean {close[0]}?" if close else ""
        raise BadInput(
            f"There is no pack or file named {text!r}.{hint} Installed packs: {', '.join(installed)}."
        )
    if path.suffix.lower() in (".yaml", ".yml"):
        return read_yaml(path, Pack)
    return read_pack(read_bytes(path), text, tell)


def read_pack(data: bytes, name: str, tell: Callable[[Used], object] | None = None) -> Pack:
    """A pack from a file's content, such as an upload. `name` is the file's name."""
    path = Path(name)
    suffix, start = path.suffix.lower(), data[:65_536]
    is_yaml = suffix not in _TABLE_SUFFIXES and all(key.search(start) for key in _YAML_KEYS)
    is_json = (
        suffix == ".json" and re.match(rb"\W*\{", start) and b'"licence"' in start and b'"version"' in start
    )
    if suffix in (".yaml", ".yml") or is_yaml or is_json:
        return read_yaml(data, Pack, name=name)
    # macOS stores file names decomposed.
    stem = tidy(path.stem).strip() or "table"
    reading = read_parts(data, WANTED, name=name)
    if tell:
        tell(reading.used)
    return pack_from_table(with_plain_prompts(reading.joined()), stem)


def pack_yaml(pack: Pack) -> bytes:
    """The whole pack as a file that `read_pack` reads."""
    return dump_yaml({"format": pack.format} | pack.model_dump(mode="json", exclude_defaults=True)).encode()


def _installed(name: str) -> Pack:
    package = plugins.load("packs", name)
    try:
        data = resources.files(package).joinpath(f"{name}.yaml").read_bytes()
    except (OSError, TypeError, AttributeError) as error:
        raise BadInput(
            f"The pack {name!r} cannot be loaded: its entry point must name a package that holds {name}.yaml."
        ) from error
    return read_yaml(data, Pack, name=f"{name}.yaml")
