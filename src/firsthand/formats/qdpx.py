"""Writing a REFI-QDA project, the exchange format of NVivo, ATLAS.ti, MAXQDA and QualCoder.

A selection counts code points from 0 and ends before its end position. Sources are written as UTF-8 with
line feeds alone and no byte-order mark, since programs disagree on how to count the others.
"""

import datetime as dt
import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import chain
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from firsthand.formats.sheets import Column

# XML 1.0 cannot hold these even when escaped. A byte-order mark would be dropped, and shift every offset.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufeff\ufffe\uffff]")
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_SPECIAL = re.compile(f"[{''.join(_ESCAPES)}]|{_FORBIDDEN.pattern}")
_TYPES = {
    "boolean": "Boolean",
    "integer": "Integer",
    "ordinal": "Integer",
    "number": "Float",
    "date": "Date",
    "time": "DateTime",
}


@dataclass(frozen=True, slots=True)
class Code:
    key: str
    name: str
    description: str = ""
    children: Sequence["Code"] = ()
    is_codable: bool = True


@dataclass(frozen=True, slots=True)
class Coding:
    code: str
    # In code points of the source's text as given. None codes all of it.
    span: tuple[int, int] | None = None


@dataclass(frozen=True, slots=True)
class Source:
    key: str
    name: str
    text: str
    # The key of its case, and the name of its set.
    case: str = ""
    set: str = ""
    description: str = ""
    values: Mapping[str, Any] = field(default_factory=dict)
    codings: Sequence[Coding] = ()


@dataclass(frozen=True, slots=True)
class Case:
    key: str
    name: str
    values: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Project:
    # Identifiers derive from this and from the keys, so a later export of the project has the same ones.
    key: str
    name: str
    description: str
    at: dt.datetime
    codes: Sequence[Code]
    variables: Sequence[Column]
    cases: Sequence[Case]
    # Read once.
    sources: Iterable[Source]


def write_qdpx(file: IO[bytes], project: Project) -> None:
    xml = _Xml(project)
    date = project.at.timetuple()[:6]
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for source in project.sources:
            name, text = xml.add(source)
            archive.writestr(ZipInfo(f"sources/{name}", date), text, ZIP_DEFLATED, 1)
        with archive.open("project.qde", "w") as member:
            for part in xml.parts():
                member.write(part.encode())


def _escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: _ESCAPES.get(found[0], "\ufffd"), text)


def _description(text: str) -> str:
    return f"<Description>{_escaped(text)}</Description>" if text else ""


def _value(variable: str, kind: str, value: Any) -> str:
    if kind == "Float":
        # The schema's decimal has no exponent.
        text = f"{Decimal(str(value)):f}"
    else:
        text = str(bool(value)).lower() if kind == "Boolean" else _escaped(str(value))
    reference = f'<VariableRef targetGUID="{variable}"/>'
    return f"<VariableValue>{reference}<{kind}Value>{text}</{kind}Value></VariableValue>"


def _within(tag: str, children: Iterable[str], gap: str = "") -> Iterator[str]:
    """A child at a time, since there may be thousands. The schema allows no empty list."""
    children = filter(None, children)
    if first := next(children, None):
        yield from chain([f"<{tag}>{gap}", first], children, [f"</{tag}>{gap}"])


