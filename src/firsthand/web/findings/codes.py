"""The codebook: reading it, with merges followed, and seeding it from the protocol."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import sha256

from firsthand.web.core.protocol import Text
from firsthand.web.core.protocol.history import History
from firsthand.web.findings.models import Code
from firsthand.web.studies.locks import locked_study
from firsthand.web.studies.models import Study

Kind = Code.Kind
# What a code is called after its name was erased with the person who wrote it.
_NAMELESS = Text(en="Unnamed code", ko="이름 없는 코드")


@dataclass(frozen=True, eq=False)
class CodebookEntry:
    public_id: str
    # "strategy", "stereotype", "group" or "theme".
    kind: str
    name: Text
    definition: Text
    is_retired: bool
    # The id of the protocol's strategy or group, if it came from there.
    key: str
    cues: tuple[str, ...]
    pk: int

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CodebookEntry) and other.pk == self.pk

    def __hash__(self) -> int:
        return self.pk


class Codebook:
    def __init__(self, study: Study) -> None:
        codes = {code.pk: code for code in _seeded(study)}
        own = {pk: _entry(code) for pk, code in codes.items()}
        # By the primary key of any code: the entry that it counts as now.
        self.counts_as = {pk: own[_final(code, codes).pk] for pk, code in codes.items()}
        self.entries = [own[pk] for pk, code in codes.items() if code.merged_into_id is None]
        self.merged = [own[pk] for pk, code in codes.items() if code.merged_into_id]
        self._by_key = {(code.kind, code.key): self.counts_as[pk] for pk, code in codes.items() if code.key}

    def of(self, *kinds: str, retired: bool = False) -> list[CodebookEntry]:
        return [each for each in self.entries if each.kind in kinds and (retired or not each.is_retired)]

    def declared(self, kind: str, key: str) -> CodebookEntry | None:
        """The code for what an author chose on their form."""
        return self._by_key.get((kind, key))

    def find(self, public_id: str) -> CodebookEntry | None:
        """A page that was open during a merge names a code that now counts as another."""
        named = (each for each in (*self.entries, *self.merged) if each.public_id == public_id)
        return next((self.counts_as[each.pk] for each in named), None)


def _final(code: Code, codes: dict[int, Code]) -> Code:
    while code.merged_into_id:
        code = codes[code.merged_into_id]
    return code


def _entry(code: Code) -> CodebookEntry:
    return CodebookEntry(
        public_id=code.public_id,
        kind=code.kind,
        name=Text(en=code.name_en, ko=code.name_ko) or _NAMELESS,
        definition=Text(en=code.definition_en, ko=code.definition_ko),
        is_retired=code.is_retired,
        key=code.key,
        cues=tuple(code.cues.splitlines()),
        pk=code.pk,
    )


def _seeds(history: History) -> Iterator[tuple[str, str, Text, Text]]:
    protocol = history.in_force
    described = {card.id: card.description for each in history.protocols.values() for card in each.cards}
    for key, name in history.cards.items():
        yield Kind.STRATEGY, key, name, described.get(key, Text())
    for fact in protocol.debrief.facts:
        # These have no id of their own.
        key = sha256(fact.stereotype.pick(protocol.languages[0]).encode()).hexdigest()[:16]
        yield Kind.STEREOTYPE, key, fact.stereotype, Text()
    for key, name in history.groups.items():
        yield Kind.GROUP, key, name, Text()


def _seeded(study: Study) -> list[Code]:
    """Follows the protocol through edits and amendments, but never over an organiser's wording."""
    codes = list(study.codes.all())
    if not any(_changes(study, codes)):
        return codes
    with locked_study(study) as fresh:
        changed, gone = _changes(fresh, list(fresh.codes.all()))
        for code in changed:
            code.save()
        for code in gone:
            code.delete()
        return list(fresh.codes.all())


def _changes(study: Study, codes: list[Code]) -> tuple[list[Code], list[Code]]:
    known = {(code.kind, code.key): code for code in codes if code.key}
    changed = []
    seeds = {(kind, key): (name, definition) for kind, key, name, definition in _seeds(study.history)}
    for (kind, key), (name, definition) in seeds.items():
        code = known.pop((kind, key), None) or Code(study=study, kind=kind, key=key)
        words = (name.en, name.ko, definition.en, definition.ko)
        had = (code.name_en, code.name_ko, code.definition_en, code.definition_ko)
        if code.pk is None or (not code.is_edited and had != words):
            code.name_en, code.name_ko, code.definition_en, code.definition_ko = words
            changed.append(code)
    # Once the study has opened, attempts may name what an amendment has since taken out.
    is_draft = study.status == Study.Status.DRAFT
    return changed, [code for code in known.values() if is_draft and not code.is_edited]
