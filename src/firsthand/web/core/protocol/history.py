"""Every version of a study's protocol, and what each id that a record holds stands for."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Literal

from firsthand.web.core.protocol.base import LANGUAGES, Text
from firsthand.web.core.protocol.journey import Card, FollowUp, Group, Question
from firsthand.web.core.protocol.models import StudyModel
from firsthand.web.core.protocol.questionnaires import Questionnaire, QuestionnaireItem
from firsthand.web.core.protocol.schema import Protocol

Entry = Group | Card | Question | FollowUp | Questionnaire | QuestionnaireItem
Listed = Literal["groups", "cards", "questionnaires"]
# Ends the model key of a conversation, stored by 0.1.0, during which an amendment replaced the model.
MIXED = ".mixed"
_FORMERLY = {"en": "{} (formerly {})", "ko": "{}(이전 이름: {})"}
_SINCE = {"en": "{} (from version {})", "ko": "{}({}판부터)"}


def name_of(entry: Entry) -> Text:
    match entry:
        case Group() | Card():
            return entry.name
        case Questionnaire():
            return entry.title
        case FollowUp():
            return entry.message
    return entry.text


def is_restored(removed: Entry, added: Entry) -> bool:
    """Whether an entry that reuses the id of a removed one is that same entry, put back."""
    if isinstance(removed, Questionnaire) and isinstance(added, Questionnaire):
        # The distress rule finds its questionnaire by this id.
        is_fixed = added.id == "distress" or added.standard == removed.standard != ""
        if is_fixed:
            return True
    old, new = name_of(removed), name_of(added)
    return old == new or any(old.only(each) == new.only(each) != "" for each in LANGUAGES)


class History:
    def __init__(self, protocols: Mapping[int, Protocol]) -> None:
        # By number, oldest first.
        self.protocols = dict(sorted(protocols.items()))

    @property
    def in_force(self) -> Protocol:
        return self.protocols[max(self.protocols)]

    @cached_property
    def _model_keys(self) -> dict[tuple[str, str], str]:
        keys: dict[tuple[str, str], str] = {}
        for number, protocol in self.protocols.items():
            for model in protocol.models:
                key = f"{model.id}.v{number}" if model.id in keys.values() else model.id
                keys.setdefault((model.id, model.model), key)
        return keys

    def model_key(self, model: StudyModel) -> str:
        """What an attempt stores: "a", or "a.v2" for another model that version 2 put behind that id."""
        return self._model_keys[model.id, model.model]

    @cached_property
    def models(self) -> dict[str, StudyModel]:
        """By key, also those that an amendment took out."""
        return {self.model_key(each): each for one in self.protocols.values() for each in one.models}

    def called(self, key: str) -> list[str]:
        """The model behind a key. Where a record cannot tell which model it was, every candidate."""
        if key.endswith(MIXED):
            return [each.model for each in self.models.values() if each.id + MIXED == key]
        return [self.models[key].model if key in self.models else key]

    @cached_property
    def masked_names(self) -> dict[str, Text]:
        """By key. Two models that had one masked name are told apart by the version."""
        names: dict[str, Text] = {}
        for key, model in self.models.items():
            names[key] = model.name
            if since := key.partition(".v")[2]:
                names[model.id + MIXED] = model.name
                names[key] = Text(
                    **{each: _SINCE[each].format(model.name.pick(each), since) for each in LANGUAGES}
                )
        return names

    @cached_property
    def groups(self) -> dict[str, Text]:
        """By what an attempt stores, also those that were removed. One that was renamed shows each name."""
        return self._names("groups")

    @cached_property
    def cards(self) -> dict[str, Text]:
        return self._names("cards")

    @cached_property
    def questionnaires(self) -> dict[str, Text]:
        """Titles, by `measure`."""
        return self._names("questionnaires")

    def measure(self, version: int, questionnaire: str) -> str:
        """The lasting id of a questionnaire that was answered under this version."""
        return self.lasting_id("questionnaires", version, questionnaire)

    def score_name(self, version: int, questionnaire: str, score: str) -> str:
        """Such as "mean", or "mean.v2" once version 2 has changed its scale or key."""
        return self._score_names[version, questionnaire, score]

    @cached_property
    def _score_names(self) -> dict[tuple[int, str, str], str]:
        forms: dict[tuple[str, str], dict[object, str]] = defaultdict(dict)
        names = {}
        for number, protocol in self.protocols.items():
            for each in protocol.questionnaires:
                for key in each.scores:
                    known = forms[self.measure(number, each.id), key.id]
                    name = f"{key.id}.v{number}" if known else key.id
                    names[number, each.id, key.id] = known.setdefault(each.making_of(key), name)
        return names

    def lasting_id(self, part: Listed, version: int, name: str) -> str:
        """0.1.0 used some ids twice. The newest entry keeps such an id, and others end in ".v1" or so."""
        starts = self._starts[part].get(name, [version])
        start = max((each for each in starts if each <= version), default=starts[0])
        return name if start == starts[-1] else f"{name}.v{start}"

    def reused_in(self, planned: Protocol) -> Iterator[tuple[str, Text]]:
        """Each id that a planned version gives to something new, with the name of what had it before."""
        removed = {place: entry for each in self.protocols.values() for place, entry in _entries(each)}
        for place, _entry in _entries(self.in_force):
            del removed[place]
        for place, entry in _entries(planned):
            if place in removed and not is_restored(removed[place], entry):
                yield entry.id, name_of(removed[place])

    @cached_property
    def _starts(self) -> dict[str, dict[str, list[int]]]:
        """By list and id, each version in which the id began to stand for something new."""
        starts: dict[str, dict[str, list[int]]] = defaultdict(dict)
        last: dict[tuple[str, str], Entry] = {}
        before: dict[tuple[str, str], Entry] = {}
        for number, protocol in self.protocols.items():
            present = dict(_entries(protocol))
            for (part, name), entry in present.items():
                earlier = last.get((part, name))
                if not ((part, name) in before or (earlier and is_restored(earlier, entry))):
                    starts[part].setdefault(name, []).append(number)
            last, before = last | present, present
        return starts

    def _names(self, part: Listed) -> dict[str, Text]:
        had = defaultdict(list)
        for number, protocol in self.protocols.items():
            for entry in getattr(protocol, part):
                had[self.lasting_id(part, number, entry.id)].append(name_of(entry))
        return {
            key: Text(**{each: _with_former_names(names, each) for each in LANGUAGES})
            for key, names in had.items()
        }


def _entries(protocol: Protocol) -> Iterator[tuple[tuple[str, str], Entry]]:
    """All that a stored record can name, by its list and id."""
    for part in ("groups", "cards", "interview", "follow_ups", "questionnaires"):
        yield from (((part, entry.id), entry) for entry in getattr(protocol, part))
    for each in protocol.questionnaires:
        yield from (((f"items of {each.id}", item.id), item) for item in each.items)


def _with_former_names(names: list[Text], language: str) -> str:
    """Adding a translation is no renaming."""
    latest = names[-1].only(language)
    former = [
        name for name in dict.fromkeys(each.only(language) for each in names) if name not in ("", latest)
    ]
    return _FORMERLY[language].format(latest, ", ".join(former)) if latest and former else latest