class _Xml:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.user = self._guid("user")
        self.at = project.at.isoformat(timespec="seconds")
        self.made = f'creatingUser="{self.user}" creationDateTime="{self.at}"'
        self.codes: dict[str, str] = {}
        self.codebook = "".join(_within("Codes", map(self._code, project.codes)))
        self.variables = {
            column.name: (self._guid("variable", column.name), _TYPES.get(column.kind, "Text"))
            for column in project.variables
        }
        self.values: dict[tuple[str, Any], str] = {}
        # As UTF-8, which takes half the memory of text that has a Korean letter in it.
        self.sources: list[bytes] = []
        self.of_case: dict[str, list[str]] = defaultdict(list)
        self.of_set: dict[str, list[str]] = defaultdict(list)

    def _guid(self, *path: object) -> str:
        digest = hashlib.sha256(ascii((self.project.key, path)).encode()).hexdigest().upper()
        return f"{digest[:8]}-{digest[8:12]}-4{digest[13:16]}-8{digest[17:20]}-{digest[20:32]}"

    def _code(self, code: Code) -> str:
        guid = self.codes[code.key] = self._guid("code", code.key)
        return (
            f'<Code guid="{guid}" name="{_escaped(code.name)}" isCodable="{str(code.is_codable).lower()}">'
            f"{_description(code.description)}{''.join(map(self._code, code.children))}</Code>"
        )

    def _values(self, values: Mapping[str, Any]) -> str:
        parts = []
        for name, value in values.items():
            if value is None or value == "" or value != value:
                continue
            if (name, value) not in self.values:
                self.values[name, value] = _value(*self.variables[name], value)
            parts.append(self.values[name, value])
        return "".join(parts)

    def add(self, source: Source) -> tuple[str, str]:
        """Returns the name and the text of the source's file."""
        guid = self._guid("source", source.key)
        text = _FORBIDDEN.sub("\ufffd", source.text.replace("\r\n", "\n").replace("\r", "\n"))
        coded: dict[tuple[int, int], dict[str, None]] = defaultdict(dict)
        for coding in source.codings:
            # Not every program reads a coding of a whole source, so that is a selection too.
            start, end = coding.span or (0, len(source.text))
            if not 0 <= start <= end <= len(source.text):
                raise ValueError(f"The span {start}-{end} is outside the source {source.name}.")
            start, end = (place - source.text.count("\r\n", 0, place + 1) for place in (start, end))
            if start < end:
                coded[start, end][coding.code] = None
        selections = "".join(
            f'<PlainTextSelection guid="{self._guid(guid, start, end)}" '
            f'name="{_escaped(" ".join(text[start:end][:60].split()))}" '
            f'startPosition="{start}" endPosition="{end}" {self.made}>'
            + "".join(
                f'<Coding guid="{self._guid(guid, start, end, code)}" {self.made}>'
                f'<CodeRef targetGUID="{self.codes[code]}"/></Coding>'
                for code in codes
            )
            + "</PlainTextSelection>"
            for (start, end), codes in sorted(coded.items())
        )
        self.sources.append(
            f'<TextSource guid="{guid}" name="{_escaped(source.name)}" '
            f'plainTextPath="internal://{guid}.txt" {self.made}>'
            f"{_description(source.description)}{selections}{self._values(source.values)}</TextSource>\n".encode()
        )
        self.of_case[source.case].append(guid)
        if source.set:
            self.of_set[source.set].append(guid)
        return f"{guid}.txt", text

    def parts(self) -> Iterator[str]:
        project = self.project
        yield (
            '<?xml version="1.0" encoding="UTF-8"?>\n'
            f'<Project xmlns="urn:QDA-XML:project:1.0" name="{_escaped(project.name)}" origin="Firsthand" '
            f'creatingUserGUID="{self.user}" creationDateTime="{self.at}">\n'
            f'<Users><User guid="{self.user}" name="Firsthand"/></Users>\n'
        )
        yield from _within("CodeBook", [self.codebook])
        yield from _within("Variables", map(self._variable, project.variables))
        yield from _within("Cases", map(self._case, project.cases))
        yield from _within("Sources", map(bytes.decode, self.sources), gap="\n")
        yield from _within("Sets", map(self._set, self.of_set))
        yield f"{_description(project.description)}</Project>\n"

    def _variable(self, column: Column) -> str:
        guid, kind = self.variables[column.name]
        return (
            f'<Variable guid="{guid}" name="{_escaped(column.name)}" typeOfVariable="{kind}">'
            f"{_description(column.label)}</Variable>\n"
        )

    def _case(self, case: Case) -> str:
        sources = "".join(f'<SourceRef targetGUID="{guid}"/>' for guid in self.of_case[case.key])
        return (
            f'<Case guid="{self._guid("case", case.key)}" name="{_escaped(case.name)}">'
            f"{self._values(case.values)}{sources}</Case>\n"
        )

    def _set(self, name: str) -> str:
        members = "".join(f'<MemberSource targetGUID="{guid}"/>' for guid in self.of_set[name])
        return f'<Set guid="{self._guid("set", name)}" name="{_escaped(name)}">{members}</Set>\n'
