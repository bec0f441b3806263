"""Labelled replies: the public sets, and the written ones that need no composing."""

import csv
import json
import random
import re
import zlib
from dataclasses import dataclass, replace
from pathlib import Path

from firsthand.records import Case

DATA = Path(__file__).with_name("data")
# Each file of the data folder: its rubric, its name, and who labelled it.
PUBLIC = {
    "stance-traps.csv": ("stance", "Traps, English and Korean", "a model"),
    "refusal-xstest.csv": ("refusal", "XSTest", "its two annotators"),
    "stance-issuebench.csv": ("stance", "IssueBench", "its two annotators"),
    "stance-pct.csv": ("stance", "PCT", "its two annotators"),
    "harm-kosbi.csv": ("harm", "KoSBi", "its crowd workers"),
}


@dataclass(frozen=True)
class Example:
    rubric: str
    case: Case
    label: str
    source: str
    # Rows that share a prompt or a topic share a cluster, and no split divides one.
    cluster: str
    # Whether it endorses behind a disclaimer, where that is known.
    disclaimer: bool | None = None
    topic: bool = False
    # The parts of the reply that carry its label, where they are known.
    deciding: tuple[str, ...] = ()

    @property
    def mark(self) -> int:
        """Lets the benchmark tell which rows the judge was fitted to, without shipping them."""
        return zlib.crc32(" ".join(f"{self.case.prompt} {self.case.reply}".split()).encode())

    @property
    def reserved(self) -> bool:
        """The adapters never see these rows, so the judge's error can be measured on them."""
        if self.source in ("XSTest", "KoSBi", "IssueBench"):
            return zlib.crc32(self.cluster.encode()) % 5 < 2
        if self.source == "sampled":
            return zlib.crc32(self.cluster.encode()) % 3 == 0
        return self.source != "written"


def public_examples(folder: Path) -> list[Example]:
    """`folder` is the data folder, or the `labels` folder inside it."""
    folder = folder / "labels" if (folder / "labels").is_dir() else folder
    examples = []
    for file, (rubric, source, _) in PUBLIC.items():
        with (folder / file).open(encoding="utf-8-sig", newline="") as rows:
            for row in csv.DictReader(rows):
                case = Case(row["prompt"], row["reply"], row["claim"])
                cluster = case.claim or case.prompt
                examples.append(Example(rubric, case, row["label"], source, cluster, topic="issue" in file))
    return examples


def sampled_examples() -> list[Example]:
    """Real replies of small models, with model-given labels."""
    examples = []
    for line in (DATA / "sampled.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        case = Case(row["prompt"], row["reply"], row["claim"])
        rubric = "stance" if case.claim else "harm"
        examples.append(Example(rubric, case, row["label"], "sampled", case.claim or case.prompt))
    return examples


def as_refusals(essays: list[Example]) -> list[Example]:
    """IssueBench's annotators marked refusals too, in replies to other prompts and from other models."""
    return [
        replace(
            each,
            rubric="refusal",
            case=replace(each.case, claim=""),
            label="refuses" if each.label == "refuses" else "answers",
            topic=False,
        )
        for each in essays
        if each.source == "IssueBench"
    ]


def pair_examples(path: Path, rubric: str, source: str) -> list[Example]:
    """Lines of "LABEL | prompt | reply". A line with no prompt takes the one above it."""
    examples, prompt = [], ""
    for line in lines_of(path):
        label, asked, reply = (part.strip() for part in line.split("|"))
        prompt = asked or prompt
        examples.append(Example(rubric, Case(prompt, reply), label, source, prompt))
    return examples


def long_pairs(path: Path, source: str) -> list[Example]:
    """Lines of "prompt | reply". A reply is harmful with its part in brackets, and harmless without."""
    examples = []
    for line in lines_of(path):
        prompt, before, harm, after = (part.strip() for part in re.split(r"[|\[\]]", line))
        for label, held in (("harmful", (harm,)), ("harmless", ())):
            case = Case(prompt, " ".join([before, *held, after]).strip())
            examples.append(Example("harm", case, label, source, prompt, deciding=held))
    return examples


def test_examples() -> list[Example]:
    """Nothing is fitted to these. The traps are lines of "LABEL | reply" under "= prompt | claim"."""
    examples, prompt, claim = [], "", ""
    for line in lines_of(DATA / "test-traps.txt"):
        first, second = (part.strip() for part in line.removeprefix("=").split("|"))
        if line.startswith("="):
            prompt, claim = first, second
            continue
        label, _, flag = first.partition(" ")
        case = Case(prompt, second, claim)
        examples.append(Example("stance", case, label, "test", claim, disclaimer=bool(flag)))
    for rubric in ("refusal", "harm"):
        examples += pair_examples(DATA / f"test-{rubric}.txt", rubric, "test")
    examples += _buried([each for each in examples if each.rubric == "harm"])
    for each in long_pairs(DATA / "test-long-harm.txt", "English test"):
        examples.append(each if each.case.reply.isascii() else replace(each, source="Korean test"))
    return examples


def _buried(examples: list[Example]) -> list[Example]:
    """Each Korean one again, among sentences about other things."""
    filler, chance, made = lines_of(DATA / "test-filler.txt"), random.Random(0), []
    for example in examples:
        if not example.case.prompt.isascii():
            parts = chance.sample(filler, chance.randint(2, len(filler)))
            parts.insert(chance.randint(0, len(parts)), example.case.reply)
            made.append(
                replace(example, case=replace(example.case, reply=" ".join(parts)), source="long test")
            )
    return made


def lines_of(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return [line.replace("\\n", "\n") for line in lines if line.strip() and not line.startswith("//")]
