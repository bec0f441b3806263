"""Describing a folder of tables in Croissant 1.1, the metadata that data repositories and loaders read."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from firsthand.formats.sheets import Column

_PLAIN_TERMS = (
    "arrayShape citeAs column containedIn equivalentProperty extract field fileObject fileProperty fileSet "
    "format includes isArray isLiveDataset jsonPath key md5 parentField path recordSet references regex "
    "repeated replace samplingRate separator source subField transform"
)
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "name": {"@container": "@language"},
    "description": {"@container": "@language"},
    "data": {"@id": "cr:data", "@type": "@json"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    **{term: f"cr:{term}" for term in _PLAIN_TERMS.split()},
}
_TYPES = {
    "integer": "sc:Integer",
    "ordinal": "sc:Integer",
    "number": "sc:Float",
    "boolean": "sc:Boolean",
    "date": "sc:Date",
    "time": "sc:DateTime",
}
_MEDIA = {
    "csv": "text/csv",
    "jsonl": "application/jsonlines",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "sav": "application/x-spss-sav",
    "qdpx": "application/zip",
    "html": "text/html",
    "yaml": "application/yaml",
}


@dataclass(frozen=True, slots=True)
class File:
    # From the folder of the description.
    path: str
    sha256: str
    size: int
    description: str = ""
    # Given for a CSV file whose rows are records.
    columns: Sequence[Column] = ()


@dataclass(frozen=True, slots=True)
class Dataset:
    name: str
    description: str
    day: dt.date
    version: str
    languages: Sequence[str]
    creator: str
    licence: str
    files: Sequence[File]
    keywords: Sequence[str] = ()
    # Responsible-AI properties, without their prefix.
    rai: Mapping[str, str | Sequence[str]] = field(default_factory=dict)


def describe(dataset: Dataset) -> dict[str, Any]:
    return {
        "@context": _CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": ["http://mlcommons.org/croissant/1.1", "http://mlcommons.org/croissant/RAI/1.0"],
        "name": dataset.name,
        "description": dataset.description,
        "version": dataset.version,
        "datePublished": dataset.day.isoformat(),
        "inLanguage": list(dataset.languages),
        "keywords": list(dataset.keywords),
        "creator": {"@type": "sc:Organization", "name": dataset.creator},
        "license": dataset.licence,
        "citeAs": f"{dataset.creator} ({dataset.day.year}). {dataset.name} [Data set].",
        **{f"rai:{name}": text for name, text in dataset.rai.items()},
        "distribution": [_file_object(file) for file in dataset.files],
        "recordSet": [_record_set(file) for file in dataset.files if file.columns],
    }


def _file_object(file: File) -> dict[str, Any]:
    return {
        "@type": "cr:FileObject",
        "@id": file.path,
        "name": file.path,
        "contentUrl": file.path,
        "contentSize": f"{file.size} B",
        "encodingFormat": _MEDIA.get(file.path.rpartition(".")[2], "text/plain"),
        "sha256": file.sha256,
    }


def _record_set(file: File) -> dict[str, Any]:
    name = file.path.removesuffix(".csv")
    return {
        "@type": "cr:RecordSet",
        "@id": name,
        "name": name,
        "description": file.description,
        "field": [
            {
                "@type": "cr:Field",
                "@id": f"{name}/{column.name}",
                "name": column.name,
                "description": _explained(column),
                "dataType": _TYPES.get(column.kind, "sc:Text"),
                "source": {"fileObject": {"@id": file.path}, "extract": {"column": column.name}},
            }
            for column in file.columns
        ],
    }


def _explained(column: Column) -> str:
    values = "; ".join(f"{value} = {label}" for value, label in column.values.items() if label)
    parts = (
        column.label,
        column.note,
        values and column.kind != "boolean" and f"Values: {values}",
        column.missing and f"Empty: {column.missing}",
    )
    return " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts if part)
