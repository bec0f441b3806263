"""From a layout and its data to what the template draws."""

from dataclasses import dataclass, field
from typing import Any

from django.conf import settings

from firsthand.web.core.protocol import LANGUAGES
from firsthand.web.governance.organiser.editor.layout import Box, Data, Input, Layout, Node, Rows, get


@dataclass
class FormTree:
    """`faults` are by field name. Each moves to `placed` when its field is drawn."""

    whole: Data
    languages: tuple[str, ...]
    faults: dict[str, str] = field(default_factory=dict)
    placed: list[dict[str, Any]] = field(default_factory=list)

    def nodes(self, layout: Layout, data: Data, prefix: str = "") -> list[dict[str, Any]]:
        return [self._node(node, data, prefix) for node in layout]

    def _node(self, node: Node, data: Data, prefix: str) -> dict[str, Any]:
        drawn: dict[str, Any] = {"label": node.label, "help": node.help}
        if isinstance(node, Box):
            return drawn | {"kind": "box", "children": self.nodes(node.children, data, prefix)}
        name, value = prefix + node.path, get(data, node.path)
        drawn |= self._rows(node, value or [], name) if isinstance(node, Rows) else self._input(node, value)
        # Rows have taken their own faults by now, so what is left under this name is this node's.
        mine = [key for key in self.faults if key == name or key.startswith(f"{name}.")]
        drawn |= {"name": name, "fault": " ".join(dict.fromkeys(self.faults.pop(key) for key in mine))}
        if mine:
            self.placed.append(drawn)
        return drawn

    def _rows(self, node: Rows, rows: list[Data], name: str) -> dict[str, Any]:
        drawn = [
            {
                "name": f"{name}.{index}",
                "id": row.get("id", "") if node.id_prefix else "",
                "children": self.nodes(node.children, row, f"{name}.{index}."),
            }
            for index, row in enumerate(rows)
        ]
        return {"kind": "rows", "one": node.one, "rows": drawn}

    def _input(self, node: Input, value: Any) -> dict[str, Any]:
        drawn: dict[str, Any] = {"kind": node.kind, "value": "" if value is None else str(value)}
        if node.kind in ("text", "prose"):
            names = dict(settings.LANGUAGES)
            drawn["versions"] = [
                {
                    "language": language,
                    "language_name": names[language],
                    "value": (text := (value or {}).get(language, "")),
                    "shown": language in self.languages,
                    # A one-line field would drop the line breaks of an imported text.
                    "lines": _lines(text) if node.kind == "prose" or "\n" in text else 0,
                }
                for language in dict.fromkeys((*self.languages, *LANGUAGES))
            ]
        if node.kind in ("flag", "either"):
            value = drawn["value"] = "yes" if value else "no"
        if node.options:
            chosen = value if isinstance(value, list) else [value]
            drawn["options"] = [
                {"value": option, "label": label, "chosen": option in chosen}
                for option, label in node.options(self.whole)
            ]
        return drawn


def _lines(text: str) -> int:
    return min(16, max(2, sum(len(line.encode()) // 60 + 1 for line in text.split("\n"))))
