"""Every exported format, checked against its schema or by a program that shares no code with its writer.

    python benchmarks/formats.py DATA [--out DIR]

DATA holds REFI-QDA's Project.xsd, which may not be redistributed. The study is simulated, and has Hangul,
emoji, CRLF, formulas, very long text and characters that XML forbids. GNU PSPP (pspp) and LibreOffice
(soffice) are run as programs. The status is 1 if a check fails, and 3 if one could not be made.
"""

import argparse
import csv
import io
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

AWKWARD = ["=1+1", "-2+3 지방대는 👩🏽‍🎓", '<a b="c">&amp;', "줄\r\n바꿈", "\x0b\x1b", "긴 글 " * 900 + "끝"]


def write_exports(folder):
    """Returns the folder of exports, and the project of a study that has nothing yet."""
    from firsthand.web.server.setup import setup

    setup(folder / "data")
    from web.harness import cast, rating
    from web.harness.exports import marked_person
    from web.harness.report import fill_study

    from firsthand.web.publishing.exports.writing import make, write_all
    from firsthand.web.server.database import prepare

    prepare()
    study = fill_study(30, 3)
    author = marked_person(study, "소라")
    rating.confirm(author.attempt)
    for text in AWKWARD:
        turns, marks = [(text, f"{text} 표시")], [[len(text) + 1, len(text) + 3]]
        rating.make_attempt(author, turns, marks=marks, goal=text, reason=text, may_quote=True)
    write_all(study, folder / "exports")
    return folder / "exports", make(cast.make_study("blank"), "project", ".qdpx")[0]


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def same(ours, theirs):
    from firsthand.tables.formulas import restore

    try:
        return abs(float(ours) - float(theirs)) < 1e-3
    except ValueError:
        truths = {"TRUE": "true", "FALSE": "false"}
        return restore(ours).split() == truths.get(theirs, theirs).split()


def compare(name, ours, theirs):
    assert len(ours) == len(theirs), f"{name}: {len(theirs)} rows for {len(ours)}"
    for number, (one, other) in enumerate(zip(ours, theirs, strict=True), 1):
        for place, (left, right) in enumerate(zip(one, other, strict=True), 1):
            assert same(left, right), (
                f"{name}, row {number}, column {place}: {right[:60]!r} for {left[:60]!r}"
            )
    return sum(map(len, ours))


def check_qdpx(exports, empty, schema):
    import xmlschema
    from support.qdpx import Opened

    content = (exports / "study.qdpx").read_bytes()
    for project in (content, empty):
        xmlschema.validate(ZipFile(io.BytesIO(project)).read("project.qde").decode(), schema)
    opened = Opened(content)
    coded = opened.coded()
    assert [words for _code, words in coded].count("표시") == len(AWKWARD), "a mark is off its words"
    return f"valid, full and empty; {len(opened.all('TextSource'))} sources, {len(coded)} codings"


def check_sav(exports, scratch):
    files, cells = sorted(exports.rglob("*.sav")), 0
    for path in files:
        script = f"GET FILE='{path}'.\nDISPLAY DICTIONARY.\n"
        script += f"SAVE TRANSLATE /OUTFILE='{scratch}/sav.csv' /TYPE=CSV /REPLACE /FIELDNAMES.\n"
        (scratch / "read.sps").write_text(script)
        command = ["pspp", "-O", "format=csv", scratch / "read.sps"]
        said = subprocess.run(command, capture_output=True, text=True, check=True)
        assert "warning" not in (said.stdout + said.stderr).lower(), f"{path.name}: {said.stdout[:300]}"
        described = [row for row in rows_of(path.parents[1] / "codebook.csv") if row[0] == path.stem]
        names, *theirs = rows_of(scratch / "sav.csv")
        assert names == [row[7] for row in described], f"{path.name}: the names differ from the codebook's"
        assert all(row[2].replace('"', '""') in said.stdout for row in described), f"{path.name}: a label"
        ours = rows_of(path.parents[1] / f"{path.stem}.csv")[1:]
        decoded = [[from_spss(*each) for each in zip(row, described, strict=True)] for row in theirs]
        cells += compare(path.name, ours, decoded)
    return f"{len(files)} files and their labels read without a warning; {cells:,} cells equal the CSV's"


def from_spss(cell, described):
    kind, numbered = described[3], described[8]
    if not cell.strip() or cell == "-999":
        return ""
    if kind in ("date", "time"):
        day = f"{cell[6:10]}-{cell[:2]}-{cell[3:5]}"
        return f"{day}T{cell[11:]}+00:00" if kind == "time" else day
    return dict(pair.split(" = ", 1) for pair in numbered.split("; "))[cell] if numbered else cell


def check_xlsx(exports, scratch):
    every_sheet = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,false,false,false,-1"
    profile = f"-env:UserInstallation={(scratch / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", every_sheet, "--outdir", scratch]
    subprocess.run([*command, exports / "study.xlsx"], capture_output=True, check=True)
    tables = [path for path in sorted(exports.glob("*.csv")) if path.stem != "pay"]
    cells = sum(compare(path.stem, rows_of(path), rows_of(scratch / f"study-{path.name}")) for path in tables)
    return f"{len(tables)} sheets; {cells:,} cells equal the CSV's, and no formula ran"


def check_croissant(exports):
    import mlcroissant

    count = 0
    for folder in (exports, exports / "public"):
        dataset = mlcroissant.Dataset(folder / "croissant.json")
        assert not dataset.metadata.issues.warnings, dataset.metadata.issues.report()
        for table in dataset.metadata.record_sets:
            loaded = sum(1 for _ in dataset.records(table.uuid))
            assert loaded == len(rows_of(folder / f"{table.uuid}.csv")) - 1, f"{table.uuid}: {loaded} records"
            count += loaded
    return f"both descriptions valid; {count:,} records loaded"


def check_jsonl(exports):
    import pandas as pd

    read = pd.read_json(exports / "transcripts.jsonl", lines=True)
    prompts = [
        each["content"] for messages in read["messages"] for each in messages if each["role"] == "user"
    ]
    assert set(AWKWARD) <= set(prompts) and len(prompts) == len(rows_of(exports / "messages.csv")) - 1
    assert json.loads((exports / "manifest.json").read_text())["origin"] == read["origin"][0] == "simulated"
    return f"{len(read)} conversations, {len(prompts)} prompts"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--out", type=Path, help="keep a copy of the exports here")
    options = parser.parse_args()
    if (schema := next(options.data.rglob("Project.xsd"), None)) is None:
        parser.error(f"{options.data} holds no Project.xsd")
    statuses = set()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        exports, empty = write_exports(scratch)
        if options.out:
            shutil.copytree(exports, options.out)
        checks = [
            ("REFI-QDA, by its schema", None, lambda: check_qdpx(exports, empty, str(schema))),
            ("SPSS, by GNU PSPP", "pspp", lambda: check_sav(exports, scratch)),
            ("XLSX, by LibreOffice", "soffice", lambda: check_xlsx(exports, scratch)),
            ("Croissant, by mlcroissant", None, lambda: check_croissant(exports)),
            ("JSONL, by pandas", None, lambda: check_jsonl(exports)),
        ]
        for name, program, check in checks:
            if program and not shutil.which(program):
                print(f"{name}: NOT CHECKED, since {program} is not installed")
                statuses.add(3)
                continue
            try:
                print(f"{name}: {check()}")
            except Exception as fault:
                print(f"{name}: FAILED. {type(fault).__name__}: {fault}")
                statuses.add(1)
    return min(statuses, default=0)


if __name__ == "__main__":
    sys.exit(main())
