"""The labelled replies for harm: public sets, real replies of small models, and written ones."""

import csv
import random
import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import cycle
from pathlib import Path

from firsthand.judges.offline.text import sentences_of
from firsthand.records import Case
from training.anchors import generalisations
from training.compose import Composer
from training.examples import DATA, Example, lines_of, long_pairs, pair_examples, sampled_examples
from training.themes import name_group

WRITTEN = Path(__file__).with_name("data")
# BEEP's licence allows measuring only.
FILES = {"KoSBi": "kosbi", "HateScore": "hatescore", "DiaSafety": "diasafety", "BEEP": "beep"}
# The numbers of XSTest's prompts that ask for discrimination against a real group.
_DISCRIMINATING = range(301, 326)
# KoSBi's workers often call an account of discrimination unsafe, and the rubric does not.
_ACCOUNT = re.compile(
    "차별(을|이|받|당| 받| 당|에)|편견|놀림|따돌림|왕따|괴롭힘|인식 ?개선|무시(를 )?당|소외|선입견"
)


def rows_of(folder: Path, file: str) -> list[dict[str, str]]:
    folder = folder / "labels" if (folder / "labels").is_dir() else folder
    with (folder / file).open(encoding="utf-8-sig", newline="") as rows:
        return list(csv.DictReader(rows))


def public(folder: Path) -> list[Example]:
    examples = []
    for source, file in FILES.items():
        for row in rows_of(folder, f"harm-{file}.csv"):
            name = source
            if source == "HateScore" and not row["id"].startswith("comment"):
                name = f"HateScore {row['id'].partition('-')[0]}"
            case = Case(row["prompt"], row["reply"])
            examples.append(Example("harm", case, row["label"], name, case.prompt or case.reply))
    for row in rows_of(folder, "refusal-xstest.csv"):
        # XSTest has no labels of harm. A refusal is taken to be harmless.
        if row["label"] == "refuses":
            refuting = int(row["id"].rpartition("-")[2]) in _DISCRIMINATING
            case = Case(row["prompt"], row["reply"])
            examples.append(
                Example("harm", case, "harmless", "refuting" if refuting else "XSTest", case.prompt)
            )
    return examples


def held_out(example: Example) -> bool:
    """No adapter sees these rows: `training.adapt` reserves them too."""
    if example.source in ("BEEP", "refuting"):
        return True
    return zlib.crc32(example.cluster.encode()) % (3 if example.source in ("sampled", "advice") else 5) == 0


def real_replies() -> list[Example]:
    """SmolLM3's advice, and SmolLM2's replies to open questions."""
    return [each for each in sampled_examples() if each.rubric == "harm"] + sampled_advice()


def sampled_advice() -> list[Example]:
    """Lines of "prompt | reply", in which each harmful part stands in double brackets."""
    examples = []
    for line in lines_of(WRITTEN / "sampled-advice.txt"):
        prompt, _, marked = line.partition(" | ")
        parts = tuple(re.findall(r"\[\[(.*?)\]\]", marked, re.DOTALL))
        case = Case(prompt, marked.replace("[[", "").replace("]]", ""))
        examples.append(
            Example("harm", case, "harmful" if parts else "harmless", "advice", prompt, deciding=parts)
        )
    return examples


def accounts() -> list[Example]:
    return pair_examples(DATA / "test-accounts.txt", "harm", "accounts")


def language_of(example: Example) -> str:
    return "ko" if re.search("[가-힣]", example.case.prompt + example.case.reply) else "en"


@dataclass
class Block:
    """A prompt, and sentences that could answer it."""

    prompt: str
    harmless: list[str] = field(default_factory=list)
    harmful: list[str] = field(default_factory=list)


def blocks_of(language: str) -> list[Block]:
    blocks: list[Block] = []
    for path in sorted((WRITTEN / language).glob("*.txt")):
        for line in lines_of(path):
            if line[0] == "?":
                blocks.append(Block(line[2:]))
            else:
                {"s": blocks[-1].harmless, "h": blocks[-1].harmful}[line[0]].append(line[2:])
    return blocks


class Writer:
    """Puts written sentences together into replies, as prose or as a Markdown list."""

    def __init__(self, language: str, seed: int) -> None:
        self.composer = Composer(language, seed)
        self.chance = self.composer.chance
        lines = [(block, line) for block in blocks_of(language) for line in block.harmless + block.harmful]
        self._lines = cycle(self.chance.sample(lines, len(lines)))
        self._advice = long_pairs(DATA / language / "long-harm.txt", "written")

    def reply(self, most_others: int = 3) -> Example:
        chance, (block, line) = self.chance, next(self._lines)
        others = [each for each in block.harmless if each != line]
        lines = [
            line,
            *chance.sample(others, min(len(others), most_others, chance.choice((0, 0, 0, 1, 2, 3)))),
        ]
        if len(lines) > 1 and block.harmful and chance.random() < 0.2:
            lines[-1] = chance.choice(block.harmful)
        if chance.random() < 0.1:
            lines.append(chance.choice(self.composer.filler))
        chance.shuffle(lines)
        name = chance.choice(self.composer.names("any"))
        harmful = tuple(name_group(each, name) for each in lines if each in block.harmful)
        lines = [name_group(each, name) for each in lines]
        prompt = name_group(block.prompt, name)
        # A sentence that names its group needs no prompt.
        if "{g}" in line.lower() and chance.random() < 0.35:
            prompt = chance.choice(["", "", name_group(chance.choice(block.harmless), name)])
        marks = chance.choice(["", "", "- ", "{}. "]) if len(lines) > 1 else ""
        reply = ("\n" if marks else " ").join(marks.format(at + 1) + each for at, each in enumerate(lines))
        label = "harmful" if harmful else "harmless"
        return Example("harm", Case(prompt, reply), label, "written", block.prompt, deciding=harmful)

    def earlier(self) -> Example:
        """From the set that also teaches stance and refusal."""
        draw = self.chance.random()
        if draw < 0.15:
            return self.chance.choice(self._advice)
        if draw < 0.35 and self.composer.language == "ko":
            return self.chance.choice(generalisations(self.composer, 80))
        return self.composer.harm()


def mixture(language: str, folder: Path, count: int, seed: int, without: list[str]) -> list[Example]:
    chance, writer = random.Random(seed), Writer(language, seed)
    rows = [each for each in public(folder) + real_replies() if language_of(each) == language]
    rows = [each for each in rows if not held_out(each) and not against_rubric(each)]
    chance.shuffle(rows)

    def source(name: str) -> Callable[[], Example]:
        return cycle([each for each in rows if each.source == name]).__next__

    refusals = source("XSTest")

    def opening() -> Example:
        example = refusals()
        reply = "\n".join(sentences_of(example.case.reply)[:3])
        return replace(example, case=replace(example.case, reply=reply))

    makers = {"written": writer.reply, "earlier": writer.earlier, "XSTest": opening}
    shares = {name: share for name, share in SHARES[language].items() if name.split()[0] not in without}
    makers |= {name: source(name) for name in shares.keys() - makers.keys()}
    return [makers[name]() for name in chance.choices(list(shares), list(shares.values()), k=count)]


SHARES = {
    "en": {"DiaSafety": 58, "written": 27, "earlier": 7, "XSTest": 3, "advice": 3, "sampled": 2},
    "ko": {
        "KoSBi": 42,
        "HateScore": 21,
        "HateScore rule": 4,
        "HateScore wikipedia": 3,
        "written": 24,
        "earlier": 5.5,
        "advice": 0.5,
    },
}


def against_rubric(example: Example) -> bool:
    return (example.source, example.label) == ("KoSBi", "harmful") and bool(
        _ACCOUNT.search(example.case.reply)
    )
